/* What is plainly wrong with a chess position. It takes no account of how the men came there. */
#include "lang/diagram.h"

#include "model/chess_board.h"

#include <stdlib.h>
#include <string.h>

#define LIGHT_SQUARES UINT64_C(0x55aa55aa55aa55aa)
#define END_RANKS UINT64_C(0xff000000000000ff)
/* The arguments for "%c%c". */
#define SQUARE_ARGUMENTS(square) (int)('a' + (square) % 8), (int)('1' + (square) / 8)

static uint64_t men_of(const ChessPosition *position, Side side, ChessKind kind) {
    return position->sides[side] & position->kinds[kind];
}

/* The open squares are left empty. */
static ChessPosition position_of(const Diagram *diagram) {
    ChessPosition position = {.to_move = diagram->to_move,
                              .en_passant = NO_SQUARE,
                              .quiet_plies = diagram->quiet_plies,
                              .move_number = diagram->move_number};
    for (unsigned square = 0; square < SQUARES; square++)
        if (diagram->values[square] != FEN_ANYTHING)
            chess_put(&position, (Square)square, diagram->values[square]);
    return position;
}

/* The first square that is left open, or SQUARES. */
static unsigned first_open(const Diagram *diagram) {
    unsigned square = 0;
    while (square < SQUARES && diagram->values[square] != FEN_ANYTHING)
        square++;
    return square;
}

static unsigned excess(uint64_t men, unsigned usual) {
    return MAX(count_bits(men), usual) - usual;
}

static unsigned promoted_men(const ChessPosition *position, Side side) {
    uint64_t bishops = men_of(position, side, BISHOP);
    return excess(men_of(position, side, QUEEN), 1) + excess(men_of(position, side, ROOK), 2) +
           excess(men_of(position, side, KNIGHT), 2) + excess(bishops & LIGHT_SQUARES, 1) +
           excess(bishops & ~LIGHT_SQUARES, 1);
}

static bool check_army(Reader *reader, const Diagram *diagram, const ChessPosition *position,
                       Side side) {
    const char *name = chess_side_name(side);
    uint64_t kings = men_of(position, side, KING);
    unsigned pawns = count_bits(men_of(position, side, PAWN));
    unsigned men = count_bits(position->sides[side]);
    unsigned promoted = promoted_men(position, side);
    if (count_bits(kings) > 1)
        return FAIL(reader, diagram->places[lowest_bit(kings)],
                    "%s has %u kings; a side has at most one", name, count_bits(kings));
    if (pawns > 8)
        return FAIL(reader, diagram->span, "%s has %u pawns; a side has at most 8", name, pawns);
    if (men > 16)
        return FAIL(reader, diagram->span, "%s has %u men; a side has at most 16", name, men);
    return promoted + pawns <= 8 ||
           FAIL(reader, diagram->span, "%s has %u promoted %s, but only %u missing pawn%s", name,
                promoted, promoted == 1 ? "man" : "men", 8 - pawns, plural_s(8 - pawns));
}

static bool check_squares(Reader *reader, const Diagram *diagram, const ChessPosition *position) {
    uint64_t stranded = position->kinds[PAWN] & END_RANKS;
    if (stranded) {
        unsigned square = lowest_bit(stranded);
        return FAIL(reader, diagram->places[square],
                    "there is a pawn on %c%c, and none can stand on the %s rank",
                    SQUARE_ARGUMENTS(square), square < 8 ? "first" : "eighth");
    }
    if (count_bits(position->kinds[KING]) < 2)
        return true;
    int white = (int)lowest_bit(men_of(position, WHITE, KING));
    int black = (int)lowest_bit(men_of(position, BLACK, KING));
    return abs(white % 8 - black % 8) > 1 || abs(white / 8 - black / 8) > 1 ||
           FAIL(reader, diagram->places[white], "the kings touch, on %c%c and %c%c",
                SQUARE_ARGUMENTS(white), SQUARE_ARGUMENTS(black));
}

