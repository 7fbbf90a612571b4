/* Questions, and their results. */
#include "api/questions.h"
#include "base/decode.h"
#include "study/advice.h"
#include "study/arrangements.h"
#include "study/check.h"
#include "view/board.h"

#include <string.h>

lf_solver *lf_solver_new(const lf_host *host, const lf_options *options) {
    lf_solver *solver = handle_new(host, sizeof *solver);
    if (!solver)
        return NULL;
    budget_init(&solver->budget, host, options);
    solver->study = study_new(&solver->budget);
    if (solver->study)
        return solver;
    handle_free(solver);
    return NULL;
}

void lf_solver_free(lf_solver *solver) {
    if (solver) {
        adviser_free(solver->adviser);
        study_free(solver->study);
        team_free(&solver->handle.budget, solver->team);
    }
    handle_free(solver);
}

void lf_solver_allow(lf_solver *solver, double seconds) {
    if (solver)
        solver->budget.options.seconds = seconds;
}

void lf_solver_foretell(lf_solver *solver,
                        bool (*foretell)(void *context, const lf_estimate *estimate)) {
    if (solver)
        solver->budget.foretell = foretell;
}

void set_error(lf_result *result, lf_diagnostic error) {
    result->error = error;
    result->report.summary = (lf_summary){.status = LF_ERROR, .error = &result->error};
}

void set_error_in_moves(lf_result *result, const lf_puzzle *puzzle, const Diagnostic *error) {
    set_error(result, puzzle_diagnostic(puzzle, error));
    result->error.origin = LF_ORIGIN_MOVES;
    result->error.name = "<moves>";
}

lf_result *begin_result(const lf_puzzle *puzzle, ReportKind kind) {
    lf_result *result = puzzle ? handle_new(&puzzle->handle.budget.host, sizeof *result) : NULL;
    if (!result)
        return NULL;
    result->report = (Report){.kind = kind, .puzzle = puzzle->parsed.puzzle, .name = puzzle->name};
    if (result->report.puzzle)
        result->report.summary.metric = result->report.puzzle->metric;
    else
        set_error(result, puzzle->error);
    return result;
}

lf_result *end_result(lf_result *result) {
    if (!result->handle.arena.failed)
        return result;
    handle_free(result);
    return NULL;
}

static void set_answer(lf_result *result, const Answer *answer) {
    Arena *arena = &result->handle.arena;
    Report *report = &result->report;
    report->summary = (lf_summary){.status = answer->status,
                                   .limit = answer->limit,
                                   .reason = answer->reason,
                                   .metric = report->puzzle->metric,
                                   .length = answer->length,
                                   .lower_bound = answer->lower_bound,
                                   .optimal = answer->optimal && answer->status != LF_IMPOSSIBLE,
                                   .resting = answer->resting,
                                   .symmetries = answer->symmetry_count};
    if (report->kind == REPORT_COUNT && answer->status != LF_UNKNOWN) {
        report->summary.status = LF_SOLVED;
        report->summary.solutions = big_decimal(arena, &answer->solutions);
    }
    if (answer->window)
        report->puzzle = answer->window;
    report->marks = answer->marks;
    genre_of(report->puzzle)->take_answer(result, answer);
}

void take_answer(lf_result *result, const lf_puzzle *puzzle, const Answer *answer) {
    if (answer->status == LF_ERROR)
        set_error(result, (lf_diagnostic){.message = answer->reason, .name = puzzle->name});
    else
        set_answer(result, answer);
    if (answer->status == LF_IMPOSSIBLE && answer->reason && puzzle->caveat)
        result->report.summary.reason =
            arena_format(&result->handle.arena, "%s %s", answer->reason, puzzle->caveat);
}

static lf_result *ask(lf_solver *solver, const lf_puzzle *puzzle, Question question,
                      ReportKind kind) {
    lf_result *result = solver ? begin_result(puzzle, kind) : NULL;
    if (!result || !result->report.puzzle)
        return result;
    Arena *arena = &result->handle.arena;
    begin_question(solver, puzzle);
    Answer answer = open_work_folder(solver, puzzle)
                        ? study_ask(solver->study, result->report.puzzle, question, arena)
                        : (Answer){.limit = budget_limit(&solver->budget)};
    end_question(solver);
    answer = blame_work_folder(solver, answer, arena);
    take_answer(result, puzzle, &answer);
    return end_result(result);
}

lf_result *lf_solve(lf_solver *solver, const lf_puzzle *puzzle) {
    return ask(solver, puzzle, QUESTION_SOLVE, REPORT_SOLVE);
}

lf_result *lf_count(lf_solver *solver, const lf_puzzle *puzzle) {
    return ask(solver, puzzle, QUESTION_COUNT, REPORT_COUNT);
}

