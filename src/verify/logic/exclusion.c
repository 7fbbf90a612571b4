/* Whether every position of a region breaks an invariant. */
#include "verify/logic/invariant.h"

#include <stdlib.h>

#define NO_WEIGHT INT64_MAX

static const int64_t *weights_at(const Invariant *invariant, const GoalRegion *region, Cell cell) {
    return invariant->weights + (size_t)cell * region->puzzle->value_count;
}

static int compare_numbers(const void *a, const void *b) {
    int64_t first = *(const int64_t *)a;
    int64_t second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

/* The least of sign * total in the region, heeding one `count` condition unless that is NULL. A
 * cell that may be counted or not begins uncounted, and the cheapest are then changed over. */
static int64_t least_total(const Invariant *invariant, const GoalRegion *region, int64_t sign,
                           const Condition *count) {
    int64_t total = 0;
    uint32_t counted = 0;
    uint32_t open = 0;
    for (Cell cell = 0; cell < region->puzzle->cell_count; cell++) {
        int64_t least[2] = {NO_WEIGHT, NO_WEIGHT};
        EACH_VALUE(value, region_set(region, cell), region->puzzle->set_words) {
            bool counts = count && bitset_has(count->sets[0], value);
            least[counts] = MIN(least[counts], sign * weights_at(invariant, region, cell)[value]);
        }
        bool must_count = least[false] == NO_WEIGHT;
        total += least[must_count];
        counted += must_count;
        if (!must_count && least[true] != NO_WEIGHT)
            region->scratch[open++] = least[true] - least[false];
    }
    qsort(region->scratch, open, sizeof *region->scratch, compare_numbers);
    for (uint32_t i = 0; count && i < open && counted < count->most; i++, counted++)
        if (counted < count->least || region->scratch[i] < 0)
            total += region->scratch[i];
    return total;
}

static bool total_is_beyond(const Invariant *invariant, const GoalRegion *region, int64_t sign) {
    int64_t bound = sign * invariant->start_total;
    for (uint32_t i = 0; i < region->goal->condition_count; i++) {
        const Condition *condition = &region->goal->conditions[i];
        if (condition->kind == CONDITION_COUNT &&
            least_total(invariant, region, sign, condition) > bound)
            return true;
    }
    return least_total(invariant, region, sign, NULL) > bound;
}

static int64_t common_divisor(int64_t a, int64_t b) {
    while (b != 0) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a < 0 ? -a : a;
}

/* All the region's totals agree modulo whatever divides the differences within each cell. */
static bool residue_differs(const Invariant *invariant, const GoalRegion *region) {
    uint32_t words = region->puzzle->set_words;
    int64_t difference = -invariant->start_total;
    int64_t divisor = invariant->modulus;
    for (Cell cell = 0; cell < region->puzzle->cell_count && divisor != 1; cell++) {
        const int64_t *weights = weights_at(invariant, region, cell);
        int64_t first = weights[bitset_next(region_set(region, cell), words, 0)];
        difference += first;
        EACH_VALUE(value, region_set(region, cell), words) {
            divisor = common_divisor(weights[value] - first, divisor);
        }
    }
    return (divisor == 0 ? difference : difference % divisor) != 0;
}

/* All the cells but one must be settled, since the last takes the value that is left. */
static bool parity_differs(const Invariant *invariant, const GoalRegion *region) {
    uint32_t count = invariant->cell_count;
    int64_t *place_of = region->scratch; /* of the value that starts at each place */
    uint32_t open = NOT_LISTED;
    uint32_t open_count = 0;
    for (uint32_t i = 0; i < count; i++)
        place_of[i] = NOT_LISTED;
    for (uint32_t i = 0; i < count; i++) {
        Value value = EMPTY;
        if (!set_is_single(region->puzzle, region_set(region, invariant->cells[i]), &value)) {
            open = i;
            open_count++;
            continue;
        }
        uint32_t home = invariant->home_of_value[value];
        if (home == NOT_LISTED || place_of[home] != NOT_LISTED)
            return true;
        place_of[home] = i;
    }
    if (open_count > 1)
        return false;
    for (uint32_t home = 0; home < count; home++) {
        if (place_of[home] != NOT_LISTED)
            continue;
        Value left = region->puzzle->start[invariant->cells[home]];
        if (!bitset_has(region_set(region, invariant->cells[open]), left))
            return true;
        place_of[home] = open;
    }
    uint32_t hole = invariant->home_of_value[EMPTY];
    bool recoloured =
        hole != NOT_LISTED && invariant->colours[hole] != invariant->colours[place_of[hole]];
    return permutation_is_odd(place_of, count) != recoloured;
}

/* Whether the pieces, beginning with number `first`, can be laid in order along the cells. */
static bool order_fits(const Invariant *invariant, const GoalRegion *region, uint32_t first) {
    uint32_t count = invariant->piece_count;
    int64_t *possible = region->scratch; /* that the cells so far hold this many pieces */
    for (uint32_t laid = 0; laid <= count; laid++)
        possible[laid] = laid == 0;
    bool any = true;
    for (uint32_t i = 0; i < invariant->cell_count && any; i++) {
        ValueSet set = region_set(region, invariant->cells[i]);
        any = false;
        for (uint32_t laid = MIN(i + 1, count) + 1; laid-- > 0;) {
            possible[laid] = (possible[laid] && bitset_has(set, EMPTY)) ||
                             (laid > 0 && possible[laid - 1] &&
                              bitset_has(set, invariant->pieces[(first + laid - 1) % count]));
            any = any || possible[laid];
        }
    }
    return possible[count];
}

static bool order_differs(const Invariant *invariant, const GoalRegion *region) {
    uint32_t turns = invariant->cyclic ? MAX(invariant->piece_count, 1) : 1;
    for (uint32_t first = 0; first < turns; first++)
        if (order_fits(invariant, region, first))
            return false;
    return true;
}

bool invariant_excludes(const Invariant *invariant, const GoalRegion *region) {
    switch (invariant->kind) {
    case INVARIANT_SUM:
        return residue_differs(invariant, region) ||
               (invariant->modulus == 0 &&
                (total_is_beyond(invariant, region, 1) || total_is_beyond(invariant, region, -1)));
    case INVARIANT_WEIGHT:
        return total_is_beyond(invariant, region, 1);
    case INVARIANT_PARITY:
        return parity_differs(invariant, region);
    case INVARIANT_ORDER:
        return order_differs(invariant, region);
    }
    return false;
}
