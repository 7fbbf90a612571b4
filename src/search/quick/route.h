/* A list of legal moves from some position. */
#ifndef LF_SEARCH_QUICK_ROUTE_H
#define LF_SEARCH_QUICK_ROUTE_H

#include "model/space.h"

/* All-zero is no route at all, which differs from one of no moves. It lives in an arena. */
typedef struct Route {
    bool found;
    uint32_t count;
    Move *moves;
    size_t capacity;
} Route;

/* False when memory is out. */
bool route_append(Route *route, Arena *arena, const Move *moves, uint32_t count);
/* In the puzzle's metric. */
uint32_t route_length(const Route *route, const Puzzle *puzzle);
/* Turns a route under the reversed rules into the same one under those of `puzzle`. */
void route_turn_round(Route *route, const Puzzle *puzzle);
/* Plays the moves on `position`. `spare` is room for another. */
void play_moves(const Puzzle *puzzle, const Move *moves, uint32_t count, Value *position,
                Value *spare);

#endif
