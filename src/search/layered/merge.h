/* Making one run out of several, less the keys of others. */
#ifndef LF_SEARCH_LAYERED_MERGE_H
#define LF_SEARCH_LAYERED_MERGE_H

#include "base/keyset.h"
#include "search/layered/run.h"

/* The caller sets `desk` and `extra`, and opens the cursors. */
typedef struct Merge {
    Desk desk;
    uint32_t extra; /* the words after each key, which are added up where keys are equal */
    size_t source_count, known_count;
    Cursor sources[MOST_FAN_IN], known[MOST_FAN_IN];
} Merge;

/* Writes what is in the sources and not known, and closes the cursors. False when the budget is
 * out. */
bool merge_runs(Merge *merge, Pack *pack, Run *run);

/* Moves on to the first record that does not precede the key. Whether that is the key's. */
ALWAYS_INLINE bool merge_seek(Cursor *cursor, const uint64_t *key, size_t words) {
    while (cursor->record && key_precedes(cursor->record, key, words))
        run_next(cursor);
    return cursor->record && keys_equal(cursor->record, key, words);
}

#endif
