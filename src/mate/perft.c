#include "mate/perft.h"

#include "mate/tally.h"

Answer perft(const ChessTask *task, uint32_t plies) {
    if (plies > MAX_SEARCH_PLIES)
        return chess_too_deep(task);
    uint64_t *depths = ARENA_NEW(task->results, uint64_t, plies + 1);
    Answer answer = {.depths = depths, .length = plies};
    budget_explain(task->budget, "Counting games on bitboards, %s.",
                   budget_allows(task->budget, LF_SHORTCUT_MOVE_PRUNING)
                       ? "with a table of the positions already counted"
                       : "with no table");
    GameTally tally = {.budget = task->budget, .end = END_ANY};
    for (uint32_t depth = 0; depths && depth <= plies; depth++) {
        BigCount games = {0};
        if (!tally_games(&tally, &task->chess->start, depth, task->results, &games))
            break;
        if (games.length > 1) {
            answer.status = LF_ERROR;
            answer.reason =
                "there are too many games of that length for perft, which counts in 64 bits";
            break;
        }
        depths[answer.depth_count++] = games.length ? games.limbs[0] : 0;
        if (depth == plies) {
            answer.status = LF_SOLVED;
            answer.solutions = games;
        }
    }
    tally_games_free(&tally);
    if (answer.status == LF_UNKNOWN)
        answer.limit = budget_limit(task->budget);
    return answer;
}
