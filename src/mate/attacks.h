/* The squares that each man attacks, from constant tables of a few kilobytes. */
#ifndef LF_MATE_ATTACKS_H
#define LF_MATE_ATTACKS_H

#include "base/bits.h"
#include "model/chess.h"

#define CHESS_FILE_A UINT64_C(0x0101010101010101)
#define CHESS_FILE_H UINT64_C(0x8080808080808080)
#define CHESS_END_RANKS UINT64_C(0xff000000000000ff)

/* Runs the next statement with `square` as each member of a set, in rising order. */
#define FOR_SQUARES(square, set)                                        \
    for (uint64_t square##_left = (set), (square) = 0;                  \
         square##_left && ((square) = lowest_bit(square##_left), true); \
         square##_left &= square##_left - 1)

/* What can be reached from one square of an empty board. None includes the square itself. */
typedef struct SquareLines {
    uint64_t file, rank, rising, falling, straight, diagonal, knight, king;
} SquareLines;

extern const SquareLines chess_lines[SQUARES];
/* By the rook's file, and by which of the six inner squares of its rank are occupied. */
extern const uint8_t chess_rank_attacks[8][64];

ALWAYS_INLINE bool several_squares(uint64_t set) {
    return (set & (set - 1)) != 0;
}

/* A subtraction borrows as far as the first man above; with the ranks reversed, the first below. */
ALWAYS_INLINE uint64_t attacks_along(uint64_t line, uint64_t square, uint64_t occupied) {
    uint64_t men = occupied & line;
    uint64_t up = men - bit_at((unsigned)square);
    uint64_t down = __builtin_bswap64(men) - bit_at((unsigned)square ^ 56);
    return (up ^ __builtin_bswap64(down)) & line;
}

ALWAYS_INLINE uint64_t bishop_attacks(uint64_t square, uint64_t occupied) {
    return attacks_along(chess_lines[square].rising, square, occupied) |
           attacks_along(chess_lines[square].falling, square, occupied);
}

ALWAYS_INLINE uint64_t rook_attacks(uint64_t square, uint64_t occupied) {
    uint64_t shift = square & 56;
    return attacks_along(chess_lines[square].file, square, occupied) |
           (uint64_t)chess_rank_attacks[square & 7][occupied >> (shift + 1) & 63] << shift;
}

/* For any kind but the pawn. */
ALWAYS_INLINE uint64_t piece_attacks(unsigned kind, uint64_t square, uint64_t occupied) {
    switch (kind) {
    case KNIGHT:
        return chess_lines[square].knight;
    case BISHOP:
        return bishop_attacks(square, occupied);
    case ROOK:
        return rook_attacks(square, occupied);
    case QUEEN:
        return bishop_attacks(square, occupied) | rook_attacks(square, occupied);
    default:
        return chess_lines[square].king;
    }
}

ALWAYS_INLINE uint64_t squares_ahead(unsigned side, uint64_t set) {
    return side == WHITE ? set << 8 : set >> 8;
}

ALWAYS_INLINE uint64_t squares_beside(uint64_t set) {
    return (set & ~CHESS_FILE_A) >> 1 | (set & ~CHESS_FILE_H) << 1;
}

ALWAYS_INLINE uint64_t pawn_attacks(unsigned side, uint64_t pawns) {
    return squares_beside(squares_ahead(side, pawns));
}

/* The whole line through two squares, less the first; or 0 if there is none. */
ALWAYS_INLINE uint64_t line_through(uint64_t first, uint64_t second) {
    const SquareLines *at = &chess_lines[first];
    return (at->file & (0 - (at->file >> second & 1))) |
           (at->rank & (0 - (at->rank >> second & 1))) |
           (at->rising & (0 - (at->rising >> second & 1))) |
           (at->falling & (0 - (at->falling >> second & 1)));
}

/* Strictly between two squares; 0 if they are not on one line. */
ALWAYS_INLINE uint64_t squares_between(uint64_t first, uint64_t second) {
    uint64_t span = UINT64_MAX << first ^ UINT64_MAX << second;
    return line_through(first, second) & span & (span - 1);
}

#endif
