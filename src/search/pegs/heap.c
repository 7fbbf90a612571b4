#include "search/pegs/heap.h"

#include "base/bits.h"

/* Slabs double up to a size that the host backs with huge pages. Each leaves room for the budget's
 * own header, so that it ends where a page does. */
enum { LINE = 64, LEAST_SLAB = 4 << 10, MOST_SLAB = 2 << 20 };

typedef struct Slab {
    _Alignas(LINE) struct Slab *older;
} Slab;

typedef struct HeapShare {
    _Alignas(LINE) Slab *newest;
    char *spare;
    size_t spare_bytes, slab_bytes;
} HeapShare;

bool heap_open(Heap *heap, Budget *budget) {
    *heap = (Heap){budget, budget_alloc(budget, budget->options.threads, sizeof(HeapShare))};
    return heap->shares != NULL;
}

void *heap_take(Heap *heap, unsigned worker, size_t bytes) {
    HeapShare *share = &heap->shares[worker];
    bytes = (bytes + LINE - 1) / LINE * LINE;
    if (bytes > share->spare_bytes) {
        share->slab_bytes = MIN(MAX(share->slab_bytes * 2, LEAST_SLAB), MOST_SLAB);
        size_t room = MAX(bytes, share->slab_bytes - LINE - sizeof(Slab));
        Slab *slab = budget_alloc(heap->budget, 1, sizeof *slab + room);
        if (!slab)
            return NULL;
        slab->older = share->newest;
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
    for (unsigned worker = 0; worker < heap->budget->options.threads; worker++) {
        for (Slab *slab = heap->shares[worker].newest; slab;) {
            Slab *older = slab->older;
            budget_free(heap->budget, slab);
            slab = older;
        }
    }
    budget_free(heap->budget, heap->shares);
    heap->shares = NULL;
}
