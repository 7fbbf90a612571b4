#include "search/layered/merge.h"

#include "base/bigcount.h"

/* The sources that have records left, with the least on top. */
typedef struct {
    Cursor *cursors[MOST_FAN_IN];
    size_t count;
} Heap;

ALWAYS_INLINE void sink(Heap *heap, size_t at, size_t words) {
    Cursor **cursors = heap->cursors;
    Cursor *sinking = cursors[at];
    for (size_t child = 2 * at + 1; child < heap->count; at = child, child = 2 * at + 1) {
        if (child + 1 < heap->count)
            child += key_precedes(cursors[child + 1]->record, cursors[child]->record, words);
        if (!key_precedes(cursors[child]->record, sinking->record, words))
            break;
        cursors[at] = cursors[child];
    }
    cursors[at] = sinking;
}

ALWAYS_INLINE void pass_least(Heap *heap, size_t words) {
    run_next(heap->cursors[0]);
    if (!heap->cursors[0]->record)
        heap->cursors[0] = heap->cursors[--heap->count];
    sink(heap, 0, words);
}

ALWAYS_INLINE void drain(Merge *merge, RunWriter *writer, uint64_t *record, size_t words) {
    Heap heap = {.count = 0};
    size_t extra = merge->extra;
    for (size_t i = 0; i < merge->source_count; i++)
        if (merge->sources[i].record)
            heap.cursors[heap.count++] = &merge->sources[i];
    for (size_t at = heap.count / 2; at-- > 0;)
        sink(&heap, at, words);
    while (heap.count > 0) {
        key_copy(record, heap.cursors[0]->record, words + extra);
        for (pass_least(&heap, words);
             heap.count > 0 && keys_equal(heap.cursors[0]->record, record, words);
             pass_least(&heap, words))
            limbs_add(record + words, extra, heap.cursors[0]->record + words, extra);
        bool is_known = false;
        for (size_t i = 0; i < merge->known_count && !is_known; i++)
            is_known = merge_seek(&merge->known[i], record, words);
        if (!is_known && !run_add(writer, record))
            return;
    }
}

bool merge_runs(Merge *merge, Pack *pack, Run *run) {
    const Cellar *cellar = merge->desk.cellar;
    RunWriter writer;
    uint64_t *record =
        budget_alloc(cellar->budget, (size_t)cellar->words + merge->extra, sizeof *record);
    if (run_begin(&writer, merge->desk, pack, merge->extra) && record) {
        if (cellar->words == 1)
            drain(merge, &writer, record, 1);
        else
            drain(merge, &writer, record, cellar->words);
    }
    budget_free(cellar->budget, record);
    while (merge->source_count > 0)
        run_close(&merge->sources[--merge->source_count]);
    while (merge->known_count > 0)
        run_close(&merge->known[--merge->known_count]);
    return run_end(&writer, run);
}
