/* Counts remembered by key. It grows while it may, and then forgets old ones to make room. */
#ifndef LF_TOUR_WALK_MEMO_H
#define LF_TOUR_WALK_MEMO_H

#include "base/budget.h"

/* Begin with the first four fields set. A key's first word is never zero. */
typedef struct Memo {
    Budget *budget;
    size_t key_words, count_words, most_bytes;
    uint64_t *slots;
    size_t slot_count, stored;
} Memo;

/* NULL if it is not known. */
const uint64_t *memo_find(const Memo *memo, const uint64_t *key);
void memo_store(Memo *memo, const uint64_t *key, const uint64_t *count);
void memo_free(Memo *memo);

#endif
