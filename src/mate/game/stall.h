/* How soon a side could run out of moves. */
#ifndef LF_MATE_GAME_STALL_H
#define LF_MATE_GAME_STALL_H

#include "mate/board.h"

/* False only if `side` cannot be stalemated after so many moves of its own and of the enemy's. */
bool stall_is_possible(const ChessPosition *board, unsigned side, int own_moves, int enemy_moves);

#endif
