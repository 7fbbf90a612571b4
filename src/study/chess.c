#include "study/chess.h"

#include "mate/direct.h"
#include "mate/game/game.h"
#include "mate/help.h"
#include "mate/perft.h"

/* A longer problem's whole tree runs to thousands of lines, so it is shown only on request. */
enum { WHOLE_TREE_PLIES = 5, SHORT_TREE_PLIES = 3 };

static bool is_legal(const ChessPosition *position, ChessMove move) {
    ChessMove moves[MAX_CHESS_MOVES];
    uint32_t count = chess_moves_between(position, bit_at(move.from), bit_at(move.to), moves);
    for (uint32_t i = 0; i < count; i++)
        if (moves[i].promotion == move.promotion)
            return true;
    return false;
}

static GameVerdict verdict(bool holds, const char *otherwise) {
    return holds ? (GameVerdict){.status = LF_SOLVED} : (GameVerdict){LF_ILLEGAL, otherwise};
}

static GameVerdict judge_target(Budget *budget, const Chess *chess, const ChessPosition *end) {
    GameVerdict best = verdict(false, "The moves are legal, but do not end in a goal.");
    for (uint32_t i = 0; i < chess->target_count && best.status != LF_SOLVED; i++) {
        const ChessTarget *target = &chess->targets[i];
        if (!chess_meets(end, target))
            continue;
        lf_status mate = target->mate_in ? can_force_mate(budget, end, target->mate_in) : LF_SOLVED;
        if (mate != LF_IMPOSSIBLE)
            best = (GameVerdict){.status = mate};
        else if (best.status == LF_ILLEGAL)
            best.reason = "The moves are legal, but the mate that should follow cannot be forced.";
    }
    return best;
}

GameVerdict judge_game(Budget *budget, const Chess *chess, ChessLine line) {
    ChessPosition end = chess->start;
    for (uint32_t i = 0; i < line.count; i++) {
        if (!is_legal(&end, line.moves[i]))
            return verdict(false, "A move is not legal.");
        end = chess_after(&end, line.moves[i]);
    }
    if (chess->play == PLAY_NONE)
        return verdict(true, NULL);
    if (chess->play != PLAY_GAME && chess_ending(&end) != chess->end)
        return verdict(false, chess->end == END_MATE
                                  ? "The moves are legal, but do not end in mate."
                                  : "The moves are legal, but do not end in stalemate.");
    if (chess->play == PLAY_DIRECT)
        return line.count % 2 == 0
                   ? verdict(false, "The moves are legal, but the wrong side has the last of them.")
                   : verdict(line.count <= chess->plies, "The moves are legal, but too many.");
    if (chess->plies > 0 && line.count != chess->plies)
        return verdict(false, "The moves are legal, but not as many as the goal asks for.");
    return chess->play == PLAY_HELP ? verdict(true, NULL) : judge_target(budget, chess, &end);
}

static uint32_t tree_plies(const ChessTask *task) {
    uint32_t asked = MIN(task->budget->options.tree_moves, task->chess->plies);
    if (asked > 0)
        return MIN(2 * asked - 1, task->chess->plies);
    return task->chess->plies <= WHOLE_TREE_PLIES ? task->chess->plies : SHORT_TREE_PLIES;
}

static Answer refusal(const char *reason) {
    return (Answer){.status = LF_ERROR, .reason = reason};
}

/* LF_UNKNOWN if nothing stands in the way. */
static Answer check_request(const ChessTask *task) {
    const lf_options *options = &task->budget->options;
    if (task->chess->play == PLAY_NONE)
        return refusal("the problem has no `goal`; add one, as in 'goal mate in 2'");
    if (options->symmetry)
        return refusal("chess problems are not counted up to symmetry");
    if (options->engine != LF_ENGINE_AUTO)
        return refusal("that engine is for moving puzzles; a chess problem takes only `auto`");
    return (Answer){0};
}

static Answer run_engine(const ChessTask *task, bool counts) {
    if (task->chess->play == PLAY_DIRECT)
        return direct_solve(task, counts ? 1 : tree_plies(task));
    if (task->chess->play == PLAY_HELP)
        return counts ? help_count(task) : help_find(task);
    return counts ? game_count(task) : game_find(task);
}

Answer ask_of_chess(const ChessTask *task, Question question) {
    if (question == QUESTION_CENSUS)
        return refusal("chess has too many positions for a census; `perft` counts the games of "
                       "each length");
    Answer answer = check_request(task);
    if (answer.status == LF_ERROR)
        return answer;
    answer = run_engine(task, question == QUESTION_COUNT);
    if (answer.has_line && judge_game(task->budget, task->chess, answer.line).status == LF_ILLEGAL)
        return refusal("a fault in Leapfrog: the game that it found does not replay; please report "
                       "this");
    return answer;
}

Answer list_chess_games(const ChessTask *task, GameListener listener) {
    Answer answer = check_request(task);
    if (answer.status == LF_ERROR)
        return answer;
    if (task->chess->play != PLAY_DIRECT)
        return (task->chess->play == PLAY_HELP ? help_list : game_list)(task, listener);
    answer = direct_solve(task, 1);
    for (uint32_t i = 0; answer.status == LF_SOLVED && i < answer.key_count; i++)
        if (!listener.each(listener.context, (ChessLine){1, &answer.keys[i].move}))
            break;
    return answer;
}

Answer count_chess_games(const ChessTask *task, uint32_t plies) {
    Answer answer = perft(task, plies);
    if (answer.status == LF_UNKNOWN)
        answer.limit = budget_limit(task->budget) ? budget_limit(task->budget) : LF_LIMIT_MEMORY;
    return answer;
}
