#include "search/quick/aim.h"

#include <string.h>

bool aim_take(Aim *aim, Arena *arena, const Terrain *terrain, const Value *start,
              const Goal *goal) {
    const Puzzle *puzzle = terrain->puzzle;
    size_t words = puzzle->set_words;
    uint64_t *allowed = ARENA_NEW(arena, uint64_t, puzzle->cell_count * words);
    uint32_t *supply = ARENA_NEW(arena, uint32_t, puzzle->value_count);
    uint32_t *need = ARENA_NEW(arena, uint32_t, puzzle->value_count);
    if (!goal || arena->failed)
        return false;
    *aim = (Aim){terrain, start, goal, allowed, supply, need};
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        for (uint32_t w = 0; w < words; w++)
            allowed[cell * words + w] = bits_below(puzzle->value_count - w * 64);
    for (uint32_t c = 0; c < goal->condition_count; c++) {
        const Condition *condition = &goal->conditions[c];
        for (uint32_t i = 0; condition->kind == CONDITION_ALL && i < condition->cell_count; i++)
            for (size_t w = 0; w < words; w++)
                allowed[condition->cells[i] * words + w] &= condition->sets[i][w];
    }
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        Value only = EMPTY;
        supply[start[cell]]++;
        if (set_is_single(puzzle, aim_allowed(aim, cell), &only))
            need[only]++;
    }
    return true;
}

const Goal *goal_of_position(Arena *arena, const Terrain *terrain, const Value *position) {
    uint32_t count = terrain->puzzle->cell_count;
    Goal *goal = ARENA_NEW(arena, Goal, 1);
    Condition *condition = ARENA_NEW(arena, Condition, 1);
    Cell *cells = ARENA_NEW(arena, Cell, count);
    ValueSet *sets = ARENA_NEW(arena, ValueSet, count);
    if (arena->failed)
        return NULL;
    for (Cell cell = 0; cell < count; cell++) {
        cells[cell] = cell;
        sets[cell] = terrain->singles + (size_t)position[cell] * terrain->puzzle->set_words;
    }
    *condition = (Condition){.kind = CONDITION_ALL,
                             .cell_count = count,
                             .set_count = count,
                             .cells = cells,
                             .sets = sets};
    *goal = (Goal){1, condition};
    return goal;
}

bool aim_needs(const Aim *aim, Cell cell, Value value) {
    return aim_allows(aim, cell, value) &&
           bitset_count(aim_allowed(aim, cell), aim->terrain->puzzle->set_words) == 1;
}

bool aim_places_all(const Aim *aim, Value value) {
    return terrain_kind(aim->terrain, value)->conserved && aim->need[value] == aim->supply[value];
}

void aim_steps_home(const Aim *aim, Value value, uint16_t *steps) {
    uint32_t cells = aim->terrain->puzzle->cell_count;
    bool placed = aim_places_all(aim, value);
    memset(steps, UINT8_MAX, cells * sizeof *steps);
    for (Cell home = 0; home < cells; home++) {
        if (!(placed ? aim_needs(aim, home, value) : aim_allows(aim, home, value)))
            continue;
        const uint16_t *to_home = steps_to(aim->terrain, value, home);
        for (Cell cell = 0; cell < cells; cell++)
            steps[cell] = MIN(steps[cell], to_home[cell]);
    }
}
