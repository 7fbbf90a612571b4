#include "base/keyset.h"

#include <string.h>

enum { TINY = 12, FIRST_SLOTS = 64 };

/* The slot that holds the key, or the free one where it belongs. */
static uint32_t *slot_for(const KeySet *set, const uint64_t *key) {
    size_t at = (size_t)hash_words(key, set->words);
    for (;; at++) {
        uint32_t *slot = &set->slots[at & (set->slot_count - 1)];
        if (*slot == 0 || keys_equal(keyset_key(set, *slot - 1), key, set->words))
            return slot;
    }
}

static bool grow_slots(KeySet *set) {
    size_t count = set->slot_count ? set->slot_count * 2 : FIRST_SLOTS;
    if (!budget_reserve(set->budget, &set->slots, &set->slot_capacity, count, sizeof *set->slots))
        return false;
    set->slot_count = count;
    memset(set->slots, 0, count * sizeof *set->slots);
    for (uint32_t number = 0; number < set->count; number++)
        *slot_for(set, keyset_key(set, number)) = number + 1;
    return true;
}

uint32_t keyset_find(const KeySet *set, const uint64_t *key) {
    if (set->slot_count > 0)
        return *slot_for(set, key) - 1;
    for (uint32_t number = 0; number < set->count; number++)
        if (keys_equal(keyset_key(set, number), key, set->words))
            return number;
    return NO_KEY;
}

uint32_t keyset_add(KeySet *set, const uint64_t *key) {
    if (set->count >= TINY && set->count >= set->slot_count / 2 && !grow_slots(set))
        return NO_KEY;
    uint32_t *slot = set->slot_count > 0 ? slot_for(set, key) : NULL;
    uint32_t number = slot ? *slot - 1 : keyset_find(set, key);
    if (number != NO_KEY)
        return number;
    if (set->count == NO_KEY - 1) {
        budget_stop(set->budget, LF_LIMIT_MEMORY);
        return NO_KEY;
    }
    if (set->count == set->capacity &&
        !budget_reserve(set->budget, &set->keys, &set->capacity, (size_t)set->count + 1,
                        set->words * sizeof *key))
        return NO_KEY;
    key_copy(set->keys + (size_t)set->count * set->words, key, set->words);
    if (slot)
        *slot = set->count + 1;
    return set->count++;
}

void keyset_free(KeySet *set) {
    budget_free(set->budget, set->keys);
    budget_free(set->budget, set->slots);
    *set = (KeySet){.budget = set->budget, .words = set->words};
}

int words_in_order(const void *a, const void *b) {
    uint64_t left = *(const uint64_t *)a;
    uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}
