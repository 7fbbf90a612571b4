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
    if (tally->table_bytes > tally->table_room)
        forget_tables(tally);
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

bool tally_learn(Tally *tally, SpliceTable *table, Splice splice, uint32_t pairing) {
    uint32_t after = pairings_splice(tally->pairings, splice, pairing);
    table->after[pairing] = after;
    return after != UNKNOWN_PAIRING &&
           (after < tally->reach || tally_reserve(tally, (size_t)after + 1, tally->limbs));
}

void tally_release(Tally *tally) {
    forget_tables(tally);
    budget_free(tally->budget, tally->tables);
    budget_free(tally->budget, tally->sums);
    budget_free(tally->budget, tally->met);
}
