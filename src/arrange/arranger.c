/* Sorting the pieces into kinds, and laying out the state. */
#include "arrange/arranger.h"

#include "model/goal.h"

#include <string.h>

/* Parts each kind into its members that are in the set and those that are not. */
static void split_kinds(Arranger *arranger, ValueSet set, uint32_t *renamed) {
    memset(renamed, 0, (size_t)arranger->kind_count * 2 * sizeof *renamed);
    arranger->kind_count = 0;
    for (uint32_t value = 0; value < arranger->puzzle->value_count; value++) {
        uint32_t *name = &renamed[2 * arranger->kind_of[value] + bitset_has(set, value)];
        if (*name == 0)
            *name = ++arranger->kind_count;
        arranger->kind_of[value] = *name - 1;
    }
}

static bool split_by_goal(Budget *budget, Arranger *arranger, const Goal *goal, uint32_t *renamed,
                          bool *names_matter) {
    for (uint32_t c = 0; c < goal->condition_count; c++) {
        const Condition *condition = &goal->conditions[c];
        *names_matter = *names_matter || condition->kind == CONDITION_DISTINCT;
        for (uint32_t i = 0; condition->kind != CONDITION_COUNT && i < condition->set_count; i++) {
            if (i % 64 == 0 && budget_spent(budget))
                return false;
            if (i == 0 || condition->sets[i] != condition->sets[i - 1])
                split_kinds(arranger, condition->sets[i], renamed);
        }
    }
    return true;
}

static bool sort_into_kinds(Arena *arena, Arranger *arranger) {
    const Puzzle *puzzle = arranger->puzzle;
    uint32_t *renamed = ARENA_NEW(arena, uint32_t, (size_t)2 * puzzle->value_count);
    uint64_t *single = ARENA_NEW(arena, uint64_t, puzzle->set_words);
    if (!renamed || !single)
        return false;
    bool names_matter = false;
    for (uint32_t g = 0; g < puzzle->goal_count; g++)
        if (!split_by_goal(arena->budget, arranger, &puzzle->goals[g], renamed, &names_matter))
            return false;
    for (uint32_t i = 0; i < 2 * puzzle->setup->separation_count; i++)
        split_kinds(arranger, puzzle->setup->separations[i / 2].sets[i % 2], renamed);
    /* A piece that has no twin cannot spoil `distinct`. */
    for (uint32_t value = 0; names_matter && value < puzzle->value_count; value++) {
        if (value != EMPTY && arranger->supply[value] == 1)
            continue;
        bitset_add(single, value);
        split_kinds(arranger, single, renamed);
        bitset_remove(single, value);
    }
    for (uint32_t value = puzzle->value_count; value-- > 0;) {
        arranger->kinds[arranger->kind_of[value]].example = (Value)value;
        arranger->kinds[arranger->kind_of[value]].supply += arranger->supply[value];
    }
    return true;
}

static bool watch_condition(Arena *arena, Arranger *arranger, CellWatch watch) {
    const Condition *condition = watch.condition;
    CellWatch *watches = ARENA_NEW(arena, CellWatch, condition->cell_count);
    if (!watches)
        return false;
    /* A cell's watches are met in the reverse of this order, should it be listed twice. */
    uint32_t last = 0;
    for (uint32_t i = 0; i < condition->cell_count; i++) {
        Cell cell = condition->cells[i];
        watches[i] = watch;
        watches[i].index = i;
        watches[i].next = arranger->watches[cell];
        arranger->watches[cell] = &watches[i];
        last = cell > condition->cells[last] ? i : last;
    }
    if (condition->cell_count > 0)
        watches[last].is_last = true;
    return true;
}

static bool record_for(Arena *arena, Arranger *arranger, const Condition *condition) {
    for (uint32_t k = 0; k < arranger->kind_count; k++)
        for (uint32_t i = 0; i < condition->set_count; i++)
            if (bitset_has(condition->sets[i], arranger->kinds[k].example))
                arranger->kinds[k].is_recorded = true;
    if (!arranger->record)
        arranger->record = ARENA_NEW(arena, StateField, arranger->puzzle->cell_count);
    return arranger->record != NULL;
}

static bool track_goal(Arena *arena, Arranger *arranger, uint32_t number, size_t *bits) {
    const Puzzle *puzzle = arranger->puzzle;
    const Goal *goal = &puzzle->goals[number];
    GoalTrack *track = &arranger->goals[number];
    track->failed = (*bits)++;
    track->memory = *bits;
    for (uint32_t c = 0; c < goal->condition_count; c++) {
        const Condition *condition = &goal->conditions[c];
        if (condition_is_watched(condition)) {
            CellWatch watch = {.condition = condition, .goal = number, .memory = *bits};
            if (!watch_condition(arena, arranger, watch))
                return false;
            *bits += condition_memory(arranger, condition);
        } else if (condition_is_deferred(condition)) {
            if (!record_for(arena, arranger, condition))
                return false;
        } else if (!condition_holds(puzzle, condition, puzzle->start)) {
            track->is_hopeless = true;
        }
    }
    track->end = *bits;
    return true;
}

