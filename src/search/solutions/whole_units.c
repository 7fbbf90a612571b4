#include "search/solutions/whole_units.h"

#include <string.h>

/* It follows the inner state. */
typedef struct {
    Cell to;
    uint32_t direction;
} LastMove;

static uint32_t list_whole_moves(const Space *space, const Value *state, Cell from, Move *moves) {
    const Space *inner = space->laws;
    uint32_t count = inner->list_moves(inner, state, from, moves);
    if (from != NO_CELL)
        return count;
    LastMove last;
    memcpy(&last, state + inner->width, sizeof last);
    Move before = {.to = last.to, .direction = last.direction};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (move_cost(space->puzzle->metric, last.to == NO_CELL ? NULL : &before, moves[i]) > 0)
            moves[kept++] = moves[i];
    return kept;
}

static void apply_whole_move(const Space *space, const Value *state, Move move, Value *next) {
    const Space *inner = space->laws;
    inner->apply(inner, state, move, next);
    LastMove last = {move.to, space->puzzle->metric == LF_METRIC_PLAYS ? 0 : move.direction};
    memcpy(next + inner->width, &last, sizeof last);
}

static bool is_whole_goal(const Space *space, const Value *state) {
    const Space *inner = space->laws;
    return inner->is_goal(inner, state);
}

const Space *space_of_whole_units(Arena *arena, const Space *inner) {
    if (inner->puzzle->metric == LF_METRIC_MOVES)
        return inner;
    uint32_t width = inner->width + (uint32_t)(sizeof(LastMove) / sizeof(Value));
    Value *start = ARENA_NEW(arena, Value, width);
    if (!start)
        return NULL;
    memcpy(start, inner->start, inner->width * sizeof *start);
    memcpy(start + inner->width, &(LastMove){.to = NO_CELL}, sizeof(LastMove));
    Space space = {.puzzle = inner->puzzle,
                   .width = width,
                   .max_moves = inner->max_moves,
                   .start = start,
                   .list_moves = list_whole_moves,
                   .apply = apply_whole_move,
                   .is_goal = is_whole_goal,
                   .laws = inner};
    return arena_copy(arena, &space, 1, sizeof space);
}
