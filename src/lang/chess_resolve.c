/* From what a written move says to the legal moves that it may mean, or to why there are none. */
#include "lang/chess_written.h"

#include "base/text.h"
#include "model/chess_board.h"

#include <stdlib.h>

static ChessWing wing_of_square(Square square) {
    return square % 8 < 4 ? QUEENS_WING : KINGS_WING;
}

/* Of two rooks or knights in a diagram, one that is at home keeps its name. Otherwise the king's
 * is that nearer the h-file. */
static void name_pair(uint8_t *wings, uint64_t pair) {
    if (count_bits(pair) != 2)
        return;
    unsigned first = lowest_bit(pair);
    unsigned last = bit_length(pair) - 1;
    if (!wings[first] && !wings[last] && first % 8 != last % 8)
        wings[first % 8 > last % 8 ? first : last] = KINGS_WING;
    if (!wings[first] != !wings[last])
        wings[wings[first] ? last : first] =
            (wings[first] | wings[last]) == KINGS_WING ? QUEENS_WING : KINGS_WING;
}

TrackedPosition chess_track_from(const ChessPosition *start) {
    static const ChessKind home[] = {ROOK, KNIGHT, BISHOP, QUEEN, KING, BISHOP, KNIGHT, ROOK};
    TrackedPosition tracked = {.position = *start};
    for (unsigned square = 0; square < SQUARES; square++) {
        ChessKind kind = chess_kind_at(start, (Square)square);
        bool black = start->sides[BLACK] & bit_at(square);
        bool light = (square / 8 + square) % 2;
        if (kind == BISHOP)
            tracked.wings[square] = light != black ? KINGS_WING : QUEENS_WING;
        else if (kind == home[square % 8] && square / 8 == (black ? 7 : 0))
            tracked.wings[square] = (uint8_t)wing_of_square((Square)square);
    }
    for (Side side = WHITE; side <= BLACK; side++) {
        name_pair(tracked.wings, start->sides[side] & start->kinds[ROOK]);
        name_pair(tracked.wings, start->sides[side] & start->kinds[KNIGHT]);
    }
    return tracked;
}

void chess_track_move(TrackedPosition *tracked, ChessMove move) {
    if (castling_of_move(&tracked->position, move))
        tracked->wings[(move.from + move.to) / 2] = (uint8_t)wing_of_square(move.to);
    tracked->wings[move.to] = tracked->wings[move.from];
    tracked->position = chess_after(&tracked->position, move);
}

static bool man_fits(const TrackedPosition *tracked, const WrittenMan *man, Square square) {
    return man->squares & bit_at(square) &&
           (man->kind == CHESS_KINDS || tracked->position.kinds[man->kind] & bit_at(square)) &&
           (man->wing == NO_WING || man->wing == tracked->wings[square] ||
            man->wing == wing_of_square(square));
}

/* The tests of a move. The first must hold, and the rest only choose among moves. */
typedef bool MoveTest(const TrackedPosition *tracked, const WrittenMove *written, ChessMove move);

static bool fits(const TrackedPosition *tracked, const WrittenMove *written, ChessMove move) {
    unsigned castles = castling_of_move(&tracked->position, move);
    if (written->castles)
        return castles & written->castles;
    /* e1g1 is castling, but Kg1 is not. */
    if (castles && count_bits(written->mover.squares) != 1)
        return false;
    if (!(written->to & bit_at(move.to)) || !man_fits(tracked, &written->mover, move.from) ||
        (written->promotion != PAWN && written->promotion != move.promotion))
        return false;
    Square victim = victim_of_move(&tracked->position, move);
    if (victim == NO_SQUARE)
        return !written->captures;
    if (written->captures)
        return man_fits(tracked, &written->victim, victim);
    return !(written->descriptive && written->mover.kind == PAWN);
}

static bool mover_began_there(const TrackedPosition *tracked, const WrittenMove *written,
                              ChessMove move) {
    return written->mover.wing == NO_WING || written->mover.wing == tracked->wings[move.from];
}

static bool victim_began_there(const TrackedPosition *tracked, const WrittenMove *written,
                               ChessMove move) {
    return written->victim.wing == NO_WING || written->victim.wing == tracked->wings[move.to];
}

static bool takes_as_marked(const TrackedPosition *tracked, const WrittenMove *written,
                            ChessMove move) {
    Square victim = victim_of_move(&tracked->position, move);
    if (written->en_passant)
        return victim != NO_SQUARE && victim != move.to;
    return written->captures == (victim != NO_SQUARE);
}

/* In descriptive notation the want of a "ch" tells as much as its presence. */
static bool checks_as_marked(const TrackedPosition *tracked, const WrittenMove *written,
                             ChessMove move) {
    ChessPosition after = chess_after(&tracked->position, move);
    return (!written->checks && !written->descriptive) ||
           written->checks == chess_in_check(&after, after.to_move);
}

static bool discovers_as_marked(const TrackedPosition *tracked, const WrittenMove *written,
                                ChessMove move) {
    ChessPosition after = chess_after(&tracked->position, move);
    uint64_t checkers = chess_checkers(&after, after.to_move);
    return written->doubles ? count_bits(checkers) > 1
                            : !written->discovers || checkers & ~bit_at(move.to);
}

static bool mates_as_marked(const TrackedPosition *tracked, const WrittenMove *written,
                            ChessMove move) {
    ChessMove replies[MAX_CHESS_MOVES];
    ChessPosition after = chess_after(&tracked->position, move);
    return !written->mates ||
           (chess_in_check(&after, after.to_move) && chess_legal_moves(&after, replies) == 0);
}

