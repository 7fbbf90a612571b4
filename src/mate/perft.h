/* Counting the games of each length from a position. */
#ifndef LF_MATE_PERFT_H
#define LF_MATE_PERFT_H

#include "mate/task.h"

/* depths[d] is the number of games of d half-moves, for d up to `plies`. */
Answer perft(const ChessTask *task, uint32_t plies);

#endif
