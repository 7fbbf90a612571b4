/* Results about puzzles of moving pieces. */
#include "api/questions.h"
#include "study/solutions.h"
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
    report->summary.any_length = answer->any_length;
    report->summary.longest = answer->longest;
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

static bool pass_on(void *context, const Answer *solution) {
    Listing *listing = context;
    lf_result *entry = begin_result(listing->puzzle, REPORT_ENTRY);
    if (entry) {
        take_answer(entry, listing->puzzle, solution);
        listing->fault = entry->report.replay.status == LF_ERROR;
    }
    return listing_pass_on(listing, entry);
}

static Answer gather(Listing *listing, bool at_random, Arena *results) {
    SolutionsWanted wanted = {.each = pass_on, .context = listing, .at_random = at_random};
    return study_solutions(listing->solver->study, listing->puzzle->parsed.puzzle, wanted, results);
}

static Answer list(Listing *listing, Arena *results) {
    return gather(listing, false, results);
}

static Answer sample(Listing *listing, Arena *results) {
    return gather(listing, true, results);
}

const Genre moving_genre = {
    .take_answer = take_moves, .replay = replay_moves, .list = list, .sample = sample};
