/* Setting up a chess position and looking at it, beside the laws of model/chess.h. */
#ifndef LF_MODEL_CHESS_BOARD_H
#define LF_MODEL_CHESS_BOARD_H

#include "model/chess.h"

Value chess_value_at(const ChessPosition *position, Square square);
/* Replaces whatever stands on the square. */
void chess_put(ChessPosition *position, Square square, Value value);
/* The men that attack the side's king. */
uint64_t chess_checkers(const ChessPosition *position, Side side);
/* Forgets the en passant square unless a pawn may legally take there. */
void chess_settle_en_passant(ChessPosition *position);

#endif
