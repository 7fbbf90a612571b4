#include "mate/board.h"

#include "mate/generate.h"

uint32_t board_moves(const ChessPosition *board, ChessMove *moves) {
    return generate_moves(board, MOVES_LISTED, NULL, moves);
}

bool board_has_move(const ChessPosition *board) {
    return generate_moves(board, MOVES_ANY, NULL, NULL) != 0;
}

bool board_has_ended(const ChessPosition *board, ChessEnd end) {
    return end == END_ANY || (board_in_check(board) == (end == END_MATE) && !board_has_move(board));
}

uint64_t board_passing_takers(const ChessPosition *board, unsigned passed) {
    unsigned us = board->to_move;
    uint64_t takers = pawn_attacks(us ^ 1, bit_at(passed)) & board_men(board, us, PAWN);
    uint64_t king = board_men(board, us, KING);
    uint64_t taken = squares_ahead(us ^ 1, bit_at(passed));
    FOR_SQUARES (from, king ? takers : 0) {
        uint64_t taker = bit_at((unsigned)from);
        uint64_t occupied = board_occupied(board) ^ taker ^ taken ^ bit_at(passed);
        if (board_attackers(board, us ^ 1, lowest_bit(king), occupied) & ~taken)
            takers ^= taker;
    }
    return takers;
}

static unsigned move_rank(ChessMove move) {
    return (unsigned)(move.from << 16 | move.to << 8 | move.promotion);
}

void board_sort_moves(ChessMove *moves, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        ChessMove move = moves[i];
        uint32_t at = i;
        for (; at > 0 && move_rank(moves[at - 1]) > move_rank(move); at--)
            moves[at] = moves[at - 1];
        moves[at] = move;
    }
}

ChessPosition board_of_key(const ChessKey *key) {
    uint64_t black = key->words[0];
    uint64_t a = key->words[1];
    uint64_t b = key->words[2];
    uint64_t c = key->words[3];
    uint64_t state = key->words[4];
    return (ChessPosition){.sides = {(a | b | c) & ~black, black},
                           .kinds = {a & ~b & ~c, b & ~a & ~c, a & b, c & ~a & ~b, a & c, b & c},
                           .to_move = state & 1,
                           .castling = state >> 1 & 15,
                           .en_passant = (Square)(state >> 8),
                           .move_number = 1};
}
