#include "tour/frontier/pairings.h"

#include <string.h>

typedef union {
    uint64_t words[MOST_SLOTS / 8];
    uint8_t of[MOST_SLOTS];
} Mates;

bool pairings_init(Pairings *pairings, Budget *budget) {
    for (size_t paths = 0; paths <= MOST_PATHS; paths++)
        pairings->settled[paths] = pairings->recent[paths] =
            (KeySet){.budget = budget, .words = MAX(1, (paths + 3) / 4)};
    atomic_init(&pairings->busy, false);
    Mates none = {0};
    return keyset_add(&pairings->settled[0], none.words) != NO_KEY;
}

void pairings_free(Pairings *pairings) {
    for (size_t paths = 0; paths <= MOST_PATHS; paths++) {
        keyset_free(&pairings->settled[paths]);
        keyset_free(&pairings->recent[paths]);
    }
}

bool pairings_settle(Pairings *pairings) {
    for (size_t paths = 0; paths <= MOST_PATHS; paths++) {
        KeySet *recent = &pairings->recent[paths];
        for (uint32_t i = 0; i < recent->count; i++)
            if (keyset_add(&pairings->settled[paths], keyset_key(recent, i)) == NO_KEY)
                return false;
        keyset_clear(recent);
    }
    return true;
}

void pairings_agree(Pairings *pairings) {
    for (size_t paths = 0; paths <= MOST_PATHS; paths++)
        pairings->agreed[paths] = pairings->settled[paths].count;
}

void pairings_withdraw(Pairings *pairings, unsigned paths) {
    KeySet *set = &pairings->settled[paths];
    keyset_clear(set);
    for (uint32_t i = 0; i < pairings->agreed[paths]; i++) {
        Mates mates;
        key_copy(mates.words, keyset_key(set, i), set->words);
        keyset_add(set, mates.words);
    }
}

bool pairings_key_is_sound(const uint64_t *key, unsigned paths) {
    const uint8_t *mates = (const uint8_t *)key;
    for (unsigned end = 0; end < 2 * paths; end++)
        if (mates[end] >= 2 * paths || mates[end] == end || mates[mates[end]] != end)
            return false;
    return true;
}

static uint32_t number_of(Pairings *pairings, unsigned paths, const Mates *mates) {
    uint32_t number = keyset_find(&pairings->settled[paths], mates->words);
    if (number != NO_KEY)
        return FIRST_PAIRING + number;
    while (atomic_load_explicit(&pairings->busy, memory_order_relaxed) ||
           atomic_exchange_explicit(&pairings->busy, true, memory_order_acquire))
        continue;
    number = keyset_add(&pairings->recent[paths], mates->words);
    atomic_store_explicit(&pairings->busy, false, memory_order_release);
    uint64_t pairing = (uint64_t)FIRST_PAIRING + pairings->settled[paths].count + number;
    if (pairing < INT32_MAX)
        return (uint32_t)pairing;
    budget_stop(pairings->settled[paths].budget, LF_LIMIT_MEMORY);
    return UNKNOWN_PAIRING;
}

/* How a tip changes the places of the ends after it. */
static int shift_by(unsigned tip) {
    return 1 - 2 * (int)(tip & 1);
}

/* False if the splice closes a cycle. Everything is done to all MOST_SLOTS bytes, with no branch.
 */
static bool splice_mates(const KeySet *set, Splice splice, uint32_t pairing, Mates *after) {
    Mates before = {0};
    key_copy(before.words, keyset_key(set, pairing - FIRST_PAIRING), set->words);
    unsigned early = splice.early_tip / 2;
    unsigned late = splice.late_tip / 2;
    unsigned early_joins = splice.early_tip & 1;
    unsigned late_joins = splice.late_tip & 1;
    if (early_joins && late_joins && before.of[early] == late)
        return false;

    uint8_t mates[2 * MOST_SLOTS] = {0};
    for (uint8_t end = 0; end < (uint8_t)MOST_SLOTS; end++) {
        uint8_t mate = before.of[end];
        uint8_t moved =
            (uint8_t)(mate + (mate < (uint8_t)(early + early_joins) ? 0 : shift_by(early_joins)) +
                      (mate < (uint8_t)(late + late_joins) ? 0 : shift_by(late_joins)));
        mates[end] = end < (uint8_t)(2 * splice.paths) ? moved : 0;
    }
    uint8_t placed[2 * MOST_SLOTS + 2];
    unsigned late_place = late + 1 - 2 * early_joins;
    memcpy(placed, mates, MOST_SLOTS);
    memcpy(placed + early + 1 - early_joins, mates + early + early_joins, MOST_SLOTS);
    memcpy(placed + late_place + 1 - late_joins, mates + late + late_joins, MOST_SLOTS);
    uint8_t one = early_joins ? mates[early] : (uint8_t)early;
    uint8_t other = late_joins ? mates[late] : (uint8_t)late_place;
    placed[one] = other;
    placed[other] = one;
    memcpy(after->of, placed, MOST_SLOTS);
    return true;
}

/* Each look-up would wait for memory twice, so those of a batch are begun together. */
static void prefetch_keys(const KeySet *set, const Mates *keys, size_t count) {
    const uint32_t *slots[SPLICE_BATCH];
    if (set->slot_count == 0)
        return;
    for (size_t i = 0; i < count; i++) {
        slots[i] = &set->slots[hash_words(keys[i].words, set->words) & (set->slot_count - 1)];
        __builtin_prefetch(slots[i]);
    }
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(keyset_key(set, MAX(*slots[i], 1) - 1));
}

bool pairings_splice(Pairings *pairings, Splice splice, uint32_t *numbers, size_t count) {
    const KeySet *set = &pairings->settled[splice.paths];
    unsigned paths = splice.paths + 1 - (splice.early_tip & 1) - (splice.late_tip & 1);
    Mates afters[SPLICE_BATCH];
    uint32_t *open[SPLICE_BATCH];
    size_t open_count = 0;
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(keyset_key(set, numbers[i] - FIRST_PAIRING));
    for (size_t i = 0; i < count; i++) {
        open[open_count] = &numbers[i];
        open_count += splice_mates(set, splice, numbers[i], &afters[open_count]);
        numbers[i] = splice.paths == 1 ? FIRST_PAIRING : SHORT_CIRCUIT;
    }
    prefetch_keys(&pairings->settled[paths], afters, open_count);
    for (size_t i = 0; i < open_count; i++) {
        *open[i] = number_of(pairings, paths, &afters[i]);
        if (*open[i] == UNKNOWN_PAIRING)
            return false;
    }
    return true;
}
