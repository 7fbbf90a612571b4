/* Results about puzzles of moving pieces. */
#include "api/questions.h"
#include "view/board.h"

static void set_moves(Report *report, Replay replay) {
    report->replay = replay;
    if (replay.game.puzzle)
        report->puzzle = replay.game.puzzle;
    report->summary.goal = replay.goal;
    report->summary.length = replay.game.length;
    report->summary.resting = replay.game.resting;
    report->summary.move_count = replay.move_count;
}

static void set_census(lf_result *result, const Answer *answer) {
    Arena *arena = &result->handle.arena;
    Report *report = &result->report;
    report->summary.positions = answer->positions;
    report->summary.depth_count = answer->depth_count;
    report->summary.depths = answer->depths;
    Names *names = ARENA_NEW(arena, Names, answer->farthest_count);
    const char **words = ARENA_NEW(arena, const char *, answer->farthest_count);
    for (size_t i = 0; i < answer->farthest_count && !arena->failed; i++) {
        const Value *position = answer->farthest + i * report->puzzle->cell_count;
        names[i] = name_position(arena, report->puzzle, position);
        words[i] = names[i] ? write_position(arena, report->puzzle, names[i]) : NULL;
    }
    report->farthest_count = answer->farthest_count;
    report->farthest = names;
    result->farthest = words;
}

static void take_moves(lf_result *result, const Answer *answer) {
    Arena *arena = &result->handle.arena;
    Report *report = &result->report;
    if (report->kind == REPORT_CENSUS)
        set_census(result, answer);
    if (answer->has_moves)
        set_moves(report, replay_answer(arena, report->puzzle, answer));
    if (report->replay.status == LF_ERROR)
        set_error(result, (lf_diagnostic){.message = report->replay.error.message});
}

static void replay_moves(lf_result *result, const lf_puzzle *puzzle, const char *moves) {
    Report *report = &result->report;
    set_moves(report, replay_text(&result->handle.arena, report->puzzle, moves));
    report->summary.status = report->replay.status;
    report->summary.reason = report->replay.reason;
    if (report->replay.status == LF_ERROR)
        set_error_in_moves(result, puzzle, &report->replay.error);
}

const Genre moving_genre = {.take_answer = take_moves, .replay = replay_moves};
