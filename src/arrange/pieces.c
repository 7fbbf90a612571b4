/* One step of an arrangement: a kind of piece is put on the next cell. */
#include "arrange/arranger.h"

#include "model/goal.h"

#include <string.h>

static void forget(uint64_t *state, size_t first, size_t end) {
    for (size_t bit = first; bit < end; bit++)
        bitset_remove(state, bit);
}

/* Each bit marks a starting place that has failed. */
static bool some_turn_fits(const CellWatch *watch, Value value, uint64_t *state) {
    uint32_t count = watch->condition->cell_count;
    bool fits = false;
    for (uint32_t turn = 0; turn < count; turn++) {
        if (!bitset_has(watch->condition->sets[(watch->index + count - turn) % count], value))
            bitset_add(state, watch->memory + turn);
        fits = fits || !bitset_has(state, watch->memory + turn);
    }
    return fits;
}

static bool may_still_hold(const Arranger *arranger, const CellWatch *watch, uint32_t kind,
                           uint64_t *state) {
    const Condition *condition = watch->condition;
    Value value = arranger->kinds[kind].example;
    if (condition->kind == CONDITION_ALL)
        return bitset_has(condition->sets[watch->index], value);
    if (condition->kind == CONDITION_AROUND)
        return some_turn_fits(watch, value, state);
    if (condition->kind == CONDITION_ANY) {
        if (bitset_has(condition->sets[watch->index], value))
            bitset_add(state, watch->memory);
        return !watch->is_last || bitset_has(state, watch->memory);
    }
    if (value == EMPTY || bitset_has(state, watch->memory + kind))
        return false;
    if (arranger->supply[value] > 1)
        bitset_add(state, watch->memory + kind);
    return true;
}

static void fail_goal(const GoalTrack *track, uint64_t *state) {
    bitset_add(state, track->failed);
    forget(state, track->memory, track->end);
}

static void watch_cell(const Arranger *arranger, Cell cell, uint32_t kind, uint64_t *state) {
    for (const CellWatch *watch = arranger->watches[cell]; watch; watch = watch->next) {
        const GoalTrack *track = &arranger->goals[watch->goal];
        if (bitset_has(state, track->failed))
            continue;
        if (!may_still_hold(arranger, watch, kind, state))
            fail_goal(track, state);
        else if (watch->is_last)
            forget(state, watch->memory,
                   watch->memory + condition_memory(arranger, watch->condition));
    }
}

/* Reads the cells up to `last` back from the record. Any kind that is not recorded stands for the
 * others, since no chain takes in any of them. */
static void recall(const Arranger *arranger, Cell last, const uint64_t *state) {
    Value other = EMPTY;
    for (uint32_t k = 0; k < arranger->kind_count; k++)
        other = arranger->kinds[k].is_recorded ? other : arranger->kinds[k].example;
    for (Cell cell = 0; cell <= last; cell++) {
        uint32_t entry = state_field_get(arranger->record[cell], state);
        arranger->position[cell] = entry > 0 ? arranger->kinds[entry - 1].example : other;
    }
}

static uint32_t members_left(const Arranger *arranger, ValueSet set, const uint64_t *state) {
    uint32_t left = 0;
    for (const PieceKind *kind = arranger->kinds; kind < arranger->kinds + arranger->kind_count;
         kind++)
        if (bitset_has(set, kind->example))
            left += kind->supply - state_field_get(kind->used, state);
    return left;
}

/* Whether each link of a chain, taken alone, is made or can still be made. */
static bool links_are_open(const Arranger *arranger, const Condition *chain, Cell last,
                           const uint64_t *state) {
    const Value *position = arranger->position;
    for (uint32_t link = 0; link + 1 < chain->set_count; link++) {
        ValueSet from = chain->sets[link];
        ValueSet to = chain->sets[link + 1];
        bool from_left = members_left(arranger, from, state) > 0;
        bool to_left = members_left(arranger, to, state) > 0;
        bool is_open = from_left && to_left;
        for (Cell a = 0; !is_open && a < arranger->puzzle->cell_count; a++) {
            if (!(a > last ? from_left : bitset_has(from, position[a])))
                continue;
            for (uint32_t i = chain->first_step[a]; !is_open && i < chain->first_step[a + 1]; i++)
                is_open =
                    chain->steps[i] > last ? to_left : bitset_has(to, position[chain->steps[i]]);
        }
        if (!is_open)
            return false;
    }
    return true;
}

