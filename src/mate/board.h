/* The laws of chess again, for speed. A side has at most one king, and the side that is not to move
 * is not in check. */
#ifndef LF_MATE_BOARD_H
#define LF_MATE_BOARD_H

#include "mate/attacks.h"

/* The whole of a position but FEN's counters. Only the low 16 bits of the last word are used. */
enum { CHESS_KEY_WORDS = 5 };
typedef struct ChessKey {
    uint64_t words[CHESS_KEY_WORDS];
} ChessKey;

/* The legal moves, in a fixed order that is not that of chess_legal_moves. */
uint32_t board_moves(const ChessPosition *board, ChessMove *moves);
bool board_has_move(const ChessPosition *board);
/* Whether the side to move is mated, or stalemated. Anything meets END_ANY. */
bool board_has_ended(const ChessPosition *board, ChessEnd end);
/* Into the order of chess_legal_moves. */
void board_sort_moves(ChessMove *moves, uint32_t count);
ChessPosition board_of_key(const ChessKey *key);

ALWAYS_INLINE uint64_t board_occupied(const ChessPosition *board) {
    return board->sides[WHITE] | board->sides[BLACK];
}

ALWAYS_INLINE uint64_t board_men(const ChessPosition *board, unsigned side, unsigned kind) {
    return board->sides[side] & board->kinds[kind];
}

/* The square is not empty. */
ALWAYS_INLINE unsigned board_kind_at(const ChessPosition *board, uint64_t square) {
    const uint64_t *kinds = board->kinds;
    return (unsigned)(((kinds[KNIGHT] | kinds[ROOK] | kinds[KING]) >> square & 1) |
                      ((kinds[BISHOP] | kinds[ROOK]) >> square & 1) << 1 |
                      ((kinds[QUEEN] | kinds[KING]) >> square & 1) << 2);
}

ALWAYS_INLINE ChessKey board_key(const ChessPosition *board) {
    const uint64_t *kinds = board->kinds;
    return (ChessKey){{board->sides[BLACK], kinds[PAWN] | kinds[BISHOP] | kinds[QUEEN],
                       kinds[KNIGHT] | kinds[BISHOP] | kinds[KING],
                       kinds[ROOK] | kinds[QUEEN] | kinds[KING],
                       (uint64_t)(board->to_move | board->castling << 1 | board->en_passant << 8)}};
}

/* The men of `side` that attack a square, when lines are stopped by `occupied`. */
ALWAYS_INLINE uint64_t board_attackers(const ChessPosition *board, unsigned side, uint64_t square,
                                       uint64_t occupied) {
    const SquareLines *lines = &chess_lines[square];
    const uint64_t *kinds = board->kinds;
    uint64_t men = board->sides[side];
    uint64_t found = (lines->knight & kinds[KNIGHT]) | (lines->king & kinds[KING]) |
                     (pawn_attacks(side ^ 1, bit_at((unsigned)square)) & kinds[PAWN]);
    if (lines->diagonal & men & (kinds[BISHOP] | kinds[QUEEN]))
        found |= bishop_attacks(square, occupied) & (kinds[BISHOP] | kinds[QUEEN]);
    if (lines->straight & men & (kinds[ROOK] | kinds[QUEEN]))
        found |= rook_attacks(square, occupied) & (kinds[ROOK] | kinds[QUEEN]);
    return found & men;
}

/* Those squares of `zone` that the given men of `side` attack. */
ALWAYS_INLINE uint64_t board_guarded(const ChessPosition *board, unsigned side, uint64_t men,
                                     uint64_t zone, uint64_t occupied) {
    const uint64_t *kinds = board->kinds;
    uint64_t guarded = pawn_attacks(side, men & kinds[PAWN]);
    FOR_SQUARES (from, men & kinds[KNIGHT])
        guarded |= chess_lines[from].knight;
    if (men & kinds[KING])
        guarded |= chess_lines[lowest_bit(men & kinds[KING])].king;
    FOR_SQUARES (from, men & (kinds[BISHOP] | kinds[QUEEN]))
        if (chess_lines[from].diagonal & zone)
            guarded |= bishop_attacks(from, occupied);
    FOR_SQUARES (from, men & (kinds[ROOK] | kinds[QUEEN]))
        if (chess_lines[from].straight & zone)
            guarded |= rook_attacks(from, occupied);
    return guarded & zone;
}

