#include "analysis/supply.h"

#include "analysis/sums.h"

static bool is_a_source(const Rewrite *rewrite, uint32_t slot) {
    for (uint32_t i = 0; i < rewrite->length; i++)
        if (rewrite->slots[i].source == slot)
            return true;
    return false;
}

/* `change` is all zero before and after. */
static void widen_supply(const Puzzle *puzzle, const Rewrite *rewrite, int *change,
                         Supply *supply) {
    size_t words = puzzle->set_words;
    for (uint32_t i = 0; i < rewrite->length; i++) {
        const Slot *slot = &rewrite->slots[i];
        Value taken = EMPTY;
        if (slot->source == NO_SOURCE)
            change[slot->result]++;
        if (is_a_source(rewrite, i))
            continue;
        if (set_is_single(puzzle, slot->accepts, &taken))
            change[taken]--;
        else
            for (size_t value = taken; value < puzzle->value_count;
                 value = bitset_next(slot->accepts, words, value + 1))
                supply[value].least = 0;
    }
    for (uint32_t value = 0; value < puzzle->value_count; value++) {
        if (change[value] > 0)
            supply[value].most = puzzle->cell_count;
        if (change[value] < 0)
            supply[value].least = 0;
        change[value] = 0;
    }
}

const Supply *supply_of_values(Arena *arena, const Puzzle *puzzle, const Facts *facts) {
    Supply *supply = ARENA_NEW(arena, Supply, puzzle->value_count);
    int *change = ARENA_NEW(arena, int, puzzle->value_count);
    if (!supply || !change)
        return NULL;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        supply[puzzle->start[cell]].most = ++supply[puzzle->start[cell]].least;
    const Rewrite *last = NULL;
    for (uint32_t id = 0; id < puzzle->action_count; id++) {
        const Action *action = &puzzle->actions[id];
        if (action->rewrite != last && facts_allow_action(facts, action)) {
            last = action->rewrite;
            widen_supply(puzzle, last, change, supply);
        }
    }
    return supply;
}

bool count_as_argument(const Puzzle *puzzle, const Facts *facts, ValueSet counted, int64_t *weights,
                       Argument *argument) {
    for (size_t place = 0; place < weight_count(puzzle); place++)
        weights[place] = bitset_has(counted, place % puzzle->value_count);
    bool never_rises = weights_never_rise(puzzle, facts, weights, 1);
    bool never_falls = weights_never_rise(puzzle, facts, weights, -1);
    for (size_t place = 0; !never_rises && place < weight_count(puzzle); place++)
        weights[place] = -weights[place];
    *argument = (Argument){.kind = never_rises && never_falls ? ARGUMENT_SUM : ARGUMENT_WEIGHT,
                           .weights = weights};
    return never_rises || never_falls;
}
