/* Chess moves and games as text, both ways. Whatever returns a string gives NULL when memory is
 * out. */
#ifndef LF_LANG_CHESS_NOTATION_H
#define LF_LANG_CHESS_NOTATION_H

#include "base/text.h"
#include "lang/parse.h"
#include "model/chess.h"

/* A game, played as far as it is legal. All-zero means that memory ran out. */
typedef struct GameRead {
    /* LF_SOLVED if every move is legal, whatever the goal; LF_ERROR if the text cannot be read or
     * a move is ambiguous; otherwise LF_ILLEGAL. */
    lf_status status;
    Diagnostic error;         /* with LF_ERROR; the place is within the text */
    const char *reason;       /* with LF_ILLEGAL, plain sentences */
    const char *illegal_move; /* as it was written */
    ChessLine line;           /* the legal moves */
    ChessPosition end;        /* after them */
} GameRead;

/* Reads algebraic notation, PGN, or English descriptive notation. */
GameRead read_game(Arena *arena, const ChessPosition *start, const char *text);

/* A legal move in standard algebraic notation, with + or #. */
const char *write_san(Arena *arena, const ChessPosition *position, ChessMove move);
/* "1. e4 e5 2. Nf3", or "1... e5", on one line that is not ended. */
void add_numbered_moves(Text *text, const ChessPosition *start, ChessLine line);
/* A whole game in PGN's export format. Beside `keys`, which may be NULL, `line` is ignored and the
 * variations are written. */
void add_pgn(Text *text, const Puzzle *puzzle, ChessLine line, const Variation *keys,
             uint32_t key_count);

#endif
