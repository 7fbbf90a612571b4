/* Results about arrangements of pieces and placements of shapes. */
#include "study/setup.h"
#include "api/questions.h"
#include "lang/arrange.h"
#include "view/board.h"
#include "view/setup.h"

static void set_position(lf_result *result, const Value *position) {
    Arena *arena = &result->handle.arena;
    Report *report = &result->report;
    report->position = name_position(arena, report->puzzle, position);
    if (report->position)
        report->summary.position = write_position(arena, report->puzzle, report->position);
}

static void take_setup_answer(lf_result *result, const Answer *answer) {
    lf_summary *summary = &result->report.summary;
    summary->goal = answer->position != NULL;
    if (summary->solutions)
        summary->convention =
            setup_convention(result->report.puzzle->setup, answer->symmetry_count > 0);
    if (answer->position)
        set_position(result, answer->position);
}

static void replay_setup(lf_result *result, const lf_puzzle *puzzle, const char *words) {
    Arena *arena = &result->handle.arena;
    Report *report = &result->report;
    Diagnostic error = {0};
    const Value *position = setup_read_position(arena, report->puzzle, words, &error);
    if (!position) {
        set_error_in_moves(result, puzzle, &error);
        return;
    }
    set_position(result, position);
    report->summary.reason = setup_judge(arena, report->puzzle, position);
    report->summary.goal = !report->summary.reason;
    report->summary.status = report->summary.goal ? LF_SOLVED : LF_ILLEGAL;
}

static bool pass_on(void *context, const Value *position) {
    Listing *listing = context;
    lf_result *entry = begin_result(listing->puzzle, REPORT_ENTRY);
    if (entry) {
        listing->fault = setup_judge(&entry->handle.arena, entry->report.puzzle, position) != NULL;
        set_position(entry, position);
    }
    return listing_pass_on(listing, entry);
}

static Answer list(Listing *listing, Arena *results) {
    (void)results;
    return list_setups(&listing->solver->budget, listing->puzzle->parsed.puzzle,
                       (SetupListener){pass_on, listing});
}

const Genre setup_genre = {.take_answer = take_setup_answer, .replay = replay_setup, .list = list};
