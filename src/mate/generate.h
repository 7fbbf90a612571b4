/* The legal move generator. It is inlined, so that each use keeps only the parts that it needs. */
#ifndef LF_MATE_GENERATE_H
#define LF_MATE_GENERATE_H

#include "mate/board.h"

/* The moves that are wanted: of each kind of man to its `targets`, and of `free_men` to anywhere.
 * Castling, promotions and captures en passant are always wanted. */
typedef struct MoveFilter {
    uint64_t targets[CHESS_KINDS];
    uint64_t free_men;
} MoveFilter;

typedef enum { MOVES_LISTED, MOVES_COUNTED, MOVES_ANY } MoveUse;

typedef struct MoveSink {
    MoveUse use;
    const MoveFilter *filter; /* NULL for all */
    ChessMove *moves;
    uint32_t count;
} MoveSink;

ALWAYS_INLINE uint64_t sink_wants(const MoveSink *sink, unsigned kind, uint64_t from) {
    if (!sink->filter)
        return UINT64_MAX;
    return sink->filter->targets[kind] | (0 - (sink->filter->free_men >> from & 1));
}

ALWAYS_INLINE void sink_tally(MoveSink *sink, uint64_t targets) {
    sink->count += sink->use == MOVES_ANY ? targets != 0 : count_bits(targets);
}

ALWAYS_INLINE void sink_moves(MoveSink *sink, uint64_t from, uint64_t targets) {
    if (sink->use != MOVES_LISTED) {
        sink_tally(sink, targets);
        return;
    }
    FOR_SQUARES (to, targets)
        sink->moves[sink->count++] = (ChessMove){(Square)from, (Square)to, PAWN};
}

ALWAYS_INLINE void sink_pawn_moves(MoveSink *sink, int step, uint64_t targets) {
    if (sink->use != MOVES_LISTED) {
        sink_tally(sink, targets);
        if (targets & CHESS_END_RANKS)
            sink->count += 3 * count_bits(targets & CHESS_END_RANKS);
        return;
    }
    FOR_SQUARES (to, targets & CHESS_END_RANKS)
        for (uint8_t kind = QUEEN; kind >= KNIGHT; kind--)
            sink->moves[sink->count++] = (ChessMove){(Square)((int)to - step), (Square)to, kind};
    FOR_SQUARES (to, targets & ~CHESS_END_RANKS)
        sink->moves[sink->count++] = (ChessMove){(Square)((int)to - step), (Square)to, PAWN};
}

ALWAYS_INLINE void generate_pawns(MoveSink *sink, const ChessPosition *board, uint64_t pawns,
                                  uint64_t allowed) {
    unsigned us = board->to_move;
    int step = us == WHITE ? 8 : -8;
    uint64_t empty = ~board_occupied(board);
    uint64_t ahead = squares_ahead(us, pawns);
    uint64_t prey = board->sides[us ^ 1] & allowed;
    uint64_t third_rank = UINT64_C(0xff) << (us == WHITE ? 16 : 40);
    sink_pawn_moves(sink, step - 1, (ahead & ~CHESS_FILE_A) >> 1 & prey);
    sink_pawn_moves(sink, step + 1, (ahead & ~CHESS_FILE_H) << 1 & prey);
    sink_pawn_moves(sink, step, ahead & empty & allowed);
    sink_pawn_moves(sink, 2 * step,
                    squares_ahead(us, ahead & empty & third_rank) & empty & allowed);
}

ALWAYS_INLINE void generate_pieces(MoveSink *sink, const ChessPosition *board, unsigned kind,
                                   uint64_t men, uint64_t allowed) {
    FOR_SQUARES (from, men & board->kinds[kind])
        sink_moves(sink, from,
                   piece_attacks(kind, from, board_occupied(board)) & allowed &
                       sink_wants(sink, kind, from));
}

