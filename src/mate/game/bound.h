/* Lower bounds on the length of a game from a position to any of the targets. They hold for the
 * positions that can follow the start. */
#ifndef LF_MATE_GAME_BOUND_H
#define LF_MATE_GAME_BOUND_H

#include "mate/game/effort.h"
#include "mate/game/siege.h"

typedef struct GameBounds {
    Budget *budget;
    ChessPosition start;
    uint32_t count;
    struct TargetBounds *targets;
} GameBounds;

typedef struct Outlook {
    int plies; /* no shorter game will do, of those asked about; GAME_NEVER if none will */
    int work;  /* a guess, for trying the likeliest move first */
} Outlook;

/* False when memory is out. The bounds must be freed either way. */
bool game_bounds_init(GameBounds *bounds, Budget *budget, const Chess *chess);
/* Spends time and memory on bounds that repay it only in a long search. */
void game_bounds_strengthen(GameBounds *bounds);
void game_bounds_free(GameBounds *bounds);

/* Of the games with `at_least` half-moves or more. */
Outlook game_outlook(GameBounds *bounds, const ChessPosition *board, int at_least);
/* A slower and sharper test of the games of exactly `plies`: each man who must be taken has to meet
 * an enemy who can spare the moves. False only if there is no such game. */
bool game_may_last(GameBounds *bounds, const ChessPosition *board, int plies);

#endif
