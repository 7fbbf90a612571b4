/* The laws of chess, written to be read: a move is legal if it leaves its king unattacked. */
#include "model/chess.h"

#include "base/bits.h"
#include "model/chess_board.h"

typedef struct Stride {
    int files, ranks;
} Stride;

/* A rook's four, then a bishop's. */
static const Stride king_strides[8] = {{1, 0}, {0, 1},  {-1, 0}, {0, -1},
                                       {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
static const Stride knight_strides[8] = {{1, 2},   {2, 1},   {2, -1}, {1, -2},
                                         {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}};

static uint64_t all_men(const ChessPosition *position) {
    return position->sides[WHITE] | position->sides[BLACK];
}

/* The squares along each stride, as far as the first that `stops` holds. */
static uint64_t along(Square from, const Stride *strides, unsigned count, uint64_t stops) {
    uint64_t reached = 0;
    for (unsigned i = 0; i < count; i++) {
        int file = from % 8 + strides[i].files;
        int rank = from / 8 + strides[i].ranks;
        while (file >= 0 && file < 8 && rank >= 0 && rank < 8) {
            uint64_t square = bit_at((unsigned)(rank * 8 + file));
            reached |= square;
            if (stops & square)
                break;
            file += strides[i].files;
            rank += strides[i].ranks;
        }
    }
    return reached;
}

static uint64_t attacked_from(Square from, Side side, ChessKind kind, uint64_t men) {
    switch (kind) {
    case PAWN:
        return along(from, &king_strides[side == WHITE ? 4 : 6], 2, UINT64_MAX);
    case KNIGHT:
        return along(from, knight_strides, 8, UINT64_MAX);
    case BISHOP:
        return along(from, &king_strides[4], 4, men);
    case ROOK:
        return along(from, king_strides, 4, men);
    case QUEEN:
        return along(from, king_strides, 8, men);
    default:
        return along(from, king_strides, 8, UINT64_MAX);
    }
}

/* The enemies of `side` that attack the square: those that a like man of its own would attack. */
static uint64_t enemies_bearing_on(const ChessPosition *position, Square square, Side side) {
    uint64_t found = 0;
    for (ChessKind kind = PAWN; kind < CHESS_KINDS; kind++) {
        uint64_t enemies = position->sides[!side] & position->kinds[kind];
        if (enemies)
            found |= enemies & attacked_from(square, side, kind, all_men(position));
    }
    return found;
}

ChessKind chess_kind_at(const ChessPosition *position, Square square) {
    ChessKind kind = PAWN;
    while (kind < CHESS_KINDS && !(position->kinds[kind] & bit_at(square)))
        kind++;
    return kind;
}

Value chess_value_at(const ChessPosition *position, Square square) {
    ChessKind kind = chess_kind_at(position, square);
    if (kind == CHESS_KINDS)
        return EMPTY;
    return chess_value(position->sides[WHITE] & bit_at(square) ? WHITE : BLACK, kind);
}

void chess_put(ChessPosition *position, Square square, Value value) {
    position->sides[WHITE] &= ~bit_at(square);
    position->sides[BLACK] &= ~bit_at(square);
    for (ChessKind kind = PAWN; kind < CHESS_KINDS; kind++)
        position->kinds[kind] &= ~bit_at(square);
    if (value == EMPTY)
        return;
    position->sides[(value - 1) / CHESS_KINDS] |= bit_at(square);
    position->kinds[(value - 1) % CHESS_KINDS] |= bit_at(square);
}

uint64_t chess_checkers(const ChessPosition *position, Side side) {
    uint64_t king = position->sides[side] & position->kinds[KING];
    return king ? enemies_bearing_on(position, (Square)lowest_bit(king), side) : 0;
}

bool chess_in_check(const ChessPosition *position, Side side) {
    return chess_checkers(position, side) != 0;
}

/* Moves the men, and leaves the turn and the rights as they were. */
static ChessPosition with_men_moved(const ChessPosition *position, ChessMove move) {
    ChessPosition next = *position;
    Side side = position->to_move;
    ChessKind kind = chess_kind_at(position, move.from);
    chess_put(&next, move.from, EMPTY);
    chess_put(&next, move.to, chess_value(side, move.promotion == PAWN ? kind : move.promotion));
    if (kind == PAWN && move.to == position->en_passant)
        chess_put(&next, (Square)(move.from / 8 * 8 + move.to % 8), EMPTY);
    if (kind == KING && (move.to == move.from + 2 || move.from == move.to + 2)) {
        chess_put(&next, (Square)(move.to > move.from ? move.from + 3 : move.from - 4), EMPTY);
        chess_put(&next, (Square)((move.from + move.to) / 2), chess_value(side, ROOK));
    }
    return next;
}

static bool leaves_king_safe(const ChessPosition *position, ChessMove move) {
    ChessPosition next = with_men_moved(position, move);
    return !chess_in_check(&next, position->to_move);
}

void chess_settle_en_passant(ChessPosition *position) {
    Square passed = position->en_passant;
    if (passed == NO_SQUARE)
        return;
    Side side = position->to_move;
    uint64_t takers =
        position->sides[side] & position->kinds[PAWN] & attacked_from(passed, !side, PAWN, 0);
    for (; takers; takers &= takers - 1)
        if (leaves_king_safe(position, (ChessMove){(Square)lowest_bit(takers), passed, PAWN}))
            return;
    position->en_passant = NO_SQUARE;
}

/* The castling rights that end with a move from or to the square. */
static unsigned rights_tied_to(Square square) {
    static const uint8_t by_file[8] = {
        [0] = CASTLES_LONG, [4] = CASTLES_LONG | CASTLES_SHORT, [7] = CASTLES_SHORT};
    if (square / 8 == 0)
        return by_file[square % 8];
    return square / 8 == 7 ? (unsigned)by_file[square % 8] << 2 : 0;
}

static uint16_t one_more(uint16_t counter) {
    return counter == UINT16_MAX ? counter : (uint16_t)(counter + 1);
}

ChessPosition chess_after(const ChessPosition *position, ChessMove move) {
    ChessPosition next = with_men_moved(position, move);
    bool is_pawn = position->kinds[PAWN] & bit_at(move.from);
    bool takes = all_men(position) & bit_at(move.to);
    bool is_double_step = is_pawn && (move.to == move.from + 16 || move.from == move.to + 16);
    next.to_move = !position->to_move;
    next.castling &= (uint8_t) ~(rights_tied_to(move.from) | rights_tied_to(move.to));
    next.quiet_plies = is_pawn || takes ? 0 : one_more(position->quiet_plies);
    if (position->to_move == BLACK)
        next.move_number = one_more(position->move_number);
    next.en_passant = (Square)(is_double_step ? (move.from + move.to) / 2 : NO_SQUARE);
    chess_settle_en_passant(&next);
    return next;
}

static uint64_t pawn_arrivals(const ChessPosition *position, Square from) {
    Side side = position->to_move;
    uint64_t empty = ~all_men(position);
    uint64_t prey = position->sides[!side];
    if (position->en_passant != NO_SQUARE)
        prey |= bit_at(position->en_passant);
    uint64_t steps = (side == WHITE ? bit_at(from) << 8 : bit_at(from) >> 8) & empty;
    if (from / 8 == (side == WHITE ? 1 : 6))
        steps |= (side == WHITE ? steps << 8 : steps >> 8) & empty;
    return steps | (attacked_from(from, side, PAWN, 0) & prey);
}

/* A right implies that king and rook are at home. The king's arrival is checked like any other. */
static uint64_t castling_arrivals(const ChessPosition *position, Square king) {
    Side side = position->to_move;
    unsigned rights = (unsigned)position->castling >> 2 * side & (CASTLES_SHORT | CASTLES_LONG);
    if (!rights || chess_in_check(position, side))
        return 0;
    uint64_t home_rank = all_men(position) >> king / 8 * 8;
    uint64_t arrivals = 0;
    if (rights & CASTLES_SHORT && !(home_rank & 0x60) &&
        !enemies_bearing_on(position, (Square)(king + 1), side))
        arrivals |= bit_at(king) << 2;
    if (rights & CASTLES_LONG && !(home_rank & 0x0e) &&
        !enemies_bearing_on(position, (Square)(king - 1), side))
        arrivals |= bit_at(king) >> 2;
    return arrivals;
}

static uint64_t arrivals_of(const ChessPosition *position, Square from, ChessKind kind) {
    if (kind == PAWN)
        return pawn_arrivals(position, from);
    Side side = position->to_move;
    uint64_t arrivals = attacked_from(from, side, kind, all_men(position)) & ~position->sides[side];
    return kind == KING ? arrivals | castling_arrivals(position, from) : arrivals;
}

uint32_t chess_moves_between(const ChessPosition *position, uint64_t starts, uint64_t ends,
                             ChessMove *moves) {
    uint32_t count = 0;
    for (uint64_t men = position->sides[position->to_move] & starts; men; men &= men - 1) {
        Square from = (Square)lowest_bit(men);
        ChessKind kind = chess_kind_at(position, from);
        for (uint64_t left = arrivals_of(position, from, kind) & ends; left; left &= left - 1) {
            ChessMove move = {from, (Square)lowest_bit(left), PAWN};
            if (!leaves_king_safe(position, move))
                continue;
            if (kind != PAWN || (move.to / 8 != 0 && move.to / 8 != 7))
                moves[count++] = move;
            else
                for (move.promotion = KNIGHT; move.promotion <= QUEEN; move.promotion++)
                    moves[count++] = move;
        }
    }
    return count;
}

bool chess_meets(const ChessPosition *position, const ChessTarget *target) {
    if (target->to_move != EITHER_SIDE && target->to_move != position->to_move)
        return false;
    unsigned tally[CHESS_VALUES] = {0};
    for (unsigned square = 0; square < SQUARES; square++) {
        Value value = chess_value_at(position, (Square)square);
        if (!(target->accepts[square] & bit_at(value)))
            return false;
        tally[value]++;
    }
    for (uint32_t i = 0; i < target->count_count; i++) {
        const MenCount *wanted = &target->counts[i];
        unsigned men = 0;
        for (unsigned value = 0; value < CHESS_VALUES; value++)
            men += wanted->values & bit_at(value) ? tally[value] : 0;
        if (men < wanted->least || men > wanted->most)
            return false;
    }
    if (target->end == END_ANY)
        return true;
    ChessMove moves[MAX_CHESS_MOVES];
    return chess_in_check(position, position->to_move) == (target->end == END_MATE) &&
           chess_legal_moves(position, moves) == 0;
}

uint32_t chess_legal_moves(const ChessPosition *position, ChessMove *moves) {
    return chess_moves_between(position, UINT64_MAX, UINT64_MAX, moves);
}
