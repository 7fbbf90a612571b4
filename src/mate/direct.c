#include "mate/direct.h"

#include "mate/tally.h"
#include "mate/variations.h"

/* Other threads are woken once the search has seen so many positions. */
enum { LEAST_WORK_SHARED = 2000 };

typedef struct KeySearch {
    const ChessTask *task;
    ChessMemo memo;
    Forcer *forcers;
    uint32_t moves; /* that are being tried */
    uint32_t try_count;
    Variation *tries; /* every first move; `plies` is 0 until it is shown to be a key */
} KeySearch;

static void try_key(void *argument, size_t index, unsigned worker) {
    KeySearch *search = argument;
    Variation *try = &search->tries[index];
    Forcer *forcer = &search->forcers[worker];
    forcer->pace.depth = 2 * search->moves - 1;
    ChessPosition next;
    board_play(&next, &search->task->chess->start, try->move);
    if (!try->plies && forcer_dooms(forcer, &next, search->moves - 1))
        try->plies = 2 * search->moves - 1;
}

static bool open_search(KeySearch *search) {
    const ChessTask *task = search->task;
    unsigned threads = task->budget->options.threads;
    ChessMove moves[MAX_CHESS_MOVES];
    search->try_count = board_moves(&task->chess->start, moves);
    board_sort_moves(moves, search->try_count);
    search->tries = ARENA_NEW(task->results, Variation, search->try_count);
    search->forcers = budget_alloc(task->budget, threads, sizeof(Forcer));
    if (!search->tries || !search->forcers ||
        !chess_memo_open(&search->memo, task->budget, 1, threads))
        return false;
    for (uint32_t i = 0; i < search->try_count; i++)
        search->tries[i].move = moves[i];
    for (unsigned i = 0; i < threads; i++)
        forcer_init(&search->forcers[i], &search->memo, task->chess->end);
    search->forcers[0].pace.reports = true;
    return true;
}

/* Notes the first of the quickest keys, or else that the moves tried are too few. */
static bool note_shortest(KeySearch *search, Answer *answer) {
    const ChessTask *task = search->task;
    for (uint32_t i = 0; i < search->try_count; i++)
        if (search->tries[i].plies) {
            if (!variations_best_line(search->forcers, task->results, &task->chess->start,
                                      &search->tries[i], &answer->line))
                return false;
            answer->length = answer->line.count;
            answer->has_line = answer->optimal = true;
            return true;
        }
    answer->lower_bound += 2;
    return true;
}

static bool find_keys(KeySearch *search, uint32_t moves, Answer *answer) {
    for (search->moves = 1; search->moves <= moves; search->moves++) {
        bool parallel = search->forcers[0].pace.positions >= LEAST_WORK_SHARED;
        if (!budget_for_each(search->task->budget, parallel, search->try_count, try_key, search) ||
            (!answer->has_line && !note_shortest(search, answer)))
            return false;
    }
    return true;
}

static lf_status write_solution(KeySearch *search, uint32_t moves, uint32_t tree_plies,
                                Answer *answer) {
    const ChessTask *task = search->task;
    uint32_t count = 0;
    for (uint32_t i = 0; i < search->try_count; i++)
        if (search->tries[i].plies)
            search->tries[count++] = search->tries[i];
    if (count == 0) {
        answer->reason =
            arena_format(task->results, "%s cannot force %s in %u move%s: every line was tried.",
                         task->chess->start.to_move == WHITE ? "White" : "Black",
                         task->chess->end == END_MATE ? "mate" : "stalemate", moves,
                         moves == 1 ? "" : "s or fewer");
        return answer->reason ? LF_IMPOSSIBLE : LF_UNKNOWN;
    }
    if (!variations_grow(search->forcers, task->results, &task->chess->start, moves, tree_plies,
                         search->tries, count) ||
        !big_add_small(task->results, &answer->solutions, count))
        return LF_UNKNOWN;
    answer->key_count = count;
    answer->keys = search->tries;
    return LF_SOLVED;
}

Answer direct_solve(const ChessTask *task, uint32_t tree_plies) {
    if (task->chess->plies > MAX_SEARCH_PLIES)
        return chess_too_deep(task);
    uint32_t moves = (task->chess->plies + 1) / 2;
    budget_explain(task->budget, "One side defends, so trying each first move against every "
                                 "defence, one move deeper at a time.");
    KeySearch search = {.task = task};
    Answer answer = {.lower_bound = 1};
    if (open_search(&search) && find_keys(&search, moves, &answer))
        answer.status = write_solution(&search, moves, tree_plies, &answer);
    if (answer.status == LF_UNKNOWN)
        answer.limit = budget_limit(task->budget);
    chess_memo_close(&search.memo);
    budget_free(task->budget, search.forcers);
    return answer;
}

lf_status can_force_mate(Budget *budget, const ChessPosition *position, uint32_t moves) {
    /* Nothing transposes in so few moves. */
    enum { MOST_WITHOUT_MEMO = 2 };
    ChessMemo memo = {.budget = budget};
    if (moves > MOST_WITHOUT_MEMO && !chess_memo_open(&memo, budget, 1, 1))
        return LF_UNKNOWN;
    Forcer forcer;
    forcer_init(&forcer, &memo, END_MATE);
    bool forced = forcer_fewest(&forcer, position, MIN(moves, MAX_FORCING_MOVES)) != 0;
    chess_memo_close(&memo);
    if (forced)
        return LF_SOLVED;
    return forcer.pace.stopped || moves > MAX_FORCING_MOVES ? LF_UNKNOWN : LF_IMPOSSIBLE;
}
