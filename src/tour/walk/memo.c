#include "tour/walk/memo.h"

#include "base/keyset.h"

enum { FIRST_SLOTS = 64, PROBES = 4, ALLOCATION_SLACK = 4096 };

static size_t slot_words(const Memo *memo) {
    return memo->key_words + memo->count_words;
}

/* The key's slot, or an empty one, or failing both one that holds another key. */
static uint64_t *slot_for(const Memo *memo, const uint64_t *key) {
    uint64_t hash = hash_words(key, memo->key_words);
    uint64_t *home = memo->slots + (size_t)(hash & (memo->slot_count - 1)) * slot_words(memo);
    for (size_t probe = 0; probe < PROBES; probe++) {
        uint64_t *slot = home + probe * slot_words(memo);
        if (slot[0] == 0 || keys_equal(slot, key, memo->key_words))
            return slot;
    }
    return home + (size_t)(hash >> 32) % PROBES * slot_words(memo);
}

const uint64_t *memo_find(const Memo *memo, const uint64_t *key) {
    if (!memo->slots)
        return NULL;
    const uint64_t *slot = slot_for(memo, key);
    return keys_equal(slot, key, memo->key_words) ? slot + memo->key_words : NULL;
}

static void grow(Memo *memo) {
    size_t count = memo->slots ? 2 * memo->slot_count : FIRST_SLOTS;
    size_t slot_bytes = slot_words(memo) * sizeof(uint64_t);
    if (count + PROBES > memo->most_bytes / slot_bytes ||
        (count + PROBES) * slot_bytes + ALLOCATION_SLACK > budget_room(memo->budget))
        return;
    Memo old = *memo;
    uint64_t *slots = budget_alloc(memo->budget, count + PROBES, slot_bytes);
    if (!slots)
        return;
    memo->slots = slots;
    memo->slot_count = count;
    for (size_t i = 0; old.slots && i < old.slot_count + PROBES; i++) {
        const uint64_t *slot = old.slots + i * slot_words(memo);
        if (slot[0] != 0)
            key_copy(slot_for(memo, slot), slot, slot_words(memo));
    }
    memo_free(&old);
}

void memo_store(Memo *memo, const uint64_t *key, const uint64_t *count) {
    if (memo->stored++ == memo->slot_count / 2)
        grow(memo);
    if (!memo->slots)
        return;
    uint64_t *slot = slot_for(memo, key);
    key_copy(slot, key, memo->key_words);
    key_copy(slot + memo->key_words, count, memo->count_words);
}

void memo_free(Memo *memo) {
    budget_free(memo->budget, memo->slots);
    memo->slots = NULL;
}
