/* A list of legal moves from some position. */
#ifndef LF_SEARCH_QUICK_TRAIL_H
#define LF_SEARCH_QUICK_TRAIL_H

#include "model/space.h"

/* All-zero is no trail at all, which differs from one of no moves. It lives in an arena. */
typedef struct Trail {
    bool found;
    uint32_t count;
    Move *moves;
    size_t capacity;
} Trail;

/* False when memory is out. */
bool trail_append(Trail *trail, Arena *arena, const Move *moves, uint32_t count);
/* In the puzzle's metric. */
uint32_t trail_length(const Trail *trail, const Puzzle *puzzle);
/* Turns a trail under the reversed rules into the same one under those of `puzzle`. */
void trail_turn_round(Trail *trail, const Puzzle *puzzle);
/* Plays the moves on `position`. `spare` is room for another. */
void play_moves(const Puzzle *puzzle, const Move *moves, uint32_t count, Value *position,
                Value *spare);

#endif
