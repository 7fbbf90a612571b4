/* Chess problems as data, with the plain laws. These are the referee; src/mate has fast ones.
 *
 * As is usual in problems, no game is drawn by repetition, by the fifty-move rule or for want of
 * men. A side may have no king, and is then never in check. */
#ifndef LF_MODEL_CHESS_H
#define LF_MODEL_CHESS_H

#include "model/puzzle.h"

/* a1 is 0, h1 is 7 and h8 is 63. The puzzle's cells are in reading order: see cell_of_square. */
typedef uint8_t Square;
enum { SQUARES = 64, NO_SQUARE = 64 };

typedef enum { WHITE, BLACK } Side;
typedef enum { PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, CHESS_KINDS } ChessKind;
/* Shifted left by 2 for Black. */
enum { CASTLES_SHORT = 1, CASTLES_LONG = 2 };

typedef struct ChessPosition {
    uint64_t sides[2], kinds[CHESS_KINDS];
    uint8_t to_move, castling;
    Square en_passant; /* the square passed over, only where a pawn may legally take there */
    uint16_t quiet_plies, move_number; /* FEN's two counters, which bear on nothing else */
} ChessPosition;

/* Castling is the king's move. */
typedef struct ChessMove {
    Square from, to;
    uint8_t promotion; /* a ChessKind; PAWN for none */
} ChessMove;
/* Enough for any placing of men, not only those that a game can reach. */
enum { MAX_CHESS_MOVES = 512 };

static inline Cell cell_of_square(Square square) {
    return square ^ 56U;
}

/* CHESS_KINDS for an empty square. */
ChessKind chess_kind_at(const ChessPosition *position, Square square);
/* The legal moves, in rising order of from, to and promotion. */
uint32_t chess_legal_moves(const ChessPosition *position, ChessMove *moves);
/* Those of them that go from one set of squares to another. */
uint32_t chess_moves_between(const ChessPosition *position, uint64_t starts, uint64_t ends,
                             ChessMove *moves);
ChessPosition chess_after(const ChessPosition *position, ChessMove move);
bool chess_in_check(const ChessPosition *position, Side side);

/* What a cell holds, as a Value: EMPTY, then White's six kinds, then Black's. */
enum { CHESS_VALUES = 1 + 2 * CHESS_KINDS };
static inline Value chess_value(Side side, ChessKind kind) {
    return (Value)(1 + side * CHESS_KINDS + kind);
}

typedef enum { END_ANY, END_MATE, END_STALEMATE } ChessEnd;
enum { EITHER_SIDE = 2 };

/* END_ANY while the side to move has a move. */
static inline ChessEnd chess_ending(const ChessPosition *position) {
    ChessMove moves[MAX_CHESS_MOVES];
    if (chess_legal_moves(position, moves) > 0)
        return END_ANY;
    return chess_in_check(position, (Side)position->to_move) ? END_MATE : END_STALEMATE;
}

/* Between `least` and `most` men have a value in `values`, which has a bit for each. */
typedef struct MenCount {
    uint16_t values;
    uint8_t least, most;
} MenCount;

/* What the last position of a game must be like. */
typedef struct ChessTarget {
    uint16_t accepts[SQUARES]; /* a bit for each value that the square may hold */
    uint32_t count_count;
    const MenCount *counts;
    uint8_t to_move;  /* a Side, or EITHER_SIDE */
    ChessEnd end;     /* of the side to move */
    uint32_t mate_in; /* where not 0, the side to move can force mate in at most so many moves */
} ChessTarget;

typedef enum {
    PLAY_NONE,   /* no goal: the position is only for replay, perft and drawing */
    PLAY_DIRECT, /* the side to move forces `end` on the other within `plies`, which is odd */
    PLAY_HELP,   /* both work towards `end` in exactly `plies`; it falls on the side then to move */
    PLAY_GAME    /* the shortest game that ends in one of the targets */
} ChessPlay;

typedef struct Chess {
    ChessPosition start;
    ChessPlay play;
    ChessEnd end;
    uint32_t plies; /* under PLAY_GAME, where not 0, the game has exactly so many */
    uint32_t target_count;
    const ChessTarget *targets;
} Chess;

/* Whether the position meets all of the target but `mate_in`, which takes a search. */
bool chess_meets(const ChessPosition *position, const ChessTarget *target);

/* A sequence of half-moves. */
typedef struct ChessLine {
    uint32_t count;
    const ChessMove *moves;
} ChessLine;

/* A node in the solution of a direct problem. Its children are every defence, or every move of the
 * attacker's that still succeeds in the moves that are left. Lines that transpose may share them.
 */
typedef struct Variation {
    ChessMove move;
    uint32_t plies; /* to the end with best play, this move included */
    uint32_t child_count;
    const struct Variation *children;
} Variation;

#endif
