/* Cutting the track into sections, and tidying a solution. */
#include "shunt/shunt.h"

#include <string.h>

/* The cell next to this one on every line through it, or NO_CELL if the lines differ or end. */
static Cell sole_neighbour(const Train *train, Cell cell, bool west) {
    Cell found = NO_CELL;
    for (const TrainLine *line = train->lines; line < train->lines + train->line_count; line++) {
        if (line->places[cell] == NO_CELL)
            continue;
        uint32_t place = line->places[cell];
        if (place == (west ? 0 : line->length - 1))
            return NO_CELL;
        Cell next = line->cells[west ? place - 1 : place + 1];
        if (found != NO_CELL && found != next)
            return NO_CELL;
        found = next;
    }
    return found;
}

static Cell next_in_section(const Train *train, Cell cell, bool west) {
    Cell next = sole_neighbour(train, cell, west);
    return next != NO_CELL && sole_neighbour(train, next, !west) == cell &&
                   train->admits[next] == train->admits[cell]
               ? next
               : NO_CELL;
}

static bool cut_sections(Shunt *shunt) {
    const Train *train = shunt->train;
    ShuntSection *sections = ARENA_NEW(shunt->arena, ShuntSection, train->cell_count);
    uint32_t *section_of = ARENA_NEW(shunt->arena, uint32_t, train->cell_count);
    Cell *cells = ARENA_NEW(shunt->arena, Cell, train->cell_count);
    if (!sections || !section_of || !cells)
        return false;
    for (Cell first = 0; first < train->cell_count; first++) {
        if (next_in_section(train, first, true) != NO_CELL)
            continue;
        ShuntSection *section = &sections[shunt->section_count];
        section->cells = cells;
        for (Cell cell = first; cell != NO_CELL; cell = next_in_section(train, cell, false)) {
            *cells++ = cell;
            section_of[cell] = shunt->section_count;
            section->length++;
            section->is_endless |= train->is_horizon[cell];
        }
        shunt->section_count++;
    }
    shunt->sections = sections;
    shunt->section_of = section_of;
    return true;
}

static uint32_t count_turns_owed(const Train *train, uint32_t headings) {
    uint32_t least = UINT32_MAX;
    uint64_t wrong = 0;
    for (uint32_t i = 0; i < train->condition_count; i++) {
        const TrainCondition *condition = &train->conditions[i];
        if (condition->engine != EMPTY &&
            (headings >> (condition->engine - 1) & 1) != condition->west)
            wrong |= 1U << condition->engine;
        if (i + 1 == train->condition_count || condition[1].begins_goal) {
            least = MIN(least, (uint32_t)bitset_count(&wrong, 1));
            wrong = 0;
        }
    }
    return least;
}

bool shunt_begin(Shunt *shunt, Budget *budget, Arena *arena, const Puzzle *puzzle) {
    const Train *train = puzzle->train;
    *shunt = (Shunt){.budget = budget,
                     .arena = arena,
                     .puzzle = puzzle,
                     .train = train,
                     .length = train_is_goal(train, train->start) ? 0 : SHUNT_NO_LENGTH};
    for (uint32_t headings = 0; headings < LENGTH_OF(shunt->turns_owed); headings++)
        shunt->turns_owed[headings] = count_turns_owed(train, headings);
    shunt->lower_bound = shunt->turns_owed[train->start[train->cell_count]];
    if (puzzle->metric == LF_METRIC_MOVES && shunt->length > 0)
        shunt->lower_bound = MAX(shunt->lower_bound, 1);
    return cut_sections(shunt);
}

/* The length of the runs without the one at `skipped`, if they are a solution. */
static uint32_t measure(const Shunt *shunt, Value *state, uint32_t skipped) {
    const Train *train = shunt->train;
    uint32_t length = 0;
    memcpy(state, train->start, train_state_size(train) * sizeof *state);
    for (uint32_t i = 0; i < shunt->run_count; i++) {
        if (i == skipped)
            continue;
        length += train_run_cost(shunt->puzzle, state, shunt->runs[i]);
        if (train_play(train, state, shunt->runs[i], NULL) != TRAIN_CLEAR)
            return SHUNT_NO_LENGTH;
    }
    return train_is_goal(train, state) ? length : SHUNT_NO_LENGTH;
}

/* Whether the run can go, once `heir`, which may be the run itself, has taken on its distance. */
static bool drop_run(Shunt *shunt, Value *state, uint32_t index, uint32_t heir) {
    TrainRun *runs = shunt->runs;
    uint32_t distance = runs[heir].distance;
    if (runs[heir].engine != runs[index].engine || runs[heir].west != runs[index].west ||
        distance + runs[index].distance > 2 * TRAIN_MAX_CELLS)
        return false;
    runs[heir].distance += runs[index].distance;
    uint32_t length = measure(shunt, state, index);
    if (length > shunt->length) {
        runs[heir].distance = distance;
        return false;
    }
    shunt->length = length;
    memmove(runs + index, runs + index + 1, (--shunt->run_count - index) * sizeof *runs);
    return true;
}

static bool drop_some_run(Shunt *shunt, Value *state) {
    enum { NEAR = 4 };
    for (uint32_t index = 0; index < shunt->run_count && !budget_spent(shunt->budget); index++)
        for (uint32_t heir = index - MIN(index, NEAR); heir < MIN(index + NEAR, shunt->run_count);
             heir++)
            if (drop_run(shunt, state, index, heir))
                return true;
    return false;
}

bool shunt_accept(Shunt *shunt, const ShuntLink *links, uint32_t last) {
    uint32_t count = 0;
    for (uint32_t link = last; link != 0; link = links[link].parent)
        count++;
    TrainRun *runs = ARENA_NEW(shunt->arena, TrainRun, count);
    Value *state = ARENA_NEW(shunt->arena, Value, train_state_size(shunt->train));
    if (!runs || !state)
        return false;
    shunt->runs = runs;
    shunt->run_count = count;
    for (uint32_t link = last; link != 0; link = links[link].parent)
        runs[--count] = links[link].run;
    shunt->length = measure(shunt, state, UINT32_MAX);
    while (shunt->length != SHUNT_NO_LENGTH && drop_some_run(shunt, state))
        continue;
    return true;
}
