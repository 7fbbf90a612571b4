#include "mate/tally.h"

#include "mate/escape.h"

#include <string.h>

/* Threads share out the games by their first two half-moves, where they are long enough to pay. */
enum { SHARED_PLIES = 2, LEAST_PLIES_SHARED = 5 };

typedef struct Counter {
    _Alignas(64) ChessPace pace;
    uint64_t *sums; /* a count for each number of half-moves left, and then this thread's total */
    bool overflowed;
} Counter;

typedef struct Count {
    GameTally *tally;
    ChessFinisher finish;
    bool prunes;
    size_t width;
    uint32_t plies; /* that follow each opening */
    ChessPosition *openings;
    size_t opening_count, opening_capacity;
    Counter *counters;
} Count;

static void add_count(Counter *counter, uint64_t *sum, const uint64_t *more, size_t width) {
    limbs_add(sum, width, more, width);
    /* The top bit is kept clear, so that no carry is ever lost. */
    if (sum[width - 1] >> 63)
        counter->overflowed = counter->pace.stopped = true;
}

static uint64_t count_last_two(const Count *count, const ChessPosition *board,
                               const ChessMove *moves, uint32_t move_count) {
    uint64_t games = 0;
    for (uint32_t i = 0; i < move_count; i++) {
        ChessPosition next;
        board_play(&next, board, moves[i]);
        games += count->finish(&next, NULL);
    }
    return games;
}

/* The result lasts until the next call with as many `plies`. */
static const uint64_t *count_from(const Count *count, Counter *counter, const ChessPosition *board,
                                  uint32_t plies) {
    GameTally *tally = count->tally;
    uint64_t *sum = counter->sums + plies * count->width;
    memset(sum, 0, count->width * sizeof *sum);
    if (plies < 2) {
        sum[0] = plies ? count->finish(board, NULL) : board_has_ended(board, tally->end);
        return sum;
    }
    if (count->prunes && chess_is_hopeless(board, chess_last_mover(board, plies), tally->end))
        return sum;
    ChessMove moves[MAX_CHESS_MOVES];
    uint32_t move_count = board_moves(board, moves);
    if (plies == 2 && count->prunes && tally->end == END_MATE)
        move_count = chess_sift_replies(board, moves, move_count);
    bool remembers = plies > 2 || move_count > FEW_REPLIES;
    if (remembers && chess_memo_find(&tally->memo, board, plies, sum))
        return sum;
    if (plies == 2)
        sum[0] = count_last_two(count, board, moves, move_count);
    for (uint32_t i = 0; plies > 2 && i < move_count && !counter->pace.stopped; i++) {
        ChessPosition next;
        board_play(&next, board, moves[i]);
        add_count(counter, sum, count_from(count, counter, &next, plies - 1), count->width);
    }
    if (!chess_pace_spent(&counter->pace, move_count + 1) && remembers)
        chess_memo_keep(&tally->memo, board, plies, plies, sum);
    return sum;
}

static uint64_t *total_of(const Count *count, const Counter *counter) {
    return counter->sums + (count->plies + 1) * count->width;
}

static void count_opening(void *argument, size_t index, unsigned worker) {
    const Count *count = argument;
    Counter *counter = &count->counters[worker];
    if (!counter->pace.stopped)
        add_count(counter, total_of(count, counter),
                  count_from(count, counter, &count->openings[index], count->plies), count->width);
}

static bool list_openings(Count *count, const ChessPosition *board, uint32_t plies) {
    if (plies == 0) {
        if (!budget_reserve(count->tally->budget, &count->openings, &count->opening_capacity,
                            count->opening_count + 1, sizeof *board))
            return false;
        count->openings[count->opening_count++] = *board;
        return true;
    }
    ChessMove moves[MAX_CHESS_MOVES];
    uint32_t move_count = board_moves(board, moves);
    for (uint32_t i = 0; i < move_count; i++) {
        ChessPosition next;
        board_play(&next, board, moves[i]);
        if (!list_openings(count, &next, plies - 1))
            return false;
    }
    return true;
}

/* LF_FAILED if the counts need more words. */
static lf_status count_at_width(Count *count, uint32_t depth, Arena *arena, BigCount *sum) {
    Budget *budget = count->tally->budget;
    unsigned threads = budget->options.threads;
    Arena scratch = {.budget = budget};
    count->counters = ARENA_NEW(&scratch, Counter, threads);
    for (unsigned i = 0; !scratch.failed && i < threads; i++)
        count->counters[i] =
            (Counter){.pace = {.budget = budget, .depth = depth, .reports = i == 0},
                      .sums = ARENA_NEW(&scratch, uint64_t, (count->plies + 2) * count->width)};
    bool done = !scratch.failed &&
                budget_for_each(budget, true, count->opening_count, count_opening, count);
    bool overflowed = false;
    for (unsigned i = 0; done && i < threads; i++)
        overflowed |= count->counters[i].overflowed;
    for (unsigned i = 0; done && !overflowed && i < threads; i++)
        done = big_add(arena, sum, total_of(count, &count->counters[i]), count->width);
    arena_free(&scratch);
    return !done ? LF_UNKNOWN : overflowed ? LF_FAILED : LF_SOLVED;
}

bool tally_games(GameTally *tally, const ChessPosition *start, uint32_t plies, Arena *arena,
                 BigCount *sum) {
    Budget *budget = tally->budget;
    uint32_t shared = plies >= LEAST_PLIES_SHARED && budget->options.threads > 1 ? SHARED_PLIES : 0;
    Count count = {.tally = tally,
                   .finish = chess_finisher(budget, tally->end),
                   .prunes = budget_allows(budget, LF_SHORTCUT_DEAD_POSITIONS),
                   .width = MAX(tally->memo.width, 1),
                   .plies = plies - shared};
    lf_status status = list_openings(&count, start, shared) ? LF_FAILED : LF_UNKNOWN;
    for (; status == LF_FAILED; count.width *= 2) {
        if (tally->memo.width != count.width) {
            chess_memo_close(&tally->memo);
            if (!chess_memo_open(&tally->memo, budget, count.width, budget->options.threads))
                break;
        }
        status = count_at_width(&count, plies, arena, sum);
    }
    budget_free(budget, count.openings);
    return status == LF_SOLVED;
}

void tally_games_free(GameTally *tally) {
    chess_memo_close(&tally->memo);
}

Answer chess_too_deep(const ChessTask *task) {
    const char *reason = arena_format(
        task->results, "a search of chess can go at most %d half-moves deep", MAX_SEARCH_PLIES);
    return reason ? (Answer){.status = LF_ERROR, .reason = reason}
                  : (Answer){.limit = LF_LIMIT_MEMORY};
}
