/* Results about trains. */
#include "api/questions.h"
#include "lang/train_runs.h"

static void set_runs(Report *report, const TrainReplay *played) {
    report->replay = played->replay;
    report->train_runs = played->runs;
    report->summary.goal = played->replay.goal;
    report->summary.length = played->replay.game.length;
    report->summary.move_count = played->replay.move_count;
}

static void take_runs(lf_result *result, const Answer *answer) {
    if (!answer->train_runs)
        return;
    Report *report = &result->report;
    TrainReplay played =
        train_replay_text(&result->handle.arena, report->puzzle, answer->train_runs);
    set_runs(report, &played);
}

static void replay_runs(lf_result *result, const lf_puzzle *puzzle, const char *runs) {
    Report *report = &result->report;
    TrainReplay played = train_replay_text(&result->handle.arena, report->puzzle, runs);
    set_runs(report, &played);
    report->summary.status = played.replay.status;
    report->summary.reason = played.replay.reason;
    if (played.replay.status == LF_ERROR)
        set_error_in_moves(result, puzzle, &played.replay.error);
}

const Genre train_genre = {.take_answer = take_runs, .replay = replay_runs};