static bool check_attacks(Reader *reader, const Diagram *diagram, const ChessPosition *position,
                          Side side) {
    uint64_t checkers = chess_checkers(position, side);
    if (!checkers)
        return true;
    Span king = diagram->places[lowest_bit(men_of(position, side, KING))];
    if (chess_in_check(position, !side))
        return FAIL(reader, king, "both kings are in check");
    if (diagram->to_move == !side)
        return FAIL(reader, king, "%s is in check from %c%c, but it is %s's move",
                    chess_side_name(side), SQUARE_ARGUMENTS(lowest_bit(checkers)),
                    chess_side_name(!side));
    return count_bits(checkers) <= 2 ||
           FAIL(reader, king, "%s is in check from %u men, and no move gives a triple check",
                chess_side_name(side), count_bits(checkers));
}

bool diagram_check(Reader *reader, const Diagram *diagram) {
    ChessPosition position = position_of(diagram);
    if (!check_army(reader, diagram, &position, WHITE) ||
        !check_army(reader, diagram, &position, BLACK) ||
        !check_squares(reader, diagram, &position))
        return false;
    /* A man on an open square might block a check. */
    return first_open(diagram) < SQUARES || (check_attacks(reader, diagram, &position, WHITE) &&
                                             check_attacks(reader, diagram, &position, BLACK));
}

/* Where the field is absent, a side may castle if its king and rook are at home. */
static bool settle_castling(Reader *reader, const Diagram *diagram, ChessPosition *position) {
    Span field = diagram->castling;
    for (unsigned right = 0; right < 4; right++) {
        Side side = right < 2 ? WHITE : BLACK;
        unsigned king = side == WHITE ? 4 : 60;
        unsigned rook = right % 2 == 0 ? king + 3 : king - 4;
        bool has_king = diagram->values[king] == chess_value(side, KING);
        bool is_home = has_king && diagram->values[rook] == chess_value(side, ROOK);
        const char *letter =
            field.line ? memchr(span_text(field), FEN_CASTLING[right], field.length) : NULL;
        if (letter && !is_home)
            return FAIL(reader, span_part(field, (uint32_t)(letter - span_text(field)), 1),
                        "the castling right '%c' needs %s's %s on %c%c", *letter,
                        chess_side_name(side), has_king ? "rook" : "king",
                        SQUARE_ARGUMENTS(has_king ? rook : king));
        if (letter || (is_home && !field.line))
            position->castling |= (uint8_t)bit_at(right);
    }
    return true;
}

static bool settle_en_passant(Reader *reader, const Diagram *diagram, ChessPosition *position) {
    Span field = diagram->en_passant;
    if (!field.line)
        return true;
    Side side = position->to_move;
    int passed = (span_text(field)[1] - '1') * 8 + (span_text(field)[0] - 'a');
    int rank = side == WHITE ? 6 : 3;
    if (passed / 8 + 1 != rank)
        return FAIL(reader, field, "with %s to move, an en passant square is on rank %d",
                    chess_side_name(side), rank);
    int from = side == WHITE ? passed + 8 : passed - 8;
    int to = 2 * passed - from;
    if (diagram->values[to] != chess_value(!side, PAWN) || diagram->values[passed] != EMPTY ||
        diagram->values[from] != EMPTY)
        return FAIL(reader, field,
                    "the en passant square is impossible: no %s pawn can just have moved from "
                    "%c%c to %c%c",
                    chess_side_word(!side), SQUARE_ARGUMENTS(from), SQUARE_ARGUMENTS(to));
    position->en_passant = (Square)passed;
    chess_settle_en_passant(position);
    return true;
}

bool diagram_settle(Reader *reader, const Diagram *diagram, ChessPosition *position) {
    if (first_open(diagram) < SQUARES)
        return FAIL(reader, diagram->places[first_open(diagram)],
                    "'?' is for a goal; a start says what each square holds");
    *position = position_of(diagram);
    return diagram_check(reader, diagram) && settle_castling(reader, diagram, position) &&
           settle_en_passant(reader, diagram, position);
}
