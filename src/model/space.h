/* The one interface for a moving puzzle: a state, its successors at cost 0 or 1, and a goal test.
 * Whatever implements it gets the plain search, the layered search and replay. */
#ifndef LF_MODEL_SPACE_H
#define LF_MODEL_SPACE_H

#include "model/puzzle.h"

typedef struct Move {
    uint32_t id; /* for ground rules, the index of the action */
    Cell from, to;
    uint32_t direction;
} Move;

/* A state is `width` values: the position, then whatever else the laws must remember. */
typedef struct Space Space;
struct Space {
    const Puzzle *puzzle;
    uint32_t width;
    uint32_t max_moves;
    const Value *start;
    bool is_plain_rules; /* it is the puzzle's actions and no more, so engines may look inside */
    /* Lists the legal moves, in a fixed order: all of them, or those that leave the cell `from`. */
    uint32_t (*list_moves)(const Space *space, const Value *state, Cell from, Move *moves);
    /* Writes the whole of `next`, which is another array than `state`. */
    void (*apply)(const Space *space, const Value *state, Move move, Value *next);
    bool (*is_goal)(const Space *space, const Value *state);
    const void *laws; /* the implementation's own data */
};

/* The cost of `move` after `last`, which is NULL at the start. */
static inline unsigned move_cost(lf_metric metric, const Move *last, Move move) {
    if (metric == LF_METRIC_MOVES || !last || move.from != last->to)
        return 1;
    return metric == LF_METRIC_RUNS && move.direction != last->direction;
}

/* The space of a puzzle's ground rules, in which at least `rest` pieces never move. Where `rest` is
 * not 0, the state also remembers which pieces have not moved yet. NULL when memory is out. */
const Space *space_of_rules(Arena *arena, const Puzzle *puzzle, uint32_t rest);

/* In such a space with `rest`: whether the piece that began on the cell has not been disturbed. */
bool space_piece_rests(const Space *space, const Value *state, Cell cell);

/* The move that uses a ground rule. */
static inline Move move_of_action(const Puzzle *puzzle, uint32_t id) {
    const Action *action = &puzzle->actions[id];
    return (Move){id, action->from, action->to, action->direction};
}

#endif
