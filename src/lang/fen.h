/* Forsyth-Edwards Notation. */
#ifndef LF_LANG_FEN_H
#define LF_LANG_FEN_H

#include "model/chess.h"

/* NULL when memory is out. */
const char *write_fen(Arena *arena, const ChessPosition *position);

#endif