static bool chains_may_hold(const Arranger *arranger, const Goal *goal, Cell last,
                            const uint64_t *state) {
    const Puzzle *puzzle = arranger->puzzle;
    for (uint32_t c = 0; c < goal->condition_count; c++) {
        const Condition *chain = &goal->conditions[c];
        if (condition_is_deferred(chain) &&
            !(last + 1 == puzzle->cell_count ? condition_holds(puzzle, chain, arranger->position)
                                             : links_are_open(arranger, chain, last, state)))
            return false;
    }
    return true;
}

static bool some_goal_is_left(const Arranger *arranger, Cell cell, uint64_t *state) {
    const Puzzle *puzzle = arranger->puzzle;
    if (arranger->record)
        recall(arranger, cell, state);
    bool is_left = puzzle->goal_count == 0;
    for (uint32_t g = 0; g < puzzle->goal_count; g++) {
        const GoalTrack *track = &arranger->goals[g];
        if (bitset_has(state, track->failed))
            continue;
        if (track->is_hopeless ||
            (arranger->record && !chains_may_hold(arranger, &puzzle->goals[g], cell, state)))
            fail_goal(track, state);
        else
            is_left = true;
    }
    return is_left;
}

static bool has_room(const Arranger *arranger, const Barrier *barrier, Cell from,
                     const uint64_t *state) {
    uint32_t cells = arranger->puzzle->cell_count;
    uint32_t left = members_left(arranger, barrier->barred, state);
    for (Cell cell = from; left > 0 && cell < cells;) {
        bool is_free = !bitset_has(state, barrier->bars + cell);
        left -= is_free;
        cell = is_free && barrier->run_end ? barrier->run_end[cell] : cell + 1;
    }
    return left == 0;
}

static bool keep_apart(const Arranger *arranger, const Barrier *barrier, Cell cell, Value value,
                       uint64_t *state) {
    bool is_barred = bitset_has(barrier->barred, value);
    if (is_barred && bitset_has(state, barrier->bars + cell))
        return false;
    bitset_remove(state, barrier->bars + cell);
    if (members_left(arranger, barrier->barred, state) == 0) {
        if (is_barred)
            forget(state, barrier->bars + cell, barrier->bars + arranger->puzzle->cell_count);
        return true;
    }
    if (bitset_has(barrier->cause, value))
        for (uint32_t i = barrier->first[cell]; i < barrier->first[cell + 1]; i++)
            bitset_add(state, barrier->bars + barrier->later[i]);
    return has_room(arranger, barrier, cell + 1, state);
}

static bool take_step(void *context, uint32_t cell, uint32_t choice, const uint64_t *state,
                      uint64_t *next) {
    const Arranger *arranger = context;
    const PieceKind *kind = &arranger->kinds[choice];
    if (state_field_get(kind->used, state) == kind->supply)
        return false;
    memcpy(next, state, arranger->words * sizeof *next);
    state_field_add(kind->used, next, 1);
    for (uint32_t i = 0; i < arranger->barrier_count; i++)
        if (!keep_apart(arranger, &arranger->barriers[i], cell, kind->example, next))
            return false;
    if (kind->is_recorded)
        state_field_add(arranger->record[cell], next, choice + 1);
    watch_cell(arranger, cell, choice, next);
    return some_goal_is_left(arranger, cell, next);
}

static void paint(void *context, const uint32_t *options, Value *position) {
    const Arranger *arranger = context;
    for (Cell cell = 0; cell < arranger->puzzle->cell_count; cell++)
        position[cell] = (Value)options[cell];
}

bool filler_of_pieces(Arena *arena, const Puzzle *puzzle, Filler *filler) {
    Arranger *arranger = arranger_new(arena, puzzle);
    if (!arranger)
        return false;
    *filler = (Filler){.context = arranger,
                       .step_count = puzzle->cell_count,
                       .choice_count = arranger->kind_count,
                       .words = arranger->words,
                       .step = take_step,
                       .option_count = puzzle->value_count,
                       .choice_of = arranger->kind_of,
                       .supply = arranger->supply,
                       .paint = paint};
    return true;
}
