/* Playing moves one at a time on the plain rules, while following the pieces' names. */
#ifndef LF_MODEL_REPLAY_H
#define LF_MODEL_REPLAY_H

#include "model/space.h"

typedef struct Game {
    const Puzzle *puzzle;
    const Space *space;
    Value *state;       /* begins with the position */
    const char **names; /* of what each cell holds, which tells interchangeable blocks apart */
    uint32_t length;    /* in the puzzle's metric */
    uint32_t resting;   /* pieces that have not been disturbed */

    bool *rests;     /* for each cell */
    Move *last_ways; /* what the last move may have been: see game_play */
    uint32_t last_way_count;
    Move *spare_moves;
    Value *spare_states[2];
    const char **spare_names;
} Game;

/* Sets up the start. Under `rest most` no piece is bound to rest. False when memory is out. */
bool game_begin(Game *game, Arena *arena, const Puzzle *puzzle);

/* Lists the legal moves that leave `from`, or all for NO_CELL, in room for space->max_moves. */
uint32_t game_list_moves(const Game *game, Cell from, Move *moves);
/* Whether two legal moves leave the game in the same state. */
bool game_same_result(const Game *game, Move a, Move b);
/* The piece that a legal move shifts or, where its first cell is empty, the one that it places. */
const char *game_piece(const Game *game, Move move);

/* Plays one legal move, and returns whether it added to the length. `ways` are moves with the same
 * result; which was meant is left open, so that the count is the least that any reading gives. */
bool game_play(Game *game, const Move *ways, uint32_t way_count);
bool game_is_won(const Game *game);

/* Why no legal move goes from `from` to `to` by the rule of that name (NULL: by any rule), as a
 * clause in lower case. NULL when memory is out. */
const char *why_no_move(Arena *arena, const Game *game, const char *rule, Cell from, Cell to);
/* The same, if one of Taboos.bare fits but leads to a forbidden position; otherwise NULL. */
const char *why_forbidden(Arena *arena, const Game *game, const Action *bare);
/* The same, for a piece that has no legal move. */
const char *why_piece_is_stuck(Arena *arena, const Game *game, const char *piece);

static inline const char *move_rule(const Puzzle *puzzle, Move move) {
    return puzzle->actions[move.id].rewrite->name;
}

/* Which of the action's slots lies on `cell`, which is one of its cells. */
static inline uint32_t slot_on(const Action *action, Cell cell) {
    uint32_t slot = 0;
    while (action->cells[slot] != cell)
        slot++;
    return slot;
}

#endif
