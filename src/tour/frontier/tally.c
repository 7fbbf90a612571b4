#include "tour/frontier/tally.h"

#include <string.h>

bool tally_init(Tally *tally, Budget *budget, Pairings *pairings, unsigned most_slots,
                size_t table_room) {
    size_t tips = 2 * (size_t)most_slots;
    size_t count = (most_slots / 2 + 1) * tips * tips;
    *tally = (Tally){.budget = budget,
                     .pairings = pairings,
                     .tables = budget_alloc(budget, count, sizeof(SpliceTable)),
                     .tip_count = tips,
                     .table_room = table_room};
    tally->table_count = tally->tables ? count : 0;
    return tally->tables != NULL;
}

bool tally_reserve(Tally *tally, size_t reach, uint32_t limbs) {
    reach = MAX(reach, tally->reach);
    if (reach > SIZE_MAX / limbs) {
        budget_stop(tally->budget, LF_LIMIT_MEMORY);
        return false;
    }
    if (!budget_reserve(tally->budget, &tally->sums, &tally->sum_capacity, reach * limbs,
                        sizeof *tally->sums) ||
        !budget_reserve(tally->budget, &tally->met, &tally->met_capacity, reach,
                        sizeof *tally->met))
        return false;
    if (limbs != tally->limbs) {
        memset(tally->sums, 0, (size_t)FIRST_PAIRING * tally->limbs * sizeof *tally->sums);
        tally->sums[(size_t)SHORT_CIRCUIT * limbs] = 1;
    }
    tally->reach = reach;
    tally->limbs = limbs;
    return true;
}

static void forget_tables(Tally *tally) {
    for (size_t i = 0; i < tally->table_count; i++) {
        budget_free(tally->budget, tally->tables[i].after);
        tally->tables[i] = (SpliceTable){0};
    }
    tally->table_bytes = 0;
}

bool tally_grow_table(Tally *tally, SpliceTable *table, uint32_t limit) {
    if (tally->table_bytes > tally->table_room) {
        if (!tally->may_forget)
            return true;
        tally->may_forget = false;
        forget_tables(tally);
    }
    size_t capacity = (size_t)limit + limit / 8;
    uint32_t *after = budget_alloc(tally->budget, capacity, sizeof *after);
    if (!after)
        return false;
    if (table->after)
        memcpy(after, table->after, table->capacity * sizeof *after);
    budget_free(tally->budget, table->after);
    tally->table_bytes += (capacity - table->capacity) * sizeof *after;
    *table = (SpliceTable){after, capacity};
    return true;
}

/* As pairings_splice, and makes room for their sums. */
static bool reach_for(Tally *tally, Splice splice, uint32_t *numbers, size_t count) {
    if (!pairings_splice(tally->pairings, splice, numbers, count))
        return false;
    size_t highest = 0;
    for (size_t i = 0; i < count; i++)
        highest = MAX(highest, numbers[i]);
    return highest < tally->reach || tally_reserve(tally, highest + 1, tally->limbs);
}

bool tally_learn(Tally *tally, SpliceTable *table, Splice splice, const uint32_t *state,
                 const uint32_t *end, uint32_t given) {
    uint32_t unknown[SPLICE_BATCH] = {0};
    uint32_t after[SPLICE_BATCH];
    size_t count = 0;
    for (; state < end && count < SPLICE_BATCH; state += 1 + given) {
        unknown[count] = after[count] = *state;
        count += table->after[*state] == UNKNOWN_PAIRING;
    }
    if (!reach_for(tally, splice, after, count))
        return false;
    for (size_t i = 0; i < count; i++)
        table->after[unknown[i]] = after[i];
    return true;
}

bool tally_spliced_slowly(Tally *tally, Splice splice, const uint32_t *state, const uint32_t *end,
                          uint32_t given) {
    while (state < end) {
        uint32_t after[SPLICE_BATCH];
        size_t count = 0;
        for (const uint32_t *next = state; next < end && count < SPLICE_BATCH; next += 1 + given)
            after[count++] = *next;
        if (!reach_for(tally, splice, after, count))
            return false;
        for (size_t i = 0; i < count; i++, state += 1 + given)
            tally->met_count = tally_one(tally->sums, tally->met, tally->met_count, after[i], state,
                                         given, tally->limbs);
    }
    return true;
}

void tally_unlearn(Tally *tally) {
    const uint32_t *agreed = tally->pairings->agreed;
    size_t tips = tally->tip_count;
    for (size_t i = 0; i < tally->table_count; i++) {
        const SpliceTable *table = &tally->tables[i];
        if (!table->after)
            continue;
        size_t paths = i / tips / tips;
        size_t kept = MIN(table->capacity, FIRST_PAIRING + agreed[paths]);
        uint32_t limit = FIRST_PAIRING + agreed[paths + 1 - i / tips % 2 - i % 2];
        for (uint32_t *after = table->after, *end = after + kept; after < end; after++)
            *after = *after < limit ? *after : UNKNOWN_PAIRING;
        memset(table->after + kept, 0, (table->capacity - kept) * sizeof *table->after);
    }
}

void tally_release(Tally *tally) {
    forget_tables(tally);
    budget_free(tally->budget, tally->tables);
    budget_free(tally->budget, tally->sums);
    budget_free(tally->budget, tally->met);
}
