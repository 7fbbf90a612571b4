/* Ground rules as a Space. */
#include "model/space.h"

#include "model/goal.h"

#include <string.h>

/* After the position come flags, one for each cell: its first piece has not been disturbed. */
enum { FLAGS_PER_VALUE = 16 };

typedef struct {
    uint32_t rest;
    /* The actions that leave cell c are by_origin[first_action[c] .. first_action[c + 1]). */
    uint32_t *first_action, *by_origin;
} RuleLaws;

static Value flag_of(Cell cell) {
    return (Value)(1U << cell % FLAGS_PER_VALUE);
}

bool space_piece_rests(const Space *space, const Value *state, Cell cell) {
    return state[space->puzzle->cell_count + cell / FLAGS_PER_VALUE] & flag_of(cell);
}

static uint32_t count_resting(const Space *space, const Value *state) {
    uint32_t count = 0;
    for (uint32_t i = space->puzzle->cell_count; i < space->width; i++)
        count += count_bits(state[i]);
    return count;
}

static uint32_t count_woken(const Space *space, const Value *state, const Action *action) {
    const Value *flags = state + space->puzzle->cell_count;
    uint32_t count = 0;
    for (uint32_t i = 0; i < action->rewrite->length; i++) {
        Cell cell = action->cells[i];
        count += action_disturbs(action, i) && (flags[cell / FLAGS_PER_VALUE] & flag_of(cell));
    }
    return count;
}

static uint32_t list_rule_moves(const Space *space, const Value *state, Cell from, Move *moves) {
    const RuleLaws *laws = space->laws;
    const Puzzle *puzzle = space->puzzle;
    uint32_t first = from == NO_CELL ? 0 : laws->first_action[from];
    uint32_t end = from == NO_CELL ? puzzle->action_count : laws->first_action[from + 1];
    uint32_t resting = count_resting(space, state);
    uint32_t count = 0;
    for (uint32_t i = first; i < end; i++) {
        const Action *action = &puzzle->actions[laws->by_origin[i]];
        if (action_applies(action, state) &&
            (laws->rest == 0 || resting - count_woken(space, state, action) >= laws->rest))
            moves[count++] = move_of_action(puzzle, laws->by_origin[i]);
    }
    return count;
}

static void apply_rule_move(const Space *space, const Value *state, Move move, Value *next) {
    const Action *action = &space->puzzle->actions[move.id];
    memcpy(next, state, space->width * sizeof *state);
    action_apply(action, state, next);
    if (space->width == space->puzzle->cell_count)
        return;
    Value *flags = next + space->puzzle->cell_count;
    for (uint32_t i = 0; i < action->rewrite->length; i++)
        if (action_disturbs(action, i))
            flags[action->cells[i] / FLAGS_PER_VALUE] &= (Value)~flag_of(action->cells[i]);
}

static bool is_rule_goal(const Space *space, const Value *state) {
    const RuleLaws *laws = space->laws;
    return puzzle_is_goal(space->puzzle, state) && count_resting(space, state) >= laws->rest;
}

static void index_by_origin(const Puzzle *puzzle, RuleLaws *laws) {
    for (uint32_t id = 0; id < puzzle->action_count; id++)
        laws->first_action[puzzle->actions[id].from]++;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        laws->first_action[cell + 1] += laws->first_action[cell];
    for (uint32_t id = puzzle->action_count; id-- > 0;)
        laws->by_origin[--laws->first_action[puzzle->actions[id].from]] = id;
}

const Space *space_of_rules(Arena *arena, const Puzzle *puzzle, uint32_t rest) {
    uint32_t cells = puzzle->cell_count;
    uint32_t width = cells + (rest > 0 ? (cells + FLAGS_PER_VALUE - 1) / FLAGS_PER_VALUE : 0);
    Space *space = ARENA_NEW(arena, Space, 1);
    RuleLaws *laws = ARENA_NEW(arena, RuleLaws, 1);
    Value *start = ARENA_NEW(arena, Value, width);
    uint32_t *first_action = ARENA_NEW(arena, uint32_t, cells + 1);
    uint32_t *by_origin = ARENA_NEW(arena, uint32_t, puzzle->action_count);
    if (!space || !laws || !start || !first_action || !by_origin)
        return NULL;
    *laws = (RuleLaws){rest, first_action, by_origin};
    index_by_origin(puzzle, laws);
    for (Cell cell = 0; cell < cells; cell++) {
        start[cell] = puzzle->start[cell];
        if (rest > 0 && value_is_piece(puzzle, start[cell]))
            start[cells + cell / FLAGS_PER_VALUE] |= flag_of(cell);
    }
    *space = (Space){.puzzle = puzzle,
                     .width = width,
                     .max_moves = puzzle->action_count,
                     .start = start,
                     .is_plain_rules = rest == 0,
                     .list_moves = list_rule_moves,
                     .apply = apply_rule_move,
                     .is_goal = is_rule_goal,
                     .laws = laws};
    return space;
}
