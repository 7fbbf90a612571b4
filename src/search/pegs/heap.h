/* Memory that threads take side by side, in pieces of any size, and that is freed all at once. */
#ifndef LF_SEARCH_PEGS_HEAP_H
#define LF_SEARCH_PEGS_HEAP_H

#include "base/budget.h"

/* Keeps the large slabs of freed heaps for the next, as clearing fresh ones would take a fifth of
 * a search's time. Begin with `Depot depot = {.budget = budget}`. */
typedef struct Depot {
    Budget *budget;
    struct Slab *_Atomic spare;
    atomic_size_t spare_count;
    unsigned halvings; /* of the size of a full slab */
} Depot;

/* Gives the spare slabs back. The depot can be used again. */
void depot_clear(Depot *depot);
/* Gives back only as many as it takes for the budget to have this much room. */
void depot_make_room(Depot *depot, size_t bytes);
/* The budget's room, and that in the spare slabs. */
size_t depot_room(const Depot *depot);
/* Each thread may leave a slab of each heap unused. These tell and limit its size; the second is
 * for a depot with no heaps. */
size_t depot_slab_bytes(const Depot *depot);
void depot_limit_slabs(Depot *depot, size_t bytes);

typedef struct Heap {
    Depot *depot;
    struct HeapShare *shares; /* one for each thread */
} Heap;

/* False when memory is out. */
bool heap_open(Heap *heap, Depot *depot);
/* Aligned to 64 bytes but not zeroed, or NULL when memory is out. */
void *heap_take(Heap *heap, unsigned worker, size_t bytes);
/* No thread may be taking from any heap of the depot. An all-zero heap is allowed. */
void heap_free(Heap *heap);

#endif
