#include "tour/frontier/pairings.h"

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

/* How a tip changes the place of another end. */
static int shift_by(unsigned tip, unsigned end) {
    return 2 * end < tip ? 0 : 1 - 2 * (int)(tip & 1);
}

static uint8_t place_after(Splice splice, unsigned end) {
    return (uint8_t)((int)end + shift_by(splice.early_tip, end) + shift_by(splice.late_tip, end));
}

uint32_t pairings_splice(Pairings *pairings, Splice splice, uint32_t pairing) {
    const uint8_t *mates =
        (const uint8_t *)keyset_key(&pairings->settled[splice.paths], pairing - FIRST_PAIRING);
    unsigned early = splice.early_tip / 2;
    unsigned late = splice.late_tip / 2;
    unsigned early_joins = splice.early_tip & 1;
    unsigned late_joins = splice.late_tip & 1;
    if (early_joins && late_joins && mates[early] == late)
        return splice.paths == 1 ? FIRST_PAIRING : SHORT_CIRCUIT;

    Mates after = {0};
    for (unsigned end = 0; end < 2 * splice.paths; end++)
        if (2 * end + 1 != splice.early_tip && 2 * end + 1 != splice.late_tip)
            after.of[place_after(splice, end)] = place_after(splice, mates[end]);
    uint8_t one = early_joins ? place_after(splice, mates[early]) : (uint8_t)early;
    uint8_t other =
        late_joins ? place_after(splice, mates[late]) : (uint8_t)(late + 1 - 2 * early_joins);
    after.of[one] = other;
    after.of[other] = one;
    return number_of(pairings, splice.paths + 1 - early_joins - late_joins, &after);
}
