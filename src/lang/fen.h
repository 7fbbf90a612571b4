/* Forsyth-Edwards Notation. */
#ifndef LF_LANG_FEN_H
#define LF_LANG_FEN_H

#include "base/text.h"
#include "model/chess.h"

/* By value. The last stands for a square that may hold anything. */
#define FEN_LETTERS ".PNBRQKpnbrqk?"
enum { FEN_ANYTHING = CHESS_VALUES };
/* By the number of the right's bit. */
#define FEN_CASTLING "KQkq"

/* NULL when memory is out. */
const char *write_fen(Arena *arena, const ChessPosition *position);
/* The first field, from a value for each square. */
void fen_add_placement(Text *text, const Value *values);

#endif
