#include "mate/finish.h"

#include "base/cpu.h"
#include "mate/generate.h"

/* The moves that give check, and perhaps some others. */
ALWAYS_INLINE MoveFilter checking_filter(const ChessPosition *board, unsigned king) {
    unsigned us = board->to_move;
    uint64_t occupied = board_occupied(board);
    uint64_t diagonal = bishop_attacks(king, occupied);
    uint64_t straight = rook_attacks(king, occupied);
    MoveFilter filter = {.targets = {pawn_attacks(us ^ 1, bit_at(king)), chess_lines[king].knight,
                                     diagonal, straight, diagonal | straight, 0}};
    FOR_SQUARES (from, board_aiming_at(board, us, king)) {
        uint64_t screen = squares_between(king, from) & occupied;
        filter.free_men |= several_squares(screen) ? 0 : screen & board->sides[us];
    }
    return filter;
}

/* Flights that no other man could guard, whatever line was opened, fall to the man who moves. */
ALWAYS_INLINE void require_guards(MoveFilter *filter, unsigned us, uint64_t flights) {
    FOR_SQUARES (flight, flights) {
        const SquareLines *lines = &chess_lines[flight];
        filter->targets[PAWN] &= pawn_attacks(us ^ 1, bit_at((unsigned)flight));
        filter->targets[KNIGHT] &= lines->knight;
        filter->targets[BISHOP] &= lines->diagonal;
        filter->targets[ROOK] &= lines->straight;
        filter->targets[QUEEN] &= lines->diagonal | lines->straight;
        filter->targets[KING] &= lines->king;
    }
}

/* False only if no move passes a filter that allows the king none. Pins and checks are ignored. */
ALWAYS_INLINE bool may_pass(const ChessPosition *board, const MoveFilter *filter) {
    unsigned us = board->to_move;
    uint64_t occupied = board_occupied(board);
    uint64_t open = ~board->sides[us];
    uint64_t ahead = squares_ahead(us, board_men(board, us, PAWN));
    uint64_t pawn_reach = (ahead & ~occupied) | (squares_ahead(us, ahead & ~occupied) & ~occupied) |
                          (squares_beside(ahead) & board->sides[us ^ 1]);
    unsigned rights = (unsigned)board->castling >> 2 * us;
    uint64_t found = filter->free_men | (pawn_reach & (filter->targets[PAWN] | CHESS_END_RANKS)) |
                     (board->en_passant != NO_SQUARE) |
                     (rights & CASTLES_SHORT && !(occupied >> 56 * us & 0x60)) |
                     (rights & CASTLES_LONG && !(occupied >> 56 * us & 0x0e));
#pragma GCC unroll 4
    for (unsigned kind = KNIGHT; kind <= QUEEN; kind++)
        if (filter->targets[kind] & open)
            FOR_SQUARES (from, board_men(board, us, kind))
                found |= piece_attacks(kind, from, occupied) & filter->targets[kind] & open;
    return found != 0;
}

/* Whether one of the king's flights is seen to stay open, without making the move. */
ALWAYS_INLINE bool leaves_flight(const ChessPosition *board, ChessMove move, uint64_t crown,
                                 uint64_t flights) {
    unsigned us = board->to_move;
    unsigned kind = board_kind_at(board, move.from) | move.promotion;
    if ((kind == KING && !(chess_lines[move.from].king >> move.to & 1)) ||
        move.to == board->en_passant)
        return false;
    uint64_t occupied = (board_occupied(board) ^ crown ^ bit_at(move.from)) | bit_at(move.to);
    flights &= ~(kind == PAWN ? pawn_attacks(us, bit_at(move.to))
                              : piece_attacks(kind, move.to, occupied));
    uint64_t behind = board_aiming_at(board, us, move.from);
    return flights && (!behind || board_guarded(board, us, behind, flights, occupied) != flights);
}

ALWAYS_INLINE uint32_t finishing_moves(const ChessPosition *board, ChessEnd end,
                                       const MoveFilter *filter, ChessMove *moves) {
    ChessMove tries[MAX_CHESS_MOVES];
    uint32_t try_count = generate_moves(board, MOVES_LISTED, filter, tries);
    unsigned us = board->to_move;
    uint64_t crown = board_men(board, us ^ 1, KING);
    uint64_t flights = 0;
    if (crown && try_count) {
        flights = chess_lines[lowest_bit(crown)].king & ~board->sides[us ^ 1];
        flights ^=
            board_guarded(board, us, board->sides[us], flights, board_occupied(board) ^ crown);
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < try_count; i++) {
        if (flights && leaves_flight(board, tries[i], crown, flights))
            continue;
        ChessPosition next;
        board_play(&next, board, tries[i]);
        if (!board_has_ended(&next, end))
            continue;
        if (moves)
            moves[count] = tries[i];
        count++;
    }
    return count;
}

ALWAYS_INLINE uint32_t mating_moves(const ChessPosition *board, ChessMove *moves) {
    unsigned us = board->to_move;
    if (!board_men(board, us ^ 1, KING))
        return 0;
    unsigned king = lowest_bit(board_men(board, us ^ 1, KING));
    MoveFilter filter = checking_filter(board, king);
    uint64_t steps = chess_lines[king].king & ~board->sides[us ^ 1];
    if (steps)
        require_guards(&filter, us, steps & ~board_widest_reach(board, us));
    return may_pass(board, &filter) ? finishing_moves(board, END_MATE, &filter, moves) : 0;
}

static uint32_t stalemating_moves(const ChessPosition *board, ChessMove *moves) {
    unsigned us = board->to_move;
    uint64_t crown = board_men(board, us ^ 1, KING);
    MoveFilter filter = {0};
    for (unsigned kind = 0; kind < CHESS_KINDS; kind++)
        filter.targets[kind] = UINT64_MAX;
    uint64_t steps = crown ? chess_lines[lowest_bit(crown)].king & ~board->sides[us ^ 1] : 0;
    require_guards(&filter, us, steps & ~board_widest_reach(board, us));
    return finishing_moves(board, END_STALEMATE, &filter, moves);
}

ALWAYS_INLINE uint32_t any_moves(const ChessPosition *board, ChessMove *moves) {
    return moves ? board_moves(board, moves) : generate_moves(board, MOVES_COUNTED, NULL, NULL);
}

static uint32_t mating_moves_portable(const ChessPosition *board, ChessMove *moves) {
    return mating_moves(board, moves);
}

static uint32_t any_moves_portable(const ChessPosition *board, ChessMove *moves) {
    return any_moves(board, moves);
}

#ifdef HAS_X86_PATHS
WITH_AVX2 static uint32_t mating_moves_avx2(const ChessPosition *board, ChessMove *moves) {
    return mating_moves(board, moves);
}

WITH_AVX2 static uint32_t any_moves_avx2(const ChessPosition *board, ChessMove *moves) {
    return any_moves(board, moves);
}
#endif

ChessFinisher chess_finisher(const Budget *budget, ChessEnd end) {
    if (end == END_STALEMATE)
        return stalemating_moves;
#ifdef HAS_X86_PATHS
    if (may_use_avx2(budget))
        return end == END_MATE ? mating_moves_avx2 : any_moves_avx2;
#else
    (void)budget;
#endif
    return end == END_MATE ? mating_moves_portable : any_moves_portable;
}
