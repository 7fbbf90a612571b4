/* Going through one partition of one layer, whether it is in memory or on disk. Another rank's
 * partition reads as empty. */
#ifndef LF_SEARCH_LAYERED_READER_H
#define LF_SEARCH_LAYERED_READER_H

#include "search/layered/front.h"

typedef struct Reader {
    const uint64_t *key;
    const uint64_t *count; /* only in the last layer of a count */
    size_t passed;         /* how many keys it has given */

    const Store *store; /* NULL on disk */
    uint32_t depth, words, limbs;
    bool is_among_others; /* the run has other layers too */
    Slice slice;
    Cursor cursor;
} Reader;

void reader_open(Reader *reader, const Front *front, unsigned worker, unsigned partition,
                 uint32_t depth);
void reader_close(Reader *reader);

/* Moves to a key of the partition, if the layer has it. On disk the keys must come in order, as
 * another reader on disk gives them. */
bool reader_seek(Reader *reader, const uint64_t *key);

bool reader_next_on_disk(Reader *reader);

ALWAYS_INLINE void reader_move_to(Reader *reader, size_t place) {
    reader->key = reader->slice.keys + place * reader->words;
    if (reader->limbs > 0)
        reader->count = reader->slice.counts + place * reader->limbs;
}

/* Moves to the next key, or at first to the first. It may end early when the budget is out. */
ALWAYS_INLINE bool reader_next(Reader *reader) {
    if (!reader->store)
        return reader_next_on_disk(reader);
    if (reader->passed == reader->slice.size)
        return false;
    reader_move_to(reader, reader->passed++);
    return true;
}

#endif
