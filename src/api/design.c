/* The designer's questions. */
#include "study/design.h"
#include "api/bench.h"
#include "view/board.h"

static void take_starts(lf_result *result, const Answer *answer) {
    Arena *arena = &result->handle.arena;
    Report *report = &result->report;
    Names *names = ARENA_NEW(arena, Names, answer->farthest_count);
    const char **words = ARENA_NEW(arena, const char *, answer->farthest_count);
    for (size_t i = 0; i < answer->farthest_count && !arena->failed; i++) {
        names[i] =
            name_position(arena, report->puzzle, answer->farthest + i * report->puzzle->cell_count);
        words[i] = names[i] ? write_position(arena, report->puzzle, names[i]) : NULL;
    }
    report->farthest_count = answer->farthest_count;
    report->farthest = names;
    result->farthest = report->design.starts = words;
}

static void take_design(lf_result *result, const lf_solver *solver, const Design *design) {
    const Answer *answer = &design->answer;
    lf_summary *summary = &result->report.summary;
    summary->status = answer->status;
    summary->reason = answer->reason;
    if (answer->status == LF_UNKNOWN && !answer->reason)
        summary->limit = bench_limit(solver);
    summary->length = answer->length;
    summary->complete = design->complete;
    summary->positions = answer->positions;
    summary->depth_count = answer->depth_count;
    summary->depths = answer->depths;
    summary->lost = design->lost;
    summary->stuck = design->stuck;
    if (answer->status == LF_SOLVED || result->report.design.question == DESIGN_SCRAMBLE)
        take_starts(result, answer);
}

static lf_result *ask_designer(lf_solver *solver, const lf_puzzle *puzzle, DesignQuestion question,
                               const lf_scrambling *wanted) {
    lf_result *result = solver ? begin_result(puzzle, REPORT_DESIGN) : NULL;
    if (!result || !result->report.puzzle)
        return result;
    const Puzzle *model = result->report.puzzle;
    result->report.design.question = question;
    lf_options options = bench_begin(solver);
    Bench bench = bench_of(solver, result);
    Design design = question == DESIGN_SCRAMBLE  ? design_scramble(&bench, model, wanted)
                    : question == DESIGN_HARDEST ? design_hardest(&bench, model)
                                                 : design_dead_ends(&bench, model);
    solver->budget.options = options;
    if (design.answer.status == LF_ERROR)
        set_error(result, (lf_diagnostic){.message = design.answer.reason, .name = puzzle->name});
    else
        take_design(result, solver, &design);
    return end_result(result);
}

lf_result *lf_hardest(lf_solver *solver, const lf_puzzle *puzzle) {
    return ask_designer(solver, puzzle, DESIGN_HARDEST, &(lf_scrambling){0});
}

lf_result *lf_scramble(lf_solver *solver, const lf_puzzle *puzzle, const lf_scrambling *wanted) {
    return ask_designer(solver, puzzle, DESIGN_SCRAMBLE, wanted ? wanted : &(lf_scrambling){0});
}

lf_result *lf_dead_ends(lf_solver *solver, const lf_puzzle *puzzle) {
    return ask_designer(solver, puzzle, DESIGN_DEAD_ENDS, &(lf_scrambling){0});
}
