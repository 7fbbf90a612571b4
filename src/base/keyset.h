/* A set of equally long keys, numbered in the order they were added. */
#ifndef LF_BASE_KEYSET_H
#define LF_BASE_KEYSET_H

#include "base/bits.h"
#include "base/budget.h"

/* Begin with `KeySet set = {.budget = budget, .words = words}`. */
typedef struct KeySet {
    Budget *budget;
    size_t words;
    uint32_t count;
    uint64_t *keys;
    size_t capacity;
    uint32_t *slots; /* key numbers plus one; not used while the set is tiny */
    size_t slot_count, slot_capacity;
} KeySet;

#define NO_KEY UINT32_MAX

/* The key's number, which is the old count if it is new; NO_KEY when memory is out. Adding moves
 * the keys, so `key` must not point into the set. */
uint32_t keyset_add(KeySet *set, const uint64_t *key);
/* The key's number, or NO_KEY. */
uint32_t keyset_find(const KeySet *set, const uint64_t *key);
void keyset_free(KeySet *set);

static inline void keyset_clear(KeySet *set) {
    set->count = 0;
    set->slot_count = 0;
}

static inline const uint64_t *keyset_key(const KeySet *set, uint32_t number) {
    return set->keys + (size_t)number * set->words;
}

ALWAYS_INLINE bool keys_equal(const uint64_t *a, const uint64_t *b, size_t words) {
    for (size_t i = 0; i < words; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

ALWAYS_INLINE bool key_precedes(const uint64_t *a, const uint64_t *b, size_t words) {
    for (size_t i = 0; i < words; i++)
        if (a[i] != b[i])
            return a[i] < b[i];
    return false;
}

/* Most keys are one word, which a call to memcpy would dwarf. */
ALWAYS_INLINE void key_copy(uint64_t *to, const uint64_t *from, size_t words) {
    to[0] = from[0];
    if (words > 1)
        to[1] = from[1];
    for (size_t i = 2; i < words; i++)
        to[i] = from[i];
}

/* For qsort. */
int words_in_order(const void *a, const void *b);

#endif
