#include "search/quick/shortfall.h"

/* The steps that the nearest member of `set` needs to `to`; the number of cells if none can. */
static uint32_t nearest_member(const Terrain *terrain, const Value *position, ValueSet set,
                               Cell to) {
    uint32_t least = terrain->puzzle->cell_count;
    for (Cell cell = 0; cell < terrain->puzzle->cell_count; cell++)
        if (bitset_has(set, position[cell]))
            least = MIN(least, steps_to(terrain, position[cell], to)[cell]);
    return least;
}

static uint32_t any_shortfall(const Terrain *terrain, const Condition *any, const Value *position) {
    uint32_t least = terrain->puzzle->cell_count;
    for (uint32_t i = 0; i < any->cell_count; i++) {
        uint32_t steps = nearest_member(terrain, position, any->sets[i], any->cells[i]);
        least = MIN(least, steps);
    }
    return least;
}

static uint32_t count_shortfall(const Puzzle *puzzle, const Condition *condition,
                                const Value *position) {
    uint32_t count = 0;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        count += bitset_has(condition->sets[0], position[cell]);
    return count < condition->least ? condition->least - count
                                    : count - MIN(count, condition->most);
}

static uint32_t distinct_shortfall(const Puzzle *puzzle, const Condition *distinct,
                                   const Value *position) {
    uint32_t misses = 0;
    for (uint32_t i = 0; i < distinct->cell_count; i++) {
        Value head = puzzle->values[position[distinct->cells[i]]].head;
        bool missed = head == EMPTY;
        for (uint32_t j = 0; j < i && !missed; j++)
            missed = puzzle->values[position[distinct->cells[j]]].head == head;
        misses += missed;
    }
    return misses;
}

static uint32_t around_shortfall(const Condition *around, const Value *position) {
    uint32_t count = around->cell_count;
    uint32_t least = count;
    for (uint32_t turn = 0; turn < count; turn++) {
        uint32_t misses = 0;
        for (uint32_t i = 0; i < count && misses < least; i++)
            misses += !bitset_has(around->sets[i], position[around->cells[(i + turn) % count]]);
        least = MIN(least, misses);
    }
    return least;
}

static bool link_holds(const Puzzle *puzzle, const Condition *chain, uint32_t link,
                       const Value *position) {
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        if (!bitset_has(chain->sets[link], position[cell]))
            continue;
        for (uint32_t i = chain->first_step[cell]; i < chain->first_step[cell + 1]; i++)
            if (bitset_has(chain->sets[link + 1], position[chain->steps[i]]))
                return true;
    }
    return false;
}

uint32_t shortfall(const Terrain *terrain, const Condition *condition, const Value *position) {
    uint32_t misses = 0;
    switch (condition->kind) {
    case CONDITION_ANY:
        return any_shortfall(terrain, condition, position);
    case CONDITION_COUNT:
        return count_shortfall(terrain->puzzle, condition, position);
    case CONDITION_DISTINCT:
        return distinct_shortfall(terrain->puzzle, condition, position);
    case CONDITION_AROUND:
        return around_shortfall(condition, position);
    case CONDITION_CHAIN:
        for (uint32_t link = 0; link + 1 < condition->set_count; link++)
            misses += !link_holds(terrain->puzzle, condition, link, position);
        break;
    case CONDITION_ALL:
        for (uint32_t i = 0; i < condition->cell_count; i++)
            misses += !bitset_has(condition->sets[i], position[condition->cells[i]]);
        break;
    }
    return misses;
}