/* Of men other than the king. */
ALWAYS_INLINE void generate_men(MoveSink *sink, const ChessPosition *board, uint64_t men,
                                uint64_t allowed) {
    generate_pieces(sink, board, QUEEN, men, allowed);
    generate_pieces(sink, board, ROOK, men, allowed);
    generate_pieces(sink, board, BISHOP, men, allowed);
    generate_pieces(sink, board, KNIGHT, men, allowed);
    uint64_t pawns = men & board->kinds[PAWN];
    if (sink->filter) {
        if (pawns & sink->filter->free_men)
            generate_pawns(sink, board, pawns & sink->filter->free_men, allowed);
        pawns &= ~sink->filter->free_men;
        allowed &= sink->filter->targets[PAWN] | CHESS_END_RANKS;
    }
    if (pawns)
        generate_pawns(sink, board, pawns, allowed);
}

ALWAYS_INLINE void generate_king(MoveSink *sink, const ChessPosition *board, unsigned king,
                                 bool in_check) {
    unsigned us = board->to_move;
    uint64_t occupied = board_occupied(board);
    uint64_t steps = chess_lines[king].king & ~board->sides[us] & sink_wants(sink, KING, king);
    uint64_t short_path = 0;
    uint64_t long_path = 0;
    unsigned rights = in_check ? 0 : (unsigned)board->castling >> 2 * us;
    if (rights & CASTLES_SHORT && !(occupied >> 56 * us & 0x60))
        short_path = UINT64_C(0x60) << 56 * us;
    if (rights & CASTLES_LONG && !(occupied >> 56 * us & 0x0e))
        long_path = UINT64_C(0x0c) << 56 * us;
    uint64_t zone = steps | short_path | long_path;
    if (!zone)
        return;
    uint64_t guarded =
        board_guarded(board, us ^ 1, board->sides[us ^ 1], zone, occupied ^ bit_at(king));
    steps &= ~guarded;
    if (short_path && !(short_path & guarded))
        steps |= bit_at(king) << 2;
    if (long_path && !(long_path & guarded))
        steps |= bit_at(king) >> 2;
    sink_moves(sink, king, steps);
}

/* Under MOVES_ANY, the result is only zero or not. `moves` is used under MOVES_LISTED alone. */
ALWAYS_INLINE uint32_t generate_moves(const ChessPosition *board, MoveUse use,
                                      const MoveFilter *filter, ChessMove *moves) {
    MoveSink sink = {use, filter, moves, 0};
    unsigned us = board->to_move;
    uint64_t ours = board->sides[us];
    uint64_t crown = ours & board->kinds[KING];
    uint64_t allowed = ~ours;
    uint64_t pinned = 0;
    unsigned king = 0;
    if (crown) {
        king = lowest_bit(crown);
        uint64_t checkers = (chess_lines[king].knight & board_men(board, us ^ 1, KNIGHT)) |
                            (pawn_attacks(us, crown) & board_men(board, us ^ 1, PAWN));
        FOR_SQUARES (from, board_aiming_at(board, us ^ 1, king)) {
            uint64_t screen = squares_between(king, from) & board_occupied(board);
            checkers |= (uint64_t)(screen == 0) << from;
            pinned |= several_squares(screen) ? 0 : screen & ours;
        }
        generate_king(&sink, board, king, checkers != 0);
        if (several_squares(checkers) || (use == MOVES_ANY && sink.count))
            return sink.count;
        if (checkers)
            allowed = checkers | squares_between(king, lowest_bit(checkers));
    }
    if (ours == crown)
        return sink.count;
    generate_men(&sink, board, ours & ~pinned, allowed);
    FOR_SQUARES (from, pinned)
        generate_men(&sink, board, bit_at((unsigned)from), allowed & line_through(king, from));
    if (board->en_passant != NO_SQUARE)
        FOR_SQUARES (from, board_passing_takers(board, board->en_passant))
            sink_moves(&sink, from, bit_at(board->en_passant));
    return sink.count;
}

#endif
