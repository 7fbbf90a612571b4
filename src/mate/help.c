#include "mate/help.h"

#include "mate/escape.h"
#include "mate/tally.h"

/* Shorter searches are over before other threads could help. */
enum { LEAST_PLIES_SCOUTED = 4 };

typedef struct Walker {
    _Alignas(64) ChessPace pace;
    size_t reply; /* that it is scouting */
    bool lists;   /* a scout does not: it only stops at the first game */
} Walker;

/* One thread walks through the games in order. After each first move, all threads scout the replies
 * and leave the dead ends in the memo for it. */
typedef struct Walk {
    const ChessTask *task;
    ChessFinisher finish;
    bool prunes;
    ChessMemo dead_ends;
    GameListener listener;
    uint64_t listed;
    ChessMove line[MAX_SEARCH_PLIES];

    Walker *scouts;
    const ChessPosition *scouted;
    const ChessMove *replies;
    atomic_size_t live_reply; /* one that leads to a game, after which none is worth scouting */
} Walk;

static void hand_over(Walk *walk, Walker *walker) {
    if (walker->lists)
        walk->listed++;
    if (!walker->lists || !walk->listener.each(walk->listener.context,
                                               (ChessLine){walk->task->chess->plies, walk->line}))
        walker->pace.stopped = true;
}

static bool walk_from(Walk *walk, Walker *walker, const ChessPosition *board, uint32_t plies);

static void scout_reply(void *argument, size_t index, unsigned worker) {
    Walk *walk = argument;
    Walker *scout = &walk->scouts[worker];
    scout->reply = index;
    scout->pace.stopped = false;
    ChessPosition next;
    board_play(&next, walk->scouted, walk->replies[index]);
    if (walk_from(walk, scout, &next, walk->task->chess->plies - 2) &&
        index < atomic_load(&walk->live_reply))
        atomic_store(&walk->live_reply, index);
}

static void scout_replies(Walk *walk, const ChessPosition *board, const ChessMove *replies,
                          uint32_t count) {
    walk->scouted = board;
    walk->replies = replies;
    atomic_store(&walk->live_reply, SIZE_MAX);
    budget_for_each(walk->task->budget, true, count, scout_reply, walk);
}

/* Whether a game was found. `plies` is not 0. */
static bool walk_from(Walk *walk, Walker *walker, const ChessPosition *board, uint32_t plies) {
    const Chess *chess = walk->task->chess;
    if (!walker->lists &&
        walker->reply > atomic_load_explicit(&walk->live_reply, memory_order_relaxed))
        walker->pace.stopped = true;
    if (walk->prunes && chess_is_hopeless(board, chess_last_mover(board, plies), chess->end))
        return false;
    ChessMove moves[MAX_CHESS_MOVES];
    uint32_t count = plies == 1 ? walk->finish(board, moves) : board_moves(board, moves);
    if (plies == 2 && walk->prunes && chess->end == END_MATE)
        count = chess_sift_replies(board, moves, count);
    bool remembers = plies > 2 || (plies == 2 && count > FEW_REPLIES);
    uint64_t nothing = 0;
    if (remembers && chess_memo_find(&walk->dead_ends, board, plies, &nothing))
        return false;
    if (walk->scouts && plies + 1 == chess->plies)
        scout_replies(walk, board, moves, count);
    bool found = false;
    for (uint32_t i = 0; i < count && !chess_pace_spent(&walker->pace, 1); i++) {
        if (walker->lists)
            walk->line[chess->plies - plies] = moves[i];
        if (plies == 1) {
            hand_over(walk, walker);
            found = true;
            continue;
        }
        ChessPosition next;
        board_play(&next, board, moves[i]);
        found |= walk_from(walk, walker, &next, plies - 1);
    }
    if (!found && remembers && !walker->pace.stopped)
        chess_memo_keep(&walk->dead_ends, board, plies, plies, &nothing);
    return found;
}

/* False if it did not come to the last game. */
static bool walk_games(Walk *walk) {
    Budget *budget = walk->task->budget;
    const Chess *chess = walk->task->chess;
    unsigned threads = budget->options.threads;
    Walker walker = {.pace = {.budget = budget, .depth = chess->plies, .reports = true},
                     .lists = true};
    if (!chess_memo_open(&walk->dead_ends, budget, 1, threads))
        return false;
    if (threads > 1 && walk->dead_ends.shards && chess->plies > LEAST_PLIES_SCOUTED)
        walk->scouts = budget_alloc(budget, threads, sizeof(Walker));
    for (unsigned i = 0; walk->scouts && i < threads; i++)
        walk->scouts[i].pace =
            (ChessPace){.budget = budget, .depth = chess->plies, .reports = i == 0};
    if (chess->plies > 0)
        walk_from(walk, &walker, &chess->start, chess->plies);
    else if (board_has_ended(&chess->start, chess->end))
        hand_over(walk, &walker);
    budget_free(budget, walk->scouts);
    chess_memo_close(&walk->dead_ends);
    return !walker.pace.stopped;
}

static void explain(const ChessTask *task) {
    budget_explain(task->budget, "Both sides help, so trying every game of %u half-moves.",
                   task->chess->plies);
}

/* Completes an answer whose count is known. */
static Answer settled(const ChessTask *task, Answer answer) {
    const Chess *chess = task->chess;
    if (answer.solutions.length) {
        answer.status = LF_SOLVED;
        answer.length = chess->plies;
        return answer;
    }
    const char *reason = arena_format(
        task->results, "No game of exactly %u half-move%s ends in %s: every one was tried.",
        chess->plies, chess->plies == 1 ? "" : "s",
        chess->end == END_STALEMATE ? "stalemate" : "mate");
    return reason ? (Answer){.status = LF_IMPOSSIBLE, .reason = reason}
                  : (Answer){.limit = LF_LIMIT_MEMORY};
}

Answer help_list(const ChessTask *task, GameListener listener) {
    if (task->chess->plies > MAX_SEARCH_PLIES)
        return chess_too_deep(task);
    explain(task);
    Walk walk = {.task = task,
                 .finish = chess_finisher(task->budget, task->chess->end),
                 .prunes = budget_allows(task->budget, LF_SHORTCUT_DEAD_POSITIONS),
                 .listener = listener};
    bool complete = walk_games(&walk);
    Answer answer = {.limit = complete ? LF_LIMIT_NONE : budget_limit(task->budget)};
    if (!big_add_small(task->results, &answer.solutions, walk.listed))
        answer.limit = LF_LIMIT_MEMORY;
    return answer.limit == LF_LIMIT_NONE ? settled(task, answer) : answer;
}

Answer help_find(const ChessTask *task) {
    FirstGame first = {.results = task->results};
    Answer answer = help_list(task, (GameListener){keep_first_game, &first});
    if (first.line.moves)
        return (Answer){
            .status = LF_SOLVED, .length = first.line.count, .has_line = true, .line = first.line};
    return answer.status == LF_SOLVED ? (Answer){.limit = LF_LIMIT_MEMORY} : answer;
}

Answer help_count(const ChessTask *task) {
    const Chess *chess = task->chess;
    if (chess->plies > MAX_SEARCH_PLIES)
        return chess_too_deep(task);
    explain(task);
    GameTally tally = {.budget = task->budget, .end = chess->end};
    Answer answer = {0};
    bool counted =
        tally_games(&tally, &chess->start, chess->plies, task->results, &answer.solutions);
    tally_games_free(&tally);
    return counted ? settled(task, answer) : (Answer){.limit = budget_limit(task->budget)};
}
