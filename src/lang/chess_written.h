/* What a written chess move says, whatever its notation, and which legal move that is.
 *
 * A function named chess_take_* reads something at `*at` and moves past it. If the thing is not
 * there it is false, and leaves `*at` alone. */
#ifndef LF_LANG_CHESS_WRITTEN_H
#define LF_LANG_CHESS_WRITTEN_H

#include "base/bits.h"
#include "model/chess.h"

typedef enum { NO_WING, KINGS_WING, QUEENS_WING } ChessWing;

typedef struct WrittenMan {
    ChessKind kind;   /* CHESS_KINDS for any */
    ChessWing wing;   /* as in KR and QKt */
    uint64_t squares; /* where it may stand */
} WrittenMan;

typedef struct WrittenMove {
    WrittenMan mover, victim;
    uint64_t to;
    ChessKind promotion; /* PAWN if none is named */
    unsigned castles;    /* CASTLES_SHORT, CASTLES_LONG, both, or 0 for another move */
    bool captures, en_passant, checks, mates;
    bool discovers, doubles; /* the check */
    bool descriptive;
} WrittenMove;

static inline WrittenMove any_chess_move(void) {
    WrittenMan any = {CHESS_KINDS, NO_WING, UINT64_MAX};
    return (WrittenMove){.mover = any, .victim = any, .to = UINT64_MAX};
}

static inline uint64_t squares_of_file(unsigned file) {
    return (uint64_t)0x0101010101010101U << file;
}

static inline uint64_t squares_of_rank(unsigned rank) {
    return (uint64_t)0xff << 8 * rank;
}

static inline const char *chess_kind_word(ChessKind kind) {
    static const char *const words[] = {"pawn", "knight", "bishop", "rook", "queen", "king", "man"};
    return words[kind];
}

/* CASTLES_SHORT, CASTLES_LONG or 0. */
static inline unsigned castling_of_move(const ChessPosition *position, ChessMove move) {
    if (!(position->kinds[KING] & bit_at(move.from)))
        return 0;
    return move.to == move.from + 2 ? CASTLES_SHORT : move.to + 2 == move.from ? CASTLES_LONG : 0;
}

/* Where the man stands that the move takes, or NO_SQUARE. */
static inline Square victim_of_move(const ChessPosition *position, ChessMove move) {
    if (position->sides[!position->to_move] & bit_at(move.to))
        return move.to;
    bool passing = position->kinds[PAWN] & bit_at(move.from) && move.from % 8 != move.to % 8;
    return passing ? (Square)(move.from / 8 * 8 + move.to % 8) : NO_SQUARE;
}

/* Past any white space, line ends included. */
const char *chess_past_space(const char *at);
/* In these two, `choices` is a list such as "x|:", and the first that fits is taken. */
bool chess_take_sign(const char **at, const char *choices);
/* After any white space, in any letter case, and not followed by a letter. */
bool chess_take_word(const char **at, const char *choices);
bool chess_take_dash(const char **at);
/* A capital letter, Kt, a figurine, or a name in full. */
bool chess_take_kind(const char **at, ChessKind *kind);

/* These two stop before any promotion or mark. */
bool chess_take_algebraic(const char **at, WrittenMove *move);
bool chess_take_descriptive(const char **at, Side side, WrittenMove *move);
/* A whole move in either notation. */
bool chess_take_move(const char **at, Side side, WrittenMove *move);

/* A position, with the wing on which each piece began the game where that is known. */
typedef struct TrackedPosition {
    ChessPosition position;
    uint8_t wings[SQUARES];
} TrackedPosition;

TrackedPosition chess_track_from(const ChessPosition *start);
void chess_track_move(TrackedPosition *tracked, ChessMove move);
/* The legal moves that fit best. `moves` has room for MAX_CHESS_MOVES. */
uint32_t chess_moves_meant(const TrackedPosition *tracked, const WrittenMove *written,
                           ChessMove *moves);
/* Why there are none, as a clause. NULL when memory is out. */
const char *chess_why_illegal(Arena *arena, const TrackedPosition *tracked,
                              const WrittenMove *written);

#endif
