#include "search/pegs/heap.h"

#include "base/bits.h"

/* Slabs double up to a size that the host backs with a huge page. Each leaves a line for the
 * budget's header and one for its own, so that it ends where a page does. */
enum { LINE = 64, HEADERS = 2 * LINE, LEAST_SLAB = 4 << 10, FULL_SLAB = 2 << 20 };
enum { MOST_HALVINGS = 6 };

typedef struct Slab {
    _Alignas(LINE) struct Slab *older;
    struct Slab *next_spare;
    size_t room;
} Slab;

typedef struct HeapShare {
    _Alignas(LINE) Slab *newest;
    char *spare;
    size_t spare_bytes, slab_bytes;
} HeapShare;

/* Slabs come back only while nobody is taking them, so the list cannot change and change back. */
static Slab *take_spare(Depot *depot) {
    Slab *slab = atomic_load(&depot->spare);
    while (slab && !atomic_compare_exchange_weak(&depot->spare, &slab, slab->next_spare))
        continue;
    if (slab)
        atomic_fetch_sub(&depot->spare_count, 1);
    return slab;
}

void depot_clear(Depot *depot) {
    depot_make_room(depot, SIZE_MAX);
}

void depot_make_room(Depot *depot, size_t bytes) {
    while (atomic_load(&depot->spare) && budget_room(depot->budget) < bytes)
        budget_free(depot->budget, take_spare(depot));
}

size_t depot_slab_bytes(const Depot *depot) {
    return (size_t)FULL_SLAB >> depot->halvings;
}

size_t depot_room(const Depot *depot) {
    return budget_room(depot->budget) + atomic_load(&depot->spare_count) * depot_slab_bytes(depot);
}

void depot_limit_slabs(Depot *depot, size_t bytes) {
    depot_clear(depot);
    while (depot->halvings < MOST_HALVINGS && depot_slab_bytes(depot) > bytes)
        depot->halvings++;
}

bool heap_open(Heap *heap, Depot *depot) {
    Budget *budget = depot->budget;
    *heap = (Heap){depot, budget_alloc(budget, budget->options.threads, sizeof(HeapShare))};
    return heap->shares != NULL;
}

void *heap_take(Heap *heap, unsigned worker, size_t bytes) {
    HeapShare *share = &heap->shares[worker];
    bytes = (bytes + LINE - 1) / LINE * LINE;
    if (bytes > share->spare_bytes) {
        size_t full = depot_slab_bytes(heap->depot);
        share->slab_bytes = MIN(MAX(share->slab_bytes * 2, LEAST_SLAB), full);
        size_t room = MAX(bytes, share->slab_bytes - HEADERS);
        Slab *slab = room == full - HEADERS ? take_spare(heap->depot) : NULL;
        if (!slab)
            slab = budget_alloc(heap->depot->budget, 1, sizeof *slab + room);
        if (!slab)
            return NULL;
        slab->older = share->newest;
        slab->room = room;
        share->newest = slab;
        share->spare = (char *)(slab + 1);
        share->spare_bytes = room;
    }
    share->spare += bytes;
    share->spare_bytes -= bytes;
    return share->spare - bytes;
}

void heap_free(Heap *heap) {
    if (!heap->shares)
        return;
    Depot *depot = heap->depot;
    for (unsigned worker = 0; worker < depot->budget->options.threads; worker++) {
        for (Slab *slab = heap->shares[worker].newest, *older = NULL; slab; slab = older) {
            older = slab->older;
            if (slab->room == depot_slab_bytes(depot) - HEADERS) {
                slab->next_spare = atomic_exchange(&depot->spare, slab);
                atomic_fetch_add(&depot->spare_count, 1);
            } else {
                budget_free(depot->budget, slab);
            }
        }
    }
    budget_free(depot->budget, heap->shares);
    heap->shares = NULL;
}
