#include "mate/force.h"

#include "mate/escape.h"

/* A position's value is the most moves that are known to be too few; and this, if one more will do.
 */
enum { ONE_MORE_WINS = 256 };

/* What makes a defence likely to work, and cheap to prove. */
enum { FOR_CHECK = 40, FOR_LAST_SUCCESS = 1, FOR_FLIGHT = 2, FOR_CLEAR_FLIGHT = 3 };
static const int16_t FOR_TAKING[CHESS_KINDS] = {6, 16, 16, 22, 36, 0};

void forcer_init(Forcer *forcer, ChessMemo *memo, ChessEnd end) {
    *forcer = (Forcer){.pace = {.budget = memo->budget},
                       .memo = memo,
                       .end = end,
                       .finish = chess_finisher(memo->budget, end),
                       .prunes = budget_allows(memo->budget, LF_SHORTCUT_DEAD_POSITIONS)};
}

static bool same_move(ChessMove a, ChessMove b) {
    return a.from == b.from && a.to == b.to && a.promotion == b.promotion;
}

static void put_first(ChessMove *moves, uint32_t count, ChessMove wanted) {
    for (uint32_t i = 0; i < count; i++)
        if (same_move(moves[i], wanted)) {
            moves[i] = moves[0];
            moves[0] = wanted;
            return;
        }
}

/* Highest first. */
static void sort_by_score(ChessMove *moves, int *scores, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        ChessMove move = moves[i];
        int score = scores[i];
        uint32_t at = i;
        for (; at > 0 && scores[at - 1] < score; at--) {
            moves[at] = moves[at - 1];
            scores[at] = scores[at - 1];
        }
        moves[at] = move;
        scores[at] = score;
    }
}

/* The two orderings are kept out of line, so that their arrays are not in every frame. */
__attribute__((noinline)) static void order_defences(Forcer *forcer, const ChessPosition *board,
                                                     ChessMove *defences, uint32_t count,
                                                     uint32_t moves) {
    unsigned us = board->to_move;
    uint64_t theirs = board->sides[us ^ 1];
    uint64_t safe = ~board_guarded(board, us ^ 1, theirs, UINT64_MAX,
                                   board_occupied(board) ^ board_men(board, us, KING));
    uint64_t clear = ~board_widest_reach(board, us ^ 1);
    int scores[MAX_CHESS_MOVES];
    for (uint32_t i = 0; i < count; i++) {
        ChessMove move = defences[i];
        ChessPosition next;
        board_play(&next, board, move);
        uint64_t crown = board_men(&next, us, KING);
        uint64_t flights = crown ? chess_lines[lowest_bit(crown)].king & safe & ~next.sides[us] : 0;
        scores[i] = FOR_FLIGHT * (int)count_bits(flights) +
                    FOR_CLEAR_FLIGHT * (int)count_bits(flights & clear) +
                    (board_in_check(&next) ? FOR_CHECK : 0) +
                    (theirs >> move.to & 1 ? FOR_TAKING[board_kind_at(board, move.to)] : 0) +
                    (move.promotion == QUEEN ? FOR_TAKING[ROOK] : 0) +
                    (same_move(move, forcer->defences[moves]) ? FOR_LAST_SUCCESS : 0);
        uint64_t known = 0;
        if (moves > 2 && chess_memo_find(forcer->memo, &next, 0, &known))
            scores[i] += known % ONE_MORE_WINS >= moves ? 1000 : known & ONE_MORE_WINS ? -1000 : 0;
    }
    sort_by_score(defences, scores, count);
}

/* Those that leave the fewest replies come first. */
__attribute__((noinline)) static void order_attacks(Forcer *forcer, const ChessPosition *board,
                                                    ChessMove *attacks, uint32_t count) {
    ChessFinisher count_replies = chess_finisher(forcer->pace.budget, END_ANY);
    int scores[MAX_CHESS_MOVES];
    for (uint32_t i = 0; i < count; i++) {
        ChessPosition next;
        board_play(&next, board, attacks[i]);
        scores[i] = -(int)count_replies(&next, NULL);
    }
    sort_by_score(attacks, scores, count);
}

bool forcer_dooms(Forcer *forcer, const ChessPosition *board, uint32_t moves) {
    if (moves == 0)
        return board_has_ended(board, forcer->end);
    ChessMove defences[MAX_CHESS_MOVES];
    uint32_t count = board_moves(board, defences);
    if (count == 0)
        return board_in_check(board) == (forcer->end == END_MATE);
    if (moves > 1 && count > 1)
        order_defences(forcer, board, defences, count, moves);
    else
        put_first(defences, count, forcer->defences[moves]);
    for (uint32_t i = 0; i < count; i++) {
        ChessPosition next;
        board_play(&next, board, defences[i]);
        forcer->pace.positions++;
        if (!(moves == 1 ? forcer->finish(&next, NULL) : forcer_fewest(forcer, &next, moves))) {
            forcer->defences[moves] = defences[i];
            return false;
        }
    }
    return true;
}

/* `moves` is at least 2. */
static bool forces(Forcer *forcer, const ChessPosition *board, uint32_t moves) {
    ChessMove attacks[MAX_CHESS_MOVES];
    uint32_t count = board_moves(board, attacks);
    if (moves > 2)
        order_attacks(forcer, board, attacks, count);
    else if (forcer->prunes && forcer->end == END_MATE)
        count = chess_sift_attacks(board, attacks, count);
    chess_pace_spent(&forcer->pace, 1);
    put_first(attacks, count, forcer->attacks[moves]);
    for (uint32_t i = 0; i < count && !chess_pace_spent(&forcer->pace, 1); i++) {
        ChessPosition next;
        board_play(&next, board, attacks[i]);
        if (forcer_dooms(forcer, &next, moves - 1)) {
            forcer->attacks[moves] = attacks[i];
            return true;
        }
    }
    return false;
}

uint32_t forcer_fewest(Forcer *forcer, const ChessPosition *board, uint32_t moves) {
    if (moves == 0 || (forcer->prunes && chess_is_hopeless(board, board->to_move, forcer->end)))
        return 0;
    uint64_t known = 0;
    if ((moves == 1 || !chess_memo_find(forcer->memo, board, 0, &known)) &&
        forcer->finish(board, NULL))
        return 1;
    uint32_t too_few = MAX((uint32_t)known % ONE_MORE_WINS, 1);
    if (too_few >= moves)
        return 0;
    if (known & ONE_MORE_WINS)
        return too_few + 1;
    while (too_few < moves && !forces(forcer, board, too_few + 1))
        too_few++;
    if (forcer->pace.stopped)
        return 0;
    known = too_few | (too_few < moves ? ONE_MORE_WINS : 0);
    chess_memo_keep(forcer->memo, board, 0, too_few, &known);
    return too_few < moves ? too_few + 1 : 0;
}