/* What the men of a side would attack on an empty board. */
ALWAYS_INLINE uint64_t board_widest_reach(const ChessPosition *board, unsigned side) {
    const uint64_t *kinds = board->kinds;
    uint64_t men = board->sides[side];
    uint64_t reach = pawn_attacks(side, men & kinds[PAWN]);
    if (men & kinds[KING])
        reach |= chess_lines[lowest_bit(men & kinds[KING])].king;
    FOR_SQUARES (from, men & kinds[KNIGHT])
        reach |= chess_lines[from].knight;
    FOR_SQUARES (from, men & (kinds[BISHOP] | kinds[QUEEN]))
        reach |= chess_lines[from].diagonal;
    FOR_SQUARES (from, men & (kinds[ROOK] | kinds[QUEEN]))
        reach |= chess_lines[from].straight;
    return reach;
}

/* The men of `side` that would attack a square along a line if nothing stood between. */
ALWAYS_INLINE uint64_t board_aiming_at(const ChessPosition *board, unsigned side, uint64_t square) {
    const uint64_t *kinds = board->kinds;
    return board->sides[side] & ((chess_lines[square].diagonal & (kinds[BISHOP] | kinds[QUEEN])) |
                                 (chess_lines[square].straight & (kinds[ROOK] | kinds[QUEEN])));
}

/* Whether the side to move is in check. */
ALWAYS_INLINE bool board_in_check(const ChessPosition *board) {
    uint64_t king = board_men(board, board->to_move, KING);
    return king &&
           board_attackers(board, board->to_move ^ 1U, lowest_bit(king), board_occupied(board));
}

/* The pawns of the side to move that may legally take en passant on a square. */
uint64_t board_passing_takers(const ChessPosition *board, unsigned passed);

/* The rights to castle that end when a move begins or ends on one of these squares. */
ALWAYS_INLINE unsigned board_rights_lost(uint64_t touched) {
    return (touched & 0x90 ? CASTLES_SHORT : 0U) | (touched & 0x11 ? CASTLES_LONG : 0U) |
           (touched >> 56 & 0x90 ? CASTLES_SHORT << 2 : 0U) |
           (touched >> 56 & 0x11 ? CASTLES_LONG << 2 : 0U);
}

/* Makes a legal move, as chess_after does, but leaves FEN's counters alone. `next` is not `board`.
 */
ALWAYS_INLINE void board_play(ChessPosition *restrict next, const ChessPosition *restrict board,
                              ChessMove move) {
    unsigned us = board->to_move;
    unsigned kind = board_kind_at(board, move.from);
    uint64_t to = bit_at(move.to);
    uint64_t touched = bit_at(move.from) | to;
    for (unsigned i = 0; i < CHESS_KINDS; i++)
        next->kinds[i] = board->kinds[i] & ~touched;
    next->kinds[move.promotion | kind] |= to;
    next->sides[us] = board->sides[us] ^ touched;
    next->sides[us ^ 1] = board->sides[us ^ 1] & ~to;
    next->to_move = (uint8_t)(us ^ 1);
    next->castling = board->castling;
    next->en_passant = NO_SQUARE;
    next->quiet_plies = board->quiet_plies;
    next->move_number = board->move_number;
    unsigned middle = ((unsigned)move.from + move.to) / 2;
    if (board->castling && touched & UINT64_C(0x9100000000000091)) {
        next->castling &= (uint8_t)~board_rights_lost(touched);
        if (kind == KING && (move.to == move.from + 2 || move.from == move.to + 2)) {
            uint64_t rook = bit_at(middle) | (move.to > move.from ? to << 1 : to >> 2);
            next->kinds[ROOK] ^= rook;
            next->sides[us] ^= rook;
        }
    }
    if (move.to == board->en_passant && kind == PAWN) {
        next->kinds[PAWN] ^= squares_ahead(us ^ 1, to);
        next->sides[us ^ 1] ^= squares_ahead(us ^ 1, to);
    }
    bool passes = (kind == PAWN) & ((move.from ^ move.to) == 16) &
                  ((squares_beside(to) & board_men(board, us ^ 1, PAWN)) != 0);
    if (passes && board_passing_takers(next, middle))
        next->en_passant = (Square)middle;
}

#endif
