/* A table of answers over one or two parameters. */
#include "api/sweep.h"

#include "study/fit/fit.h"
#include "study/sweep_claims.h"

#include <stdio.h>
#include <string.h>

enum { MOST_ROWS = 10000, MOST_VALUE = 1000000000 };

/* Stands between the solver and the caller's functions, to say which row a report is about. */
typedef struct Relay {
    lf_options caller;
    const char *place;
} Relay;

typedef struct Sweeper {
    Sweep sweep;
    lf_source source; /* whose last settings are the swept ones */
    lf_setting *swept;
    SweepClaims claims;
    Relay relay;
    lf_diagnostic first_error;
} Sweeper;

static bool relay_cancelled(void *context) {
    const lf_options *caller = &((const Relay *)context)->caller;
    return caller->cancelled && caller->cancelled(caller->context);
}

static void relay_progress(void *context, const lf_progress *progress) {
    const Relay *relay = context;
    char activity[128];
    (void)snprintf(activity, sizeof activity, "%s: %s", relay->place, progress->activity);
    lf_progress placed = *progress;
    placed.activity = activity;
    if (relay->caller.progress)
        relay->caller.progress(relay->caller.context, &placed);
}

static void relay_explain(void *context, const char *sentence) {
    const Relay *relay = context;
    char placed[512];
    (void)snprintf(placed, sizeof placed, "%s: %s", relay->place, sentence);
    if (relay->caller.explain)
        relay->caller.explain(relay->caller.context, placed);
}

static int64_t step_of(const lf_range *range) {
    if (range->step != 0)
        return range->step;
    return range->last < range->first ? -1 : 1;
}

static size_t size_of(const lf_range *range) {
    return (size_t)((range->last - range->first) / step_of(range)) + 1;
}

static bool is_moderate(int64_t value) {
    return value >= -MOST_VALUE && value <= MOST_VALUE;
}

static const char *fault_in(const lf_family *family) {
    if (family->range_count < 1 || family->range_count > 2)
        return "a sweep takes one or two ranges";
    if (family->columns >> SWEEP_COLUMNS)
        return "there is no such column";
    uint64_t rows = 1;
    for (size_t i = 0; i < family->range_count; i++) {
        const lf_range *range = &family->ranges[i];
        if (!range->name)
            return "a range needs the name of a parameter";
        if (!is_moderate(range->first) || !is_moderate(range->last) || !is_moderate(range->step))
            return "the numbers in a range may be at most 1,000,000,000 in size";
        if ((range->last - range->first) * step_of(range) < 0)
            return "the step of a range leads away from its end";
        if (i > 0 && strcmp(range->name, family->ranges[0].name) == 0)
            return "the two ranges are for the same parameter";
        rows *= size_of(range);
    }
    return rows > MOST_ROWS ? "a sweep may have at most 10,000 rows" : NULL;
}

static const char *copy(Arena *arena, const char *text) {
    return text ? arena_format(arena, "%s", text) : NULL;
}

static void take_error(Sweeper *sweeper, const lf_diagnostic *error, lf_row *row) {
    Arena *arena = sweeper->sweep.arena;
    row->status = LF_ERROR;
    row->message = copy(arena, error->message);
    if (sweeper->first_error.message)
        return;
    sweeper->first_error = *error;
    sweeper->first_error.message = row->message;
    sweeper->first_error.name = copy(arena, error->name);
    sweeper->first_error.line_text = copy(arena, error->line_text);
}

static void answer_row(Sweeper *sweeper, const lf_puzzle *puzzle, lf_row *row) {
    Sweep *sweep = &sweeper->sweep;
    const Puzzle *model = puzzle->parsed.puzzle;
    if (!sweep->table->title)
        sweep->table->title = copy(sweep->arena, model->title);
    if (!sweep->table->unit && !model->tour && !model->setup)
        sweep->table->unit = copy(sweep->arena, length_unit(model));
    sweep_fill_row(sweep, puzzle, row);
    if (row->message)
        take_error(sweeper, &(lf_diagnostic){.message = row->message, .name = puzzle->name}, row);
    sweep_claims_note(sweep->arena, &sweeper->claims, sweep->table, row, model, puzzle->text);
}

static const lf_row *add_row(Sweeper *sweeper) {
    Sweep *sweep = &sweeper->sweep;
    SweepTable *table = sweep->table;
    size_t indexes[2] = {table->row_count / table->width, table->row_count % table->width};
    lf_row *row = &table->rows[table->row_count++];
    for (size_t axis = 0; axis < 2 && table->names[axis]; axis++) {
        const lf_range *range = &sweep->family->ranges[axis];
        row->values[axis] = range->first + (int64_t)indexes[axis] * step_of(range);
        sweeper->swept[axis] = (lf_setting){range->name, row->values[axis]};
    }
    Text place = {.arena = sweep->arena};
    sweep_add_place(&place, table, row);
    sweeper->relay.place = place.failed ? "" : text_string(&place);
    if (relay_cancelled(&sweeper->relay)) {
        row->limit = LF_LIMIT_INTERRUPT;
        return row;
    }
    relay_progress(&sweeper->relay, &(lf_progress){.activity = "starting"});
    lf_puzzle *puzzle = lf_puzzle_parse(&sweep->solver->budget.host, &sweeper->source);
    if (!puzzle)
        row->limit = LF_LIMIT_MEMORY;
    else if (lf_puzzle_error(puzzle))
        take_error(sweeper, lf_puzzle_error(puzzle), row);
    else
        answer_row(sweeper, puzzle, row);
    lf_puzzle_free(puzzle);
    return row;
}

