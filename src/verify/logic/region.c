#include "verify/logic/region.h"

#include "model/goal.h"

#include <string.h>

static void narrow(GoalRegion *region, Cell cell, ValueSet values, bool holds) {
    uint64_t *set = region_set(region, cell);
    for (uint32_t i = 0; i < region->puzzle->set_words; i++)
        set[i] &= holds ? values[i] : ~values[i];
}

static bool may_hold(const GoalRegion *region, Cell cell, ValueSet values) {
    return bitsets_meet(region_set(region, cell), values, region->puzzle->set_words);
}

static bool must_hold(const GoalRegion *region, Cell cell, ValueSet values) {
    const uint64_t *set = region_set(region, cell);
    for (uint32_t i = 0; i < region->puzzle->set_words; i++)
        if (set[i] & ~values[i])
            return false;
    return true;
}

typedef struct {
    uint32_t least, most;
} Tally;

static Tally tally(const GoalRegion *region, ValueSet values) {
    Tally count = {0, 0};
    for (Cell cell = 0; cell < region->puzzle->cell_count; cell++) {
        count.least += must_hold(region, cell, values);
        count.most += may_hold(region, cell, values);
    }
    return count;
}

/* A count that is at one of its bounds settles the cells that could go either way. */
static void follow_counts(GoalRegion *region) {
    for (uint32_t i = 0; i < region->goal->condition_count; i++) {
        const Condition *condition = &region->goal->conditions[i];
        if (condition->kind != CONDITION_COUNT)
            continue;
        ValueSet values = condition->sets[0];
        Tally count = tally(region, values);
        if (count.least != condition->most && count.most != condition->least)
            continue;
        for (Cell cell = 0; cell < region->puzzle->cell_count; cell++)
            if (may_hold(region, cell, values) && !must_hold(region, cell, values))
                narrow(region, cell, values, count.most == condition->least);
    }
}

uint64_t *open_domains(Arena *arena, const Puzzle *puzzle) {
    uint32_t words = puzzle->set_words;
    uint64_t *domains = ARENA_NEW(arena, uint64_t, (size_t)puzzle->cell_count * words);
    for (uint32_t value = 0; domains && value < puzzle->value_count; value++)
        bitset_add(domains, value);
    for (Cell cell = 1; domains && cell < puzzle->cell_count; cell++)
        memcpy(domains + (size_t)cell * words, domains, words * sizeof *domains);
    return domains;
}

bool region_make_room(GoalRegion *part, Arena *arena, const GoalRegion *whole) {
    const Puzzle *puzzle = whole->puzzle;
    *part = *whole;
    part->sets = ARENA_NEW(arena, uint64_t, (size_t)puzzle->cell_count * puzzle->set_words);
    part->links = ARENA_NEW(arena, ChainLinks, whole->goal->condition_count);
    return part->sets && part->links;
}

static size_t set_bytes(const Puzzle *puzzle) {
    return (size_t)puzzle->cell_count * puzzle->set_words * sizeof(uint64_t);
}

void region_reset(GoalRegion *part, const GoalRegion *whole) {
    memcpy(part->sets, whole->sets, set_bytes(whole->puzzle));
    memcpy(part->links, whole->links, whole->goal->condition_count * sizeof(ChainLinks));
}

bool region_begin(GoalRegion *region, Arena *arena, const Puzzle *puzzle, const Goal *goal,
                  const uint64_t *domains) {
    GoalRegion shared = {.puzzle = puzzle,
                         .goal = goal,
                         .scratch = ARENA_NEW(arena, int64_t, 2 * (size_t)puzzle->cell_count + 2),
                         .position = ARENA_NEW(arena, Value, puzzle->cell_count)};
    if (!shared.scratch || !shared.position || !region_make_room(region, arena, &shared))
        return false;
    memcpy(region->sets, domains, set_bytes(puzzle));
    for (uint32_t i = 0; i < goal->condition_count; i++) {
        const Condition *condition = &goal->conditions[i];
        for (uint32_t j = 0; j < condition->cell_count; j++) {
            if (condition->kind == CONDITION_ALL)
                narrow(region, condition->cells[j], condition->sets[j], true);
            if (condition->kind == CONDITION_DISTINCT)
                bitset_remove(region_set(region, condition->cells[j]), EMPTY);
        }
    }
    follow_counts(region);
    return true;
}

