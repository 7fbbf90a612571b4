/* Each man who can move is given an open square of his own. By the end he must have moved, been
 * taken or been pinned, or else his square must have been filled. A move of his side settles two
 * such men at most: the mover, and the owner of the square reached. An enemy move settles one by
 * blocking or taking, and may bring one more pinner into line. */
#include "mate/game/stall.h"

/* Squares on which castling could put a second man in one move. */
#define CASTLING_SQUARES UINT64_C(0x6c0000000000006c)

static int mobile_men(const ChessPosition *board, unsigned side) {
    uint64_t barred = board->castling ? CASTLING_SQUARES : 0;
    uint64_t given =
        squares_ahead(side, board_men(board, side, PAWN)) & ~board_occupied(board) & ~barred;
    int men = (int)count_bits(given);
    uint64_t open = ~(board->sides[side] | board->kinds[KING] | given | barred);
    FOR_SQUARES (at, board->sides[side] & ~board->kinds[PAWN] & ~board->kinds[KING]) {
        uint64_t steps = piece_attacks(board_kind_at(board, at), at, UINT64_MAX) & open;
        men += steps != 0;
        open &= ~(steps & (0 - steps));
    }
    return men;
}

/* A pin needs a square between. */
static int pinners(const ChessPosition *board, unsigned enemy, uint64_t king) {
    return (int)count_bits(board_aiming_at(board, enemy, king) & ~chess_lines[king].king);
}

bool stall_is_possible(const ChessPosition *board, unsigned side, int own_moves, int enemy_moves) {
    int unsettled = mobile_men(board, side) - 2 * (own_moves + enemy_moves);
    uint64_t king = board_men(board, side, KING);
    if (unsettled <= 0 || !king)
        return unsettled <= 0;
    if (pinners(board, side ^ 1, lowest_bit(king)) >= unsettled)
        return true;
    /* The rest is for pinners that the king walks into line with. Each move of his settles only one
     * man; so does castling, which moves a rook but fills no square that was given out. */
    uint64_t near = chess_lines[lowest_bit(king)].king;
    if (board->castling >> 2 * side & 3)
        near |= king << 2 | king >> 2;
    FOR_SQUARES (to, own_moves >= 1 ? near : 0)
        if (pinners(board, side ^ 1, to) - 1 >= unsettled)
            return true;
    uint64_t sliders = board->kinds[BISHOP] | board->kinds[ROOK] | board->kinds[QUEEN];
    return own_moves >= 2 && (int)count_bits(sliders & board->sides[side ^ 1]) - 2 >= unsettled;
}
