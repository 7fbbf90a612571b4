/* Adding up the states that arrive at one pattern. */
#ifndef LF_TOUR_FRONTIER_TALLY_H
#define LF_TOUR_FRONTIER_TALLY_H

#include "tour/frontier/pairings.h"

/* What one splice makes of each pairing, filled in on demand. */
typedef struct SpliceTable {
    uint32_t *after;
    size_t capacity;
} SpliceTable;

/* Sums are indexed by pairing. Each 32-bit limb has a 64-bit lane, so that carries can wait. */
typedef struct Tally {
    Budget *budget;
    Pairings *pairings;
    SpliceTable *tables;
    size_t tip_count, table_count, table_bytes, table_room;
    bool may_forget; /* its tables, when they next outgrow their room */
    uint32_t limbs;
    size_t reach; /* there is room for the pairings below this */
    uint64_t *sums;
    uint32_t *met; /* the pairings whose sums are not zero */
    size_t met_count, sum_capacity, met_capacity;
} Tally;

/* These return false when memory is out. */
bool tally_init(Tally *tally, Budget *budget, Pairings *pairings, unsigned most_slots,
                size_t table_room);
/* Makes room for the pairings below `reach`. The limbs may change only while it is empty. */
bool tally_reserve(Tally *tally, size_t reach, uint32_t limbs);
/* Leaves the table as it is if there is no room for it. */
bool tally_grow_table(Tally *tally, SpliceTable *table, uint32_t limit);
/* As tally_spliced, for a splice that has no table. */
bool tally_spliced_slowly(Tally *tally, Splice splice, const uint32_t *state, const uint32_t *end,
                          uint32_t given);
/* Fills in the entries of the first few states that lack one. It moves the tally's arrays. */
bool tally_learn(Tally *tally, SpliceTable *table, Splice splice, const uint32_t *state,
                 const uint32_t *end, uint32_t given);
/* Forgets what it has learnt of the pairings that are not agreed, before they are renumbered. */
void tally_unlearn(Tally *tally);
void tally_release(Tally *tally);

/* `limbs` is the tally's own, and `given` that of the state. */
ALWAYS_INLINE size_t tally_one(uint64_t *sums, uint32_t *met, size_t met_count, uint32_t pairing,
                               const uint32_t *state, uint32_t given, uint32_t limbs) {
    uint64_t *sum = sums + (size_t)pairing * limbs;
    uint64_t before = 0;
    for (uint32_t limb = 0; limb < limbs; limb++) {
        before |= sum[limb];
        sum[limb] += limb < given ? state[1 + limb] : 0;
    }
    met[met_count] = pairing;
    return met_count + (before == 0);
}

ALWAYS_INLINE void tally_unchanged(Tally *tally, const uint32_t *state, const uint32_t *end,
                                   uint32_t given, uint32_t limbs) {
    size_t met_count = tally->met_count;
    uint64_t *sums = tally->sums;
    for (uint32_t *met = tally->met; state < end; state += 1 + given)
        met_count = tally_one(sums, met, met_count, *state, state, given, limbs);
    tally->met_count = met_count;
}

/* The states' pairings are below `limit`. */
ALWAYS_INLINE bool tally_spliced(Tally *tally, Splice splice, uint32_t limit, const uint32_t *state,
                                 const uint32_t *end, uint32_t given, uint32_t limbs) {
    size_t tips = tally->tip_count;
    SpliceTable *table =
        &tally->tables[(splice.paths * tips + splice.early_tip) * tips + splice.late_tip];
    if (table->capacity < limit) {
        if (!tally_grow_table(tally, table, limit))
            return false;
        if (table->capacity < limit)
            return tally_spliced_slowly(tally, splice, state, end, given);
    }
    const uint32_t *after = table->after;
    for (;;) {
        size_t met_count = tally->met_count;
        uint64_t *sums = tally->sums;
        for (uint32_t *met = tally->met; state < end && after[*state]; state += 1 + given)
            met_count = tally_one(sums, met, met_count, after[*state], state, given, limbs);
        tally->met_count = met_count;
        if (state == end)
            return true;
        if (!tally_learn(tally, table, splice, state, end, given))
            return false;
    }
}

/* Writes out `met_count` states, and empties the tally. False if a count needed another limb. */
ALWAYS_INLINE bool tally_drain(Tally *tally, uint32_t *state, uint32_t limbs) {
    uint64_t lost = 0;
    uint64_t *sums = tally->sums;
    for (const uint32_t *met = tally->met, *end = met + tally->met_count; met < end; met++) {
        uint64_t *sum = sums + (size_t)*met * limbs;
        uint64_t carry = 0;
        *state++ = *met;
        for (uint32_t limb = 0; limb < limbs; limb++) {
            carry += sum[limb];
            sum[limb] = 0;
            *state++ = (uint32_t)carry;
            carry >>= 32;
        }
        lost |= carry;
    }
    tally->met_count = 0;
    /* Never zero, so that short circuits are summed like the rest but never listed. */
    sums[(size_t)SHORT_CIRCUIT * limbs] = 1;
    return lost == 0;
}

#endif