/* Moves those that pass to the front. If none does, the list is as it was. */
static uint32_t keep(const TrackedPosition *tracked, const WrittenMove *written, MoveTest *test,
                     ChessMove *moves, uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (test(tracked, written, moves[i]))
            moves[kept++] = moves[i];
    return kept;
}

uint32_t chess_moves_meant(const TrackedPosition *tracked, const WrittenMove *written,
                           ChessMove *moves) {
    static MoveTest *const preferences[] = {takes_as_marked,     mover_began_there,
                                            victim_began_there,  checks_as_marked,
                                            discovers_as_marked, mates_as_marked};
    uint32_t count =
        keep(tracked, written, fits, moves, chess_legal_moves(&tracked->position, moves));
    for (size_t i = 0; i < LENGTH_OF(preferences) && count > 1; i++) {
        uint32_t kept = keep(tracked, written, preferences[i], moves, count);
        count = kept > 0 ? kept : count;
    }
    return count;
}

static const char *why_no_castling(const ChessPosition *position, unsigned ways) {
    unsigned rights = (unsigned)position->castling >> 2 * position->to_move & ways;
    uint64_t home = (position->sides[WHITE] | position->sides[BLACK]) >> 56 * position->to_move;
    unsigned clear = (home & 0x60 ? 0U : CASTLES_SHORT) | (home & 0x0e ? 0U : CASTLES_LONG);
    if (!rights)
        return "the right to castle has been lost";
    if (!(rights & clear))
        return "a man stands between the king and the rook";
    if (chess_in_check(position, position->to_move))
        return "the king may not castle out of check";
    return "the king may not castle through check or into it";
}

/* A queen in the king's place blocks the same lines and makes the same steps, and fears nothing. */
static bool fits_but_for_check(const TrackedPosition *tracked, const WrittenMove *written) {
    ChessPosition fearless = tracked->position;
    uint64_t king = fearless.kinds[KING] & fearless.sides[fearless.to_move];
    fearless.kinds[KING] ^= king;
    fearless.kinds[QUEEN] |= king;
    fearless.castling = 0;
    ChessMove moves[MAX_CHESS_MOVES];
    uint32_t count = chess_legal_moves(&fearless, moves);
    for (uint32_t i = 0; i < count; i++) {
        ChessMove move = moves[i];
        bool step = abs(move.from % 8 - move.to % 8) <= 1 && abs(move.from / 8 - move.to / 8) <= 1;
        if ((step || !(king & bit_at(move.from))) && fits(tracked, written, move))
            return true;
    }
    return false;
}

static void add_squares(Text *text, uint64_t squares) {
    for (; squares; squares &= squares - 1)
        text_format(text, "%c%u%s", (char)('a' + lowest_bit(squares) % 8),
                    lowest_bit(squares) / 8 + 1, squares & (squares - 1) ? " or " : "");
}

static void add_man(Text *text, Side side, const WrittenMan *man) {
    static const char *const wings[] = {"", "king's ", "queen's "};
    text_format(text, "%s %s%s", side == WHITE ? "white" : "black", wings[man->wing],
                chess_kind_word(man->kind));
}

/* Where the man was said to stand, if that narrows it down. */
static void add_standing(Text *text, uint64_t squares) {
    if (squares == UINT64_MAX || squares == 0)
        return;
    unsigned first = lowest_bit(squares);
    unsigned last = bit_length(squares) - 1;
    text_add(text, " on ");
    if (count_bits(squares) <= 2)
        add_squares(text, squares);
    else if (first / 8 == last / 8)
        text_format(text, "rank %u", first / 8 + 1);
    else if (first % 8 == last % 8)
        text_format(text, "the %c-file", (char)('a' + first % 8));
    else
        text_format(text, "the %c- or %c-file", (char)('a' + first % 8), (char)('a' + last % 8));
}

static void add_out_of_reach(Text *text, Side side, const WrittenMove *written) {
    text_add(text, "no ");
    add_man(text, side, &written->mover);
    /* A pawn's advance implies its file, which was not written. */
    if (written->mover.kind != PAWN || written->descriptive ||
        !(written->mover.squares & written->to))
        add_standing(text, written->mover.squares);
    if (written->to == UINT64_MAX) {
        text_add(text, " can take a ");
        add_man(text, side == WHITE ? BLACK : WHITE, &written->victim);
        add_standing(text, written->victim.squares);
    } else {
        text_add(text, written->captures && written->mover.kind == PAWN ? " can take on "
                                                                        : " can reach ");
        add_squares(text, written->to);
    }
}

const char *chess_why_illegal(Arena *arena, const TrackedPosition *tracked,
                              const WrittenMove *written) {
    ChessMove moves[MAX_CHESS_MOVES];
    if (chess_legal_moves(&tracked->position, moves) == 0)
        return "the game is already over";
    if (written->castles)
        return why_no_castling(&tracked->position, written->castles);
    if (fits_but_for_check(tracked, written))
        return "it would leave the king in check";
    WrittenMove unpromoted = *written;
    unpromoted.promotion = PAWN;
    if (chess_moves_meant(tracked, &unpromoted, moves) > 0)
        return "only a pawn that reaches the last rank is promoted";
    WrittenMove quiet = *written;
    quiet.captures = false;
    Text text = {.arena = arena};
    if (!written->descriptive && chess_moves_meant(tracked, &quiet, moves) > 0) {
        text_add(&text, "it is marked as a capture, but there is nothing to take on ");
        add_squares(&text, written->to);
    } else {
        add_out_of_reach(&text, tracked->position.to_move, written);
    }
    return text_string(&text);
}
