#include "search/units.h"

#include <string.h>

enum { STOPS_PER_CHECK = 4096 };

void state_to_key(const Space *space, const Value *state, uint64_t *key) {
    key[state_words(space) - 1] = 0;
    memcpy(key, state, space->width * sizeof *state);
}

void key_to_state(const Space *space, const uint64_t *key, Value *state) {
    memcpy(state, key, space->width * sizeof *state);
}

bool units_init(Units *units, Arena *arena, const Space *space) {
    size_t words = state_words(space);
    *units = (Units){.space = space,
                     .ends = {.budget = arena->budget, .words = words},
                     .stops = {.budget = arena->budget, .words = words + 1},
                     .moves = ARENA_NEW(arena, Move, space->max_moves),
                     .state = ARENA_NEW(arena, Value, space->width),
                     .next = ARENA_NEW(arena, Value, space->width),
                     .key = ARENA_NEW(arena, uint64_t, words + 1)};
    return !arena->failed;
}

static bool add_stop(Units *units, const Value *state, UnitStep step) {
    const Space *space = units->space;
    Budget *budget = units->ends.budget;
    space->apply(space, state, step.move, units->next);
    state_to_key(space, units->next, units->key);
    uint32_t direction = space->puzzle->metric == LF_METRIC_RUNS ? step.move.direction : 0;
    units->key[units->ends.words] = (uint64_t)step.move.to << 32 | direction;
    uint32_t stop = units->stops.count;
    uint32_t end = units->ends.count;
    if (!budget_reserve(budget, &units->steps, &units->step_capacity, stop + 1, sizeof step) ||
        !budget_reserve(budget, &units->last_stop, &units->end_capacity, end + 1, sizeof stop) ||
        keyset_add(&units->stops, units->key) == NO_KEY ||
        keyset_add(&units->ends, units->key) == NO_KEY)
        return false;
    /* If the stop or the end was known, these land beyond the count and do no harm. */
    units->steps[stop] = step;
    units->last_stop[end] = stop;
    return true;
}

bool units_expand(Units *units, const Value *state) {
    const Space *space = units->space;
    lf_metric metric = space->puzzle->metric;
    keyset_clear(&units->ends);
    keyset_clear(&units->stops);
    uint32_t count = space->list_moves(space, state, NO_CELL, units->moves);
    for (uint32_t i = 0; i < count; i++)
        if (!add_stop(units, state, (UnitStep){NO_KEY, units->moves[i]}))
            return false;
    for (uint32_t stop = 0; metric != LF_METRIC_MOVES && stop < units->stops.count; stop++) {
        if ((stop + 1) % STOPS_PER_CHECK == 0 && budget_spent(units->ends.budget))
            return false;
        Move last = units->steps[stop].move;
        key_to_state(space, keyset_key(&units->stops, stop), units->state);
        count = space->list_moves(space, units->state, last.to, units->moves);
        for (uint32_t i = 0; i < count; i++)
            if (move_cost(metric, &last, units->moves[i]) == 0 &&
                !add_stop(units, units->state, (UnitStep){stop, units->moves[i]}))
                return false;
    }
    return true;
}

bool units_append_moves(const Units *units, uint32_t end, Arena *arena, Move **moves,
                        uint32_t *count, size_t *capacity) {
    uint32_t total = *count;
    for (uint32_t stop = units->last_stop[end]; stop != NO_KEY; stop = units->steps[stop].before)
        total++;
    if (!arena_reserve(arena, moves, capacity, total, sizeof **moves))
        return false;
    *count = total;
    for (uint32_t stop = units->last_stop[end]; stop != NO_KEY; stop = units->steps[stop].before)
        (*moves)[--total] = units->steps[stop].move;
    return true;
}

void units_free(Units *units) {
    budget_free(units->ends.budget, units->steps);
    budget_free(units->ends.budget, units->last_stop);
    keyset_free(&units->ends);
    keyset_free(&units->stops);
}