lf_result *lf_census(lf_solver *solver, const lf_puzzle *puzzle) {
    return ask(solver, puzzle, QUESTION_CENSUS, REPORT_CENSUS);
}

lf_result *lf_goals(lf_solver *solver, const lf_puzzle *puzzle) {
    lf_result *result = solver ? begin_result(puzzle, REPORT_GOALS) : NULL;
    if (!result || !result->report.puzzle)
        return result;
    Arena *arena = &result->handle.arena;
    Report *report = &result->report;
    budget_restart(&solver->budget);
    Arrangements found = study_arrangements(solver->study, &solver->budget, report->puzzle, arena);
    lf_arrangement *listed = ARENA_NEW(arena, lf_arrangement, found.count);
    for (size_t i = 0; i < found.count && !arena->failed; i++) {
        Names names =
            name_position(arena, report->puzzle, found.positions + i * report->puzzle->cell_count);
        listed[i] = (lf_arrangement){names ? write_position(arena, report->puzzle, names) : NULL,
                                     found.verdicts[i]};
    }
    report->summary.status = found.status;
    report->summary.limit = found.limit;
    report->arrangement_count = found.count;
    report->reachable = found.reachable;
    report->unreachable = found.unreachable;
    report->arrangements = listed;
    if (found.status == LF_ERROR)
        set_error(result, (lf_diagnostic){.message = found.reason, .name = puzzle->name});
    return end_result(result);
}

static const char *copy_line(Arena *arena, const char *text, uint32_t line) {
    for (; line > 1 && strchr(text, '\n'); line--)
        text = strchr(text, '\n') + 1;
    return line == 1 ? arena_string(arena, text, strcspn(text, "\r\n")) : NULL;
}

lf_result *lf_test(lf_solver *solver, const lf_puzzle *puzzle) {
    lf_result *result = solver ? begin_result(puzzle, REPORT_TEST) : NULL;
    if (!result || !result->report.puzzle)
        return result;
    Arena *arena = &result->handle.arena;
    Report *report = &result->report;
    /* What a file asserts is never up to symmetry, and only the file says which solutions count. */
    bool symmetry = solver->budget.options.symmetry;
    bool any_length = solver->budget.options.any_length;
    solver->budget.options.symmetry = solver->budget.options.any_length = false;
    begin_question(solver, puzzle);
    Checked checked = check_puzzle(solver->study, &solver->budget, report->puzzle, arena);
    end_question(solver);
    solver->budget.options.symmetry = symmetry;
    solver->budget.options.any_length = any_length;
    report->summary.status = checked.status;
    report->summary.limit = checked.limit;
    report->check_count = checked.count;
    report->checks = checked.checks;
    if (checked.status == LF_ERROR) {
        checked.error.line_text = copy_line(arena, puzzle->text, checked.error.place.line);
        set_error(result, puzzle_diagnostic(puzzle, &checked.error));
    }
    return end_result(result);
}

const char *decode_moves(lf_result *result, const lf_puzzle *puzzle, const char *moves) {
    Decoded decoded = decode_text(&result->handle.arena, moves, moves ? strlen(moves) : 0);
    if (decoded.fault)
        set_error_in_moves(result, puzzle, &(Diagnostic){.message = decoded.fault});
    return decoded.text;
}

lf_result *lf_replay(const lf_puzzle *puzzle, const char *moves) {
    lf_result *result = begin_result(puzzle, REPORT_REPLAY);
    if (!result || !result->report.puzzle)
        return result;
    moves = decode_moves(result, puzzle, moves);
    if (moves)
        genre_of(result->report.puzzle)->replay(result, puzzle, moves);
    return end_result(result);
}

void lf_result_free(lf_result *result) {
    handle_free(result);
}

const Report *result_report(const lf_result *result) {
    static const Report out_of_memory = {.summary.limit = LF_LIMIT_MEMORY};
    return result ? &result->report : &out_of_memory;
}

const lf_summary *lf_result_summary(const lf_result *result) {
    return &result_report(result)->summary;
}

const lf_move *lf_result_move(const lf_result *result, size_t index) {
    const Report *report = result_report(result);
    return index < report->summary.move_count ? &report->replay.steps[index] : NULL;
}

const lf_check *lf_result_check(const lf_result *result, size_t index) {
    const Report *report = result_report(result);
    return index < report->check_count ? &report->checks[index] : NULL;
}

const lf_arrangement *lf_result_arrangement(const lf_result *result, size_t index) {
    const Report *report = result_report(result);
    return index < report->arrangement_count ? &report->arrangements[index] : NULL;
}

const char *lf_result_farthest(const lf_result *result, size_t index) {
    return result && index < result->report.farthest_count ? result->farthest[index] : NULL;
}
