/* Lines are taken as if the board were empty, so nothing here depends on what blocks or opens them.
 */
#include "mate/escape.h"

typedef struct Reach {
    uint64_t once, twice; /* what at least one, and at least two, of the men might guard */
    uint64_t queens;      /* where a queen, or a piece just promoted, might stand after one move */
    uint64_t castling;    /* the two home ranks, if castling might bring the king to guard them */
} Reach;

ALWAYS_INLINE uint64_t lines_of(unsigned side, unsigned kind, uint64_t square) {
    const SquareLines *at = &chess_lines[square];
    uint64_t lines[CHESS_KINDS] = {pawn_attacks(side, bit_at((unsigned)square)),
                                   at->knight,
                                   at->diagonal,
                                   at->straight,
                                   at->diagonal | at->straight,
                                   at->king};
    return lines[kind];
}

ALWAYS_INLINE void widen(Reach *reach, uint64_t lines) {
    reach->twice |= reach->once & lines;
    reach->once |= lines;
}

ALWAYS_INLINE uint64_t promotion_squares(unsigned side, uint64_t pawns) {
    return (squares_ahead(side, pawns) | pawn_attacks(side, pawns)) & CHESS_END_RANKS;
}

static Reach reach_of(const ChessPosition *board, unsigned side) {
    uint64_t ahead = squares_ahead(side, board_men(board, side, PAWN));
    Reach reach = {.queens = promotion_squares(side, board_men(board, side, PAWN))};
    widen(&reach, (ahead & ~CHESS_FILE_A) >> 1);
    widen(&reach, (ahead & ~CHESS_FILE_H) << 1);
#pragma GCC unroll 5
    for (unsigned kind = KNIGHT; kind <= KING; kind++)
        FOR_SQUARES (from, board_men(board, side, kind)) {
            widen(&reach, lines_of(side, kind, from));
            reach.queens |= kind == QUEEN ? lines_of(side, kind, from) : 0;
        }
    if (board->castling >> 2 * side & (CASTLES_SHORT | CASTLES_LONG))
        reach.castling = UINT64_C(0xffff) << 48 * side;
    return reach;
}

/* Where a man of each kind might stand, to guard all of the squares so far. */
typedef struct Posts {
    uint64_t rooks, bishops, queens;
} Posts;

ALWAYS_INLINE void narrow(Posts *posts, unsigned square) {
    posts->rooks &= chess_lines[square].straight;
    posts->bishops &= chess_lines[square].diagonal;
    posts->queens &= chess_lines[square].straight | chess_lines[square].diagonal;
}

/* Whether no one move can guard all of the king's square and flights that lie outside `guarded`. */
ALWAYS_INLINE bool is_safe(uint64_t king, uint64_t blocked, uint64_t guarded, uint64_t queens) {
    uint64_t open = ((chess_lines[king].king & ~blocked) | bit_at((unsigned)king)) & ~guarded;
    /* A knight or a pawn guards at most two of them. A king guards three, but never the middle one.
     */
    uint64_t beyond_two = open & (open - 1);
    beyond_two &= beyond_two - 1;
    if (open >> king & 1 ? !beyond_two : !several_squares(beyond_two))
        return false;
    Posts posts = {guarded, guarded, queens};
    /* Four of the squares nearly always settle it, and take no branch. */
    narrow(&posts, lowest_bit(open));
    narrow(&posts, lowest_bit(open & (open - 1)));
    narrow(&posts, lowest_bit(beyond_two));
    narrow(&posts, bit_length(open) - 1);
    for (uint64_t left = beyond_two; posts.rooks | posts.bishops | posts.queens;) {
        left &= left - 1;
        if (!left)
            return false;
        narrow(&posts, lowest_bit(left));
    }
    return true;
}

ALWAYS_INLINE bool is_castling(const ChessPosition *board, ChessMove move) {
    return board->kinds[KING] >> move.from & 1 && !(chess_lines[move.from].king >> move.to & 1);
}

uint32_t chess_sift_attacks(const ChessPosition *board, ChessMove *moves, uint32_t count) {
    unsigned us = board->to_move;
    uint64_t crown = board_men(board, us ^ 1, KING);
    uint64_t blocked = board->sides[us ^ 1] ^ crown;
    uint64_t steps = crown ? chess_lines[lowest_bit(crown)].king & ~blocked : 0;
    if (!steps)
        return count;
    Reach reach = reach_of(board, us);
    uint64_t refuge = lowest_bit(steps); /* the step that last served */
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        ChessMove move = moves[i];
        unsigned kind = board_kind_at(board, move.from);
        uint64_t lines = lines_of(us, kind | move.promotion, move.to);
        uint64_t guarded =
            (reach.once & ~lines_of(us, kind, move.from)) | reach.twice | reach.castling | lines;
        uint64_t queens = reach.queens;
        if (kind == QUEEN && !several_squares(board_men(board, us, QUEEN)))
            queens = promotion_squares(us, board_men(board, us, PAWN));
        queens |= (kind | move.promotion) == QUEEN ? lines : 0;
        queens |= kind == PAWN ? promotion_squares(us, bit_at(move.to)) : 0;
        uint64_t left = kind == KING && is_castling(board, move) ? 0 : steps & ~guarded;
        while (left) {
            refuge = left >> refuge & 1 ? refuge : lowest_bit(left);
            if (is_safe(refuge, blocked, guarded, queens))
                break;
            left ^= bit_at((unsigned)refuge);
        }
        moves[kept] = move;
        kept += !left;
    }
    return kept;
}

uint32_t chess_sift_replies(const ChessPosition *board, ChessMove *moves, uint32_t count) {
    unsigned us = board->to_move;
    uint64_t crown = board_men(board, us, KING);
    if (!crown)
        return 0;
    unsigned king = lowest_bit(crown);
    Reach reach = reach_of(board, us ^ 1);
    uint64_t guarded = reach.once | reach.castling;
    bool safe_as_it_is = is_safe(king, board->sides[us], guarded, reach.queens);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        ChessMove move = moves[i];
        uint64_t touched = bit_at(move.from) | bit_at(move.to);
        bool safe = safe_as_it_is;
        if (touched & (chess_lines[king].king | crown))
            safe = !is_castling(board, move) &&
                   is_safe(move.from == king ? move.to : king, board->sides[us] ^ touched, guarded,
                           reach.queens);
        moves[kept] = move;
        kept += !safe;
    }
    return kept;
}