static bool measure_runs(Arena *arena, Barrier *barrier, uint32_t cells) {
    Cell *barred_by = ARENA_NEW(arena, Cell, cells); /* plus one */
    barrier->run_end = ARENA_NEW(arena, Cell, cells);
    if (!barred_by || !barrier->run_end)
        return false;
    for (Cell cell = cells; cell-- > 0;) {
        for (uint32_t i = barrier->first[cell]; i < barrier->first[cell + 1]; i++)
            barred_by[barrier->later[i]] = cell + 1;
        Cell end = cell + 1;
        while (end < cells && end < barrier->run_end[cell + 1] && barred_by[end] == cell + 1)
            end++;
        barrier->run_end[cell] = end;
    }
    return true;
}

/* Takes the pairs whose earlier cell is on that side; all of them, if the sides are alike. */
static bool add_barrier(Arena *arena, Arranger *arranger, const Separation *separation,
                        unsigned side, size_t *bits) {
    uint32_t cells = arranger->puzzle->cell_count;
    bool alike = separation->sets[0] == separation->sets[1];
    Barrier *barrier = &arranger->barriers[arranger->barrier_count++];
    *barrier = (Barrier){.cause = separation->sets[side],
                         .barred = separation->sets[1 - side],
                         .bars = *bits,
                         .first = ARENA_NEW(arena, uint32_t, cells + 1),
                         .later = ARENA_NEW(arena, Cell, separation->pair_count)};
    *bits += cells;
    if (!barrier->first || !barrier->later)
        return false;
    for (unsigned pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < separation->pair_count; i++) {
            const Cell *pair = separation->pairs + 2 * i;
            if (!alike && pair[side] > pair[1 - side])
                continue;
            uint32_t *first = &barrier->first[MIN(pair[0], pair[1])];
            if (pass == 0)
                ++*first;
            else
                barrier->later[--*first] = MAX(pair[0], pair[1]);
        }
        for (Cell cell = 0; pass == 0 && cell < cells; cell++)
            barrier->first[cell + 1] += barrier->first[cell];
    }
    return !alike || measure_runs(arena, barrier, cells);
}

static bool lay_out_state(Arena *arena, Arranger *arranger) {
    const Puzzle *puzzle = arranger->puzzle;
    size_t bits = 0;
    for (uint32_t k = 0; k < arranger->kind_count; k++)
        arranger->kinds[k].used = state_field_new(&bits, arranger->kinds[k].supply);
    for (uint32_t g = 0; g < puzzle->goal_count; g++)
        if (!track_goal(arena, arranger, g, &bits))
            return false;
    for (uint32_t s = 0; s < puzzle->setup->separation_count; s++) {
        const Separation *separation = &puzzle->setup->separations[s];
        if (!add_barrier(arena, arranger, separation, 0, &bits) ||
            (separation->sets[0] != separation->sets[1] &&
             !add_barrier(arena, arranger, separation, 1, &bits)))
            return false;
    }
    for (Cell cell = 0; arranger->record && cell < puzzle->cell_count; cell++)
        arranger->record[cell] = state_field_new(&bits, arranger->kind_count);
    arranger->words = bitset_words(bits);
    return true;
}

Arranger *arranger_new(Arena *arena, const Puzzle *puzzle) {
    Arranger made = {.puzzle = puzzle,
                     .kind_count = 1,
                     .kinds = ARENA_NEW(arena, PieceKind, puzzle->value_count),
                     .kind_of = ARENA_NEW(arena, uint32_t, puzzle->value_count),
                     .supply = ARENA_NEW(arena, uint32_t, puzzle->value_count),
                     .watches = ARENA_NEW(arena, const CellWatch *, puzzle->cell_count),
                     .goals = ARENA_NEW(arena, GoalTrack, puzzle->goal_count),
                     .barriers =
                         ARENA_NEW(arena, Barrier, (size_t)2 * puzzle->setup->separation_count),
                     .position = ARENA_NEW(arena, Value, puzzle->cell_count)};
    Arranger *arranger = arena_copy(arena, &made, 1, sizeof made);
    if (!arranger || arena->failed)
        return NULL;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        arranger->supply[puzzle->start[cell]]++;
    return sort_into_kinds(arena, arranger) && lay_out_state(arena, arranger) ? arranger : NULL;
}
