/* The search behind direct problems: can one side force an end against every defence? */
#ifndef LF_MATE_FORCE_H
#define LF_MATE_FORCE_H

#include "mate/finish.h"
#include "mate/memo.h"

enum { MAX_FORCING_MOVES = (MAX_SEARCH_PLIES + 1) / 2 };

/* One thread's search. Once it has stopped, it finds no way to force anything. */
typedef struct Forcer {
    _Alignas(64) ChessPace pace;
    ChessMemo *memo;
    ChessEnd end;
    ChessFinisher finish;
    bool prunes;
    /* The moves that last worked, by how many the attacker had left. */
    ChessMove attacks[MAX_FORCING_MOVES + 1], defences[MAX_FORCING_MOVES + 1];
} Forcer;

/* The memo's values are one word wide. */
void forcer_init(Forcer *forcer, ChessMemo *memo, ChessEnd end);
/* The fewest moves in which the side to move can force the end; 0 if that is more than `moves`. */
uint32_t forcer_fewest(Forcer *forcer, const ChessPosition *board, uint32_t moves);
/* Whether the side to move has come to the end, or must in at most `moves` of the other's. */
bool forcer_dooms(Forcer *forcer, const ChessPosition *board, uint32_t moves);

#endif
