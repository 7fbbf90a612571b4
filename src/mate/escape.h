/* Moves that are seen to lead to no mate in time, because the king will have more flights than one
 * man can close. Each function keeps the other moves in order, and returns how many they are. */
#ifndef LF_MATE_ESCAPE_H
#define LF_MATE_ESCAPE_H

#include "mate/board.h"

/* Drops attacks after which the king has a step that rules out mate on the next move. */
uint32_t chess_sift_attacks(const ChessPosition *board, ChessMove *moves, uint32_t count);
/* Drops moves after which the other side cannot mate at once. */
uint32_t chess_sift_replies(const ChessPosition *board, ChessMove *moves, uint32_t count);

/* Where no more replies than this are left, trying them is quicker than asking a memo. */
enum { FEW_REPLIES = 3 };

#endif