void region_suppose(GoalRegion *region, Cell cell, ValueSet values, bool holds) {
    narrow(region, cell, values, holds);
    follow_counts(region);
}

/* The first place of the cell in a list, or the list's length. */
static uint32_t index_of(const Cell *cells, uint32_t count, Cell cell) {
    uint32_t index = 0;
    while (index < count && cells[index] != cell)
        index++;
    return index;
}

bool region_can_place(const GoalRegion *region, uint32_t condition) {
    const Condition *placed = &region->goal->conditions[condition];
    if (placed->kind == CONDITION_CHAIN)
        return region->links[condition].count < placed->set_count;
    if (placed->kind != CONDITION_ANY && placed->kind != CONDITION_AROUND)
        return false;
    /* A cell that is listed twice would not name one case. */
    for (uint32_t i = 0; i < placed->cell_count; i++)
        if (index_of(placed->cells, i, placed->cells[i]) < i)
            return false;
    return region->links[condition].count == 0;
}

bool region_may_place_at(const GoalRegion *region, uint32_t condition, Cell cell) {
    const Condition *placed = &region->goal->conditions[condition];
    if (placed->kind != CONDITION_CHAIN) {
        uint32_t index = index_of(placed->cells, placed->cell_count, cell);
        return index < placed->cell_count &&
               may_hold(region, cell, placed->sets[placed->kind == CONDITION_ANY ? index : 0]);
    }
    ChainLinks links = region->links[condition];
    if (!may_hold(region, cell, placed->sets[links.count]))
        return false;
    if (links.count == 0)
        return true;
    uint32_t first = placed->first_step[links.last];
    uint32_t steps = placed->first_step[links.last + 1] - first;
    return index_of(placed->steps + first, steps, cell) < steps;
}

void region_place(GoalRegion *region, uint32_t condition, Cell cell) {
    const Condition *placed = &region->goal->conditions[condition];
    ChainLinks *links = &region->links[condition];
    uint32_t index = index_of(placed->cells, placed->cell_count, cell);
    if (placed->kind == CONDITION_AROUND) {
        for (uint32_t i = 0; i < placed->cell_count; i++)
            narrow(region, placed->cells[(i + index) % placed->cell_count], placed->sets[i], true);
    } else {
        narrow(region, cell, placed->sets[placed->kind == CONDITION_ANY ? index : links->count],
               true);
    }
    *links = (ChainLinks){links->count + 1, cell};
    follow_counts(region);
}

static bool is_settled(const GoalRegion *region, Cell cell, Value *value) {
    return set_is_single(region->puzzle, region_set(region, cell), value);
}

static bool repeats_a_name(const GoalRegion *region, const Condition *distinct) {
    const ValueInfo *values = region->puzzle->values;
    uint32_t count = 0;
    for (uint32_t i = 0; i < distinct->cell_count && count < region->puzzle->cell_count; i++) {
        Value value = EMPTY;
        if (!is_settled(region, distinct->cells[i], &value))
            continue;
        for (uint32_t j = 0; j < count; j++)
            if (region->position[j] == values[value].head)
                return true;
        region->position[count++] = values[value].head;
    }
    return false;
}

static bool cannot_hold(const GoalRegion *region, const Condition *condition) {
    if (condition->kind == CONDITION_COUNT) {
        Tally count = tally(region, condition->sets[0]);
        return count.least > condition->most || count.most < condition->least;
    }
    if (condition->kind == CONDITION_DISTINCT)
        return repeats_a_name(region, condition);
    for (uint32_t i = 0; condition->kind == CONDITION_ANY && i < condition->cell_count; i++)
        if (may_hold(region, condition->cells[i], condition->sets[i]))
            return false;
    return condition->kind == CONDITION_ANY;
}

bool region_is_void(const GoalRegion *region) {
    const Puzzle *puzzle = region->puzzle;
    bool settled = true;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        if (bitset_count(region_set(region, cell), puzzle->set_words) == 0)
            return true;
        settled = is_settled(region, cell, &region->position[cell]) && settled;
    }
    if (settled)
        return !goal_holds(puzzle, region->goal, region->position);
    for (uint32_t i = 0; i < region->goal->condition_count; i++)
        if (cannot_hold(region, &region->goal->conditions[i]))
            return true;
    return false;
}
