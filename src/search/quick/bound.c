#include "search/quick/bound.h"

static uint32_t divide_up(uint32_t total, uint32_t share) {
    return share == 0 ? 0 : (total + share - 1) / share;
}

/* Each piece must reach some home, each cell that needs one must be reached, and on a slope the
 * pieces must lose exactly the height between the start and the goal. */
static uint32_t steps_owed(const Aim *aim, Value value, const uint16_t *home) {
    const Kind *kind = terrain_kind(aim->terrain, value);
    uint32_t cells = aim->terrain->puzzle->cell_count;
    uint32_t leaving = 0;
    uint32_t arriving = 0;
    int32_t drop = 0;
    for (Cell cell = 0; cell < cells; cell++) {
        int32_t height = kind->heights ? kind->heights[cell] : 0;
        if (aim->start[cell] == value) {
            leaving += home[cell] == NO_WAY ? 0 : home[cell];
            drop += height;
        }
        if (!aim_needs(aim, cell, value))
            continue;
        uint16_t nearest = NO_WAY;
        for (Cell from = 0; from < cells; from++)
            if (aim->start[from] == value)
                nearest = MIN(nearest, steps_to(aim->terrain, value, cell)[from]);
        arriving += nearest == NO_WAY ? 0 : nearest;
        drop -= height;
    }
    uint32_t falling =
        drop > 0 && aim_places_all(aim, value) ? divide_up((uint32_t)drop, kind->steepest) : 0;
    return MAX(MAX(leaving, arriving), falling);
}

/* The most members of `set` that one move disturbs. `only_movers` says whether that is always the
 * piece on its `from`, and leaves it on its `to`. */
static uint32_t most_disturbed(const Terrain *terrain, ValueSet set, bool *only_movers) {
    const Puzzle *puzzle = terrain->puzzle;
    uint32_t most = 0;
    *only_movers = true;
    for (uint32_t id = 0; id < puzzle->action_count; id++) {
        const Action *action = &puzzle->actions[id];
        const Slot *slots = action->rewrite->slots;
        uint32_t count = 0;
        for (uint32_t i = 0; terrain->usable[id] && i < action->rewrite->length; i++) {
            if (!action_disturbs(action, i))
                continue;
            bool leaves = bitsets_meet(slots[i].accepts, set, puzzle->set_words);
            bool arrives =
                slots[i].source == NO_SOURCE
                    ? bitset_has(set, slots[i].result)
                    : bitsets_meet(slots[slots[i].source].accepts, set, puzzle->set_words);
            count += leaves;
            *only_movers &= (!leaves || action->cells[i] == action->from) &&
                            (!arrives || action->cells[i] == action->to);
        }
        most = MAX(most, count);
    }
    return most;
}

static uint32_t bound_by_distance(const Aim *aim, uint64_t *travellers, uint16_t *home) {
    const Puzzle *puzzle = aim->terrain->puzzle;
    uint32_t steps = 0;
    uint32_t strays = 0;
    for (Value value = 0; value < puzzle->value_count; value++) {
        if (!value_is_piece(puzzle, value) || aim->supply[value] == 0 ||
            !terrain_kind(aim->terrain, value)->conserved)
            continue;
        bitset_add(travellers, value);
        aim_steps_home(aim, value, home);
        steps += steps_owed(aim, value, home);
        for (Cell cell = 0; cell < puzzle->cell_count; cell++)
            strays += aim->start[cell] == value && home[cell] > 0;
    }
    bool only_movers = false;
    uint32_t at_once = most_disturbed(aim->terrain, travellers, &only_movers);
    if (puzzle->metric == LF_METRIC_MOVES)
        return divide_up(steps, at_once);
    /* Where other pieces move too, a play could pass from one piece to another. */
    for (Value value = 0; value < puzzle->value_count; value++)
        only_movers &= terrain_kind(aim->terrain, value)->conserved;
    return only_movers ? strays : 0;
}

/* The moves that it takes to bring the members of `set` down to `most`. */
static uint32_t bound_by_captures(const Aim *aim, ValueSet set, uint32_t most) {
    const Puzzle *puzzle = aim->terrain->puzzle;
    uint32_t count = 0;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        count += bitset_has(set, aim->start[cell]);
    int greatest_loss = 0;
    for (uint32_t id = 0; id < puzzle->action_count && count > most; id++) {
        const Rewrite *rewrite = puzzle->actions[id].rewrite;
        int loss = 0;
        for (uint32_t i = 0; i < rewrite->length; i++) {
            const Slot *slot = &rewrite->slots[i];
            loss += bitsets_meet(slot->accepts, set, puzzle->set_words);
            loss -= slot->source == NO_SOURCE ? bitset_has(set, slot->result)
                                              : bitsets_meet(rewrite->slots[slot->source].accepts,
                                                             set, puzzle->set_words);
        }
        greatest_loss = MAX(greatest_loss, loss);
    }
    return count > most ? divide_up(count - most, (uint32_t)greatest_loss) : 0;
}

uint32_t bound_of_aim(const Aim *aim, Arena *arena) {
    const Terrain *terrain = aim->terrain;
    const Puzzle *puzzle = terrain->puzzle;
    uint64_t *travellers = ARENA_NEW(arena, uint64_t, puzzle->set_words);
    uint16_t *home = ARENA_NEW(arena, uint16_t, puzzle->cell_count);
    if (arena->failed)
        return 0;
    uint32_t bound = bound_by_distance(aim, travellers, home);
    if (puzzle->metric != LF_METRIC_MOVES)
        return bound;
    for (Value value = 0; value < puzzle->value_count; value++) {
        if (terrain_kind(terrain, value)->conserved)
            continue;
        uint32_t room = 0;
        for (Cell cell = 0; cell < puzzle->cell_count; cell++)
            room += aim_allows(aim, cell, value);
        uint32_t captures =
            bound_by_captures(aim, terrain->singles + (size_t)value * puzzle->set_words, room);
        bound = MAX(bound, captures);
    }
    for (uint32_t i = 0; i < aim->goal->condition_count; i++) {
        const Condition *count = &aim->goal->conditions[i];
        uint32_t captures = count->kind == CONDITION_COUNT
                                ? bound_by_captures(aim, count->sets[0], count->most)
                                : 0;
        bound = MAX(bound, captures);
    }
    return bound;
}
