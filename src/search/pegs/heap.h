/* Memory that threads take side by side, in pieces of any size, and that is freed all at once. */
#ifndef LF_SEARCH_PEGS_HEAP_H
#define LF_SEARCH_PEGS_HEAP_H

#include "base/budget.h"

typedef struct Heap {
    Budget *budget;
    struct HeapShare *shares; /* one for each thread */
} Heap;

/* False when memory is out. */
bool heap_open(Heap *heap, Budget *budget);
/* Zeroed and aligned to 64 bytes, or NULL when memory is out. */
void *heap_take(Heap *heap, unsigned worker, size_t bytes);
/* An all-zero heap is allowed. */
void heap_free(Heap *heap);

#endif