static lf_summary add_rows(Sweeper *sweeper, size_t count) {
    lf_options *options = &sweeper->sweep.solver->budget.options;
    sweeper->relay.caller = *options;
    options->context = &sweeper->relay;
    options->cancelled = relay_cancelled;
    options->progress = options->progress ? relay_progress : NULL;
    options->explain = options->explain ? relay_explain : NULL;
    lf_summary summary = {.status = LF_ERROR};
    for (size_t i = 0; i < count && summary.limit != LF_LIMIT_INTERRUPT; i++) {
        const lf_row *row = add_row(sweeper);
        if (row->limit != LF_LIMIT_NONE)
            summary = (lf_summary){.status = LF_UNKNOWN, .limit = row->limit};
        else if (row->status != LF_ERROR && summary.status == LF_ERROR)
            summary.status = LF_SOLVED;
    }
    *options = sweeper->relay.caller;
    return summary;
}

static void add_conjectures(Arena *arena, SweepTable *table) {
    FitConjectures found = {0};
    FitFigure *figures = ARENA_NEW(arena, FitFigure, table->row_count);
    for (unsigned column = 0; column < SWEEP_COLUMNS && !arena->failed; column++) {
        for (size_t i = 0; i < table->row_count; i++) {
            const lf_row *row = &table->rows[i];
            figures[i] = (FitFigure){{row->values[0], row->values[1]}, sweep_figure(row, column)};
        }
        size_t first = found.count;
        fit_table(arena, &(FitTable){{table->names[0], table->names[1]}, figures, table->row_count},
                  &found);
        for (size_t i = first; i < found.count; i++)
            found.at[i].column = (lf_column)(1U << column);
    }
    table->conjectures = found.at;
    table->conjecture_count = found.count;
}

static void make_table(lf_result *result, lf_solver *solver, const lf_source *source,
                       const lf_family *family) {
    Arena *arena = &result->handle.arena;
    size_t width = family->range_count > 1 ? size_of(&family->ranges[1]) : 1;
    size_t count = size_of(&family->ranges[0]) * width;
    SweepTable *table = ARENA_NEW(arena, SweepTable, 1);
    lf_row *rows = ARENA_NEW(arena, lf_row, count);
    lf_setting *settings = ARENA_NEW(arena, lf_setting, source->setting_count + 2);
    if (arena->failed)
        return;
    *table = (SweepTable){
        .up_to_symmetry = solver->budget.options.symmetry, .width = width, .rows = rows};
    for (size_t axis = 0; axis < family->range_count; axis++)
        table->names[axis] = copy(arena, family->ranges[axis].name);
    if (arena->failed)
        return;
    for (size_t i = 0; i < source->setting_count; i++)
        settings[i] = source->settings[i];
    Sweeper sweeper = {
        .sweep = {.solver = solver, .family = family, .arena = arena, .table = table},
        .source = *source,
        .swept = settings + source->setting_count};
    sweeper.source.settings = settings;
    sweeper.source.setting_count += family->range_count;
    result->report.summary = add_rows(&sweeper, count);
    if (result->report.summary.status == LF_ERROR) {
        set_error(result, sweeper.first_error);
        return;
    }
    add_conjectures(arena, table);
    sweep_claims_judge(arena, &sweeper.claims, table);
    result->report.sweep = table;
    result->report.checks = table->checks;
    result->report.check_count = (uint32_t)table->check_count;
}

lf_result *lf_sweep(lf_solver *solver, const lf_source *source, const lf_family *family) {
    lf_result *result = solver ? handle_new(&solver->budget.host, sizeof *result) : NULL;
    if (!result)
        return NULL;
    const char *fault = fault_in(family);
    /* A work folder is for one puzzle, and each row is another. */
    const char *folder = solver->folder.path;
    solver->folder.path = NULL;
    if (fault)
        set_error(result, (lf_diagnostic){.message = fault});
    else
        make_table(result, solver, source, family);
    solver->folder.path = folder;
    return end_result(result);
}

const lf_row *lf_result_row(const lf_result *result, size_t index) {
    const SweepTable *table = result_report(result)->sweep;
    return table && index < table->row_count ? &table->rows[index] : NULL;
}

const lf_conjecture *lf_result_conjecture(const lf_result *result, size_t index) {
    const SweepTable *table = result_report(result)->sweep;
    return table && index < table->conjecture_count ? &table->conjectures[index] : NULL;
}
