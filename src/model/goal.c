#include "model/goal.h"

static bool holds_from(const Condition *condition, const Value *position, uint32_t first_cell) {
    for (uint32_t i = 0, at = first_cell; i < condition->cell_count; i++) {
        if (!bitset_has(condition->sets[i], position[condition->cells[at]]))
            return false;
        at = at + 1 == condition->cell_count ? 0 : at + 1;
    }
    return true;
}

static bool any_holds(const Condition *condition, const Value *position) {
    for (uint32_t i = 0; i < condition->cell_count; i++)
        if (bitset_has(condition->sets[i], position[condition->cells[i]]))
            return true;
    return false;
}

static bool count_holds(const Puzzle *puzzle, const Condition *condition, const Value *position) {
    uint32_t count = 0;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        count += bitset_has(condition->sets[0], position[cell]);
    return condition->least <= count && count <= condition->most;
}

static bool distinct_holds(const Puzzle *puzzle, const Condition *condition,
                           const Value *position) {
    for (uint32_t i = 0; i < condition->cell_count; i++) {
        Value head = puzzle->values[position[condition->cells[i]]].head;
        if (head == EMPTY)
            return false;
        for (uint32_t j = 0; j < i; j++)
            if (puzzle->values[position[condition->cells[j]]].head == head)
                return false;
    }
    return true;
}

static bool around_holds(const Condition *condition, const Value *position) {
    for (uint32_t first = 0; first < condition->cell_count; first++)
        if (holds_from(condition, position, first))
            return true;
    return false;
}

/* Whether the chain can be finished with its link number `placed` on `cell`. Names may repeat, so
 * this backtracks. */
static bool chain_continues(const Condition *chain, const Value *position, Cell *path,
                            uint32_t placed, Cell cell) {
    if (!bitset_has(chain->sets[placed], position[cell]))
        return false;
    for (uint32_t i = 0; i < placed; i++)
        if (path[i] == cell)
            return false;
    if (placed + 1 == chain->set_count)
        return true;
    path[placed] = cell;
    for (uint32_t i = chain->first_step[cell]; i < chain->first_step[cell + 1]; i++)
        if (chain_continues(chain, position, path, placed + 1, chain->steps[i]))
            return true;
    return false;
}

static bool chain_holds(const Puzzle *puzzle, const Condition *chain, const Value *position) {
    Cell path[MAX_CHAIN];
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        if (chain_continues(chain, position, path, 0, cell))
            return true;
    return false;
}

bool condition_holds(const Puzzle *puzzle, const Condition *condition, const Value *position) {
    switch (condition->kind) {
    case CONDITION_ALL:
        return holds_from(condition, position, 0);
    case CONDITION_ANY:
        return any_holds(condition, position);
    case CONDITION_COUNT:
        return count_holds(puzzle, condition, position);
    case CONDITION_DISTINCT:
        return distinct_holds(puzzle, condition, position);
    case CONDITION_AROUND:
        return around_holds(condition, position);
    case CONDITION_CHAIN:
        return chain_holds(puzzle, condition, position);
    }
    return false;
}

bool goal_holds(const Puzzle *puzzle, const Goal *goal, const Value *position) {
    for (uint32_t i = 0; i < goal->condition_count; i++)
        if (!condition_holds(puzzle, &goal->conditions[i], position))
            return false;
    return true;
}

bool puzzle_is_goal(const Puzzle *puzzle, const Value *position) {
    for (uint32_t i = 0; i < puzzle->goal_count; i++)
        if (goal_holds(puzzle, &puzzle->goals[i], position))
            return true;
    return false;
}

Puzzle *puzzle_with_goal(Arena *arena, const Puzzle *puzzle, const Value *position) {
    uint32_t count = puzzle->cell_count;
    Puzzle *copy = arena_copy(arena, puzzle, 1, sizeof *puzzle);
    Goal *goal = ARENA_NEW(arena, Goal, 1);
    Condition *condition = ARENA_NEW(arena, Condition, 1);
    Cell *cells = ARENA_NEW(arena, Cell, count);
    ValueSet *sets = ARENA_NEW(arena, ValueSet, count);
    uint64_t *singles = ARENA_NEW(arena, uint64_t, (size_t)count * puzzle->set_words);
    if (arena->failed)
        return NULL;
    for (Cell cell = 0; cell < count; cell++) {
        uint64_t *single = singles + (size_t)cell * puzzle->set_words;
        bitset_add(single, position[cell]);
        cells[cell] = cell;
        sets[cell] = single;
    }
    *condition = (Condition){.kind = CONDITION_ALL,
                             .cell_count = count,
                             .set_count = count,
                             .cells = cells,
                             .sets = sets};
    *goal = (Goal){1, condition};
    copy->goal_count = 1;
    copy->goals = goal;
    return copy;
}
