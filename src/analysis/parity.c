#include "analysis/parity.h"

#include <string.h>

struct Parity {
    const Puzzle *puzzle;
    Cell *origin;   /* by value: where it starts, or NO_CELL if it never moves */
    bool *still;    /* by cell */
    Cell *leader;   /* a union-find forest over the cells */
    bool *opposite; /* whether a cell's colour differs from its leader's */
    uint32_t *permutation;
    bool only_swaps; /* every move exchanges the hole with one piece */
};

/* Sorts the permutation, by the fewest swaps. */
static uint32_t swaps_to_sort(uint32_t *permutation, uint32_t length) {
    uint32_t swaps = 0;
    for (uint32_t i = 0; i < length; i++) {
        while (permutation[i] != i) {
            uint32_t other = permutation[i];
            permutation[i] = permutation[other];
            permutation[other] = other;
            swaps++;
        }
    }
    return swaps;
}

static Cell root_of(Parity *parity, Cell cell, bool *colour) {
    *colour = false;
    for (; parity->leader[cell] != cell; cell = parity->leader[cell]) {
        Cell leader = parity->leader[cell];
        parity->opposite[cell] ^= parity->opposite[leader];
        parity->leader[cell] = parity->leader[leader];
        *colour ^= parity->opposite[cell];
    }
    return cell;
}

static bool constrain_colours(Parity *parity, Cell a, Cell b, bool differ) {
    bool a_colour = false;
    bool b_colour = false;
    Cell a_root = root_of(parity, a, &a_colour);
    Cell b_root = root_of(parity, b, &b_colour);
    if (a_root == b_root)
        return (a_colour != b_colour) == differ;
    parity->leader[b_root] = a_root;
    parity->opposite[b_root] = (a_colour != b_colour) != differ;
    return true;
}

/* The disturbed slot that is known to hold `value` beforehand, or NO_SOURCE. */
static uint32_t slot_holding(const Puzzle *puzzle, const Action *action, Value value) {
    for (uint32_t i = 0; i < action->rewrite->length; i++) {
        Value only = EMPTY;
        if (action_disturbs(action, i) &&
            set_is_single(puzzle, action->rewrite->slots[i].accepts, &only) && only == value)
            return i;
    }
    return NO_SOURCE;
}

/* False unless the action permutes its cells in a way that the colouring can follow. */
static bool admit_action(Parity *parity, const Action *action) {
    const Rewrite *rewrite = action->rewrite;
    uint32_t hole = slot_holding(parity->puzzle, action, EMPTY);
    Cell hole_before = hole == NO_SOURCE ? 0 : action->cells[hole];
    Cell hole_after = hole_before;
    uint32_t disturbed = 0;
    for (uint32_t i = 0; i < rewrite->length; i++) {
        const Slot *slot = &rewrite->slots[i];
        uint32_t source = slot->source != NO_SOURCE
                              ? slot->source
                              : slot_holding(parity->puzzle, action, slot->result);
        if (source == NO_SOURCE || (source != i && i != hole && bitset_has(slot->accepts, EMPTY)))
            return false;
        for (uint32_t j = 0; j < i; j++)
            if (parity->permutation[j] == source)
                return false;
        parity->permutation[i] = source;
        disturbed += source != i;
        if (source == hole)
            hole_after = action->cells[i];
    }
    parity->only_swaps &= disturbed == 2 && hole != NO_SOURCE;
    return constrain_colours(parity, hole_before, hole_after,
                             swaps_to_sort(parity->permutation, rewrite->length) % 2);
}

Parity *parity_find(Arena *arena, const Puzzle *puzzle, const Facts *facts) {
    Parity found = {.puzzle = puzzle,
                    .origin = ARENA_NEW(arena, Cell, puzzle->value_count),
                    .still = ARENA_NEW(arena, bool, puzzle->cell_count),
                    .leader = ARENA_NEW(arena, Cell, puzzle->cell_count),
                    .opposite = ARENA_NEW(arena, bool, puzzle->cell_count),
                    .permutation = ARENA_NEW(arena, uint32_t, puzzle->cell_count),
                    .only_swaps = true};
    if (arena->failed)
        return NULL;
    memset(found.origin, 0xff, puzzle->value_count * sizeof *found.origin);
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        found.leader[cell] = cell;
        found.still[cell] = facts_cell_is_still(facts, cell);
        if (found.still[cell])
            continue;
        if (found.origin[puzzle->start[cell]] != NO_CELL)
            return NULL;
        found.origin[puzzle->start[cell]] = cell;
    }
    for (uint32_t id = 0; id < puzzle->action_count; id++)
        if (facts_allow_action(facts, &puzzle->actions[id]) &&
            !admit_action(&found, &puzzle->actions[id]))
            return NULL;
    return arena_copy(arena, &found, 1, sizeof found);
}

static bool hole_changes_colour(Parity *parity, const Value *position) {
    bool before = false;
    bool after = false;
    for (Cell cell = 0; cell < parity->puzzle->cell_count; cell++) {
        if (position[cell] == EMPTY && !parity->still[cell]) {
            root_of(parity, parity->origin[EMPTY], &before);
            root_of(parity, cell, &after);
        }
    }
    return before != after;
}

ParityView parity_view(Parity *parity, const Value *position) {
    uint32_t cells = parity->puzzle->cell_count;
    for (Cell cell = 0; cell < cells; cell++)
        parity->permutation[cell] = parity->still[cell] ? cell : parity->origin[position[cell]];
    return (ParityView){.has_hole = parity->origin[EMPTY] != NO_CELL,
                        .only_swaps = parity->only_swaps,
                        .hole_changes_colour = hole_changes_colour(parity, position),
                        .swaps = swaps_to_sort(parity->permutation, cells)};
}

bool parity_allows(Parity *parity, const Value *position) {
    ParityView view = parity_view(parity, position);
    return view.swaps % 2 == view.hole_changes_colour;
}

Argument parity_argument(Parity *parity, Arena *arena) {
    Cell *cells = ARENA_NEW(arena, Cell, parity->puzzle->cell_count);
    bool *colours = ARENA_NEW(arena, bool, parity->puzzle->cell_count);
    Argument argument = {.kind = ARGUMENT_PARITY, .cells = cells, .colours = colours};
    for (Cell cell = 0; !arena->failed && cell < parity->puzzle->cell_count; cell++) {
        if (!parity->still[cell]) {
            root_of(parity, cell, &colours[argument.cell_count]);
            cells[argument.cell_count++] = cell;
        }
    }
    return argument;
}
