/* A sweep, for programs: JSON, CSV and the b-files of the OEIS. */
#include "view/sweep.h"

#include "view/json.h"
#include "view/phrases.h"
#include "view/report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *const STATUSES[] = {[LF_UNKNOWN] = "unknown",
                                       [LF_SOLVED] = "solved",
                                       [LF_IMPOSSIBLE] = "impossible",
                                       [LF_ERROR] = "error"};

static bool is_whole(const char *figure) {
    return figure && !strchr(figure, ' ');
}

static void add_outcome(Text *text, lf_status status, lf_limit limit) {
    json_string(text, "status", STATUSES[status]);
    if (limit != LF_LIMIT_NONE)
        json_string(text, "limit", limit_name(limit));
}

static void add_values(Text *text, const char *key, const SweepTable *table, const lf_row *row) {
    json_open(text, key, '{');
    for (unsigned axis = 0; axis < 2 && table->names[axis]; axis++) {
        json_string(text, NULL, table->names[axis]);
        text_format(text, ": %" PRId64, row->values[axis]);
    }
    text_add(text, "}");
}

static void add_row(Text *text, const SweepTable *table, const lf_row *row) {
    json_open(text, NULL, '{');
    add_values(text, "values", table, row);
    add_outcome(text, row->status, row->limit);
    if (row->message)
        json_string(text, "message", row->message);
    for (unsigned column = 0; column < SWEEP_COLUMNS; column++) {
        const char *figure = sweep_figure(row, column);
        if (column == SWEEP_LENGTH && is_whole(figure))
            json_number(text, "length", strtoull(figure, NULL, 10));
        else if (sweep_has(table, column))
            json_string(text, sweep_column_name(column), figure);
    }
    text_add(text, "}");
}

static void add_conjecture(Text *text, const lf_conjecture *guess) {
    json_open(text, NULL, '{');
    json_string(text, "column", sweep_column_name((unsigned)__builtin_ctz(guess->column)));
    json_string(text, "kind", guess->recurs_in ? "recurrence" : "polynomial");
    json_string(text, "formula", guess->formula);
    json_string(text, "condition", guess->condition);
    json_number(text, "fitted", guess->fitted);
    json_number(text, "checked", guess->checked);
    text_add(text, "}");
}

static void add_check(Text *text, const SweepTable *table, size_t index) {
    const lf_check *check = &table->checks[index];
    json_open(text, NULL, '{');
    json_number(text, "line", check->line);
    json_string(text, "statement", check->statement);
    json_string(text, "verdict", verdict_name(check));
    json_string(text, "found", check->found);
    if (table->failures[index])
        add_values(text, "first_failure", table, table->failures[index]);
    text_add(text, "}");
}

static void as_json(Text *text, const SweepTable *table, const lf_summary *summary) {
    json_open(text, NULL, '{');
    add_outcome(text, summary->status, summary->limit);
    if (table->unit && sweep_has(table, SWEEP_LENGTH))
        json_string(text, "metric", table->unit);
    if (table->convention)
        json_string(text, "convention", table->convention);
    json_open(text, "parameters", '[');
    for (unsigned axis = 0; axis < 2 && table->names[axis]; axis++)
        json_string(text, NULL, table->names[axis]);
    text_add(text, "]");
    json_open(text, "rows", '[');
    for (size_t i = 0; i < table->row_count; i++)
        add_row(text, table, &table->rows[i]);
    text_add(text, "]");
    json_open(text, "conjectures", '[');
    for (size_t i = 0; i < table->conjecture_count; i++)
        add_conjecture(text, &table->conjectures[i]);
    text_add(text, "]");
    json_open(text, "checks", '[');
    for (size_t i = 0; i < table->check_count; i++)
        add_check(text, table, i);
    text_add(text, "]}\n");
}

static void as_csv(Text *text, const SweepTable *table) {
    for (unsigned axis = 0; axis < 2 && table->names[axis]; axis++)
        text_format(text, "%s,", table->names[axis]);
    for (unsigned column = 0; column < SWEEP_COLUMNS; column++)
        if (sweep_has(table, column))
            text_format(text, "%s,", sweep_column_name(column));
    text_add(text, "status\n");
    for (size_t i = 0; i < table->row_count; i++) {
        const lf_row *row = &table->rows[i];
        for (unsigned axis = 0; axis < 2 && table->names[axis]; axis++)
            text_format(text, "%" PRId64 ",", row->values[axis]);
        for (unsigned column = 0; column < SWEEP_COLUMNS; column++) {
            const char *figure = sweep_figure(row, column);
            if (sweep_has(table, column))
                text_format(text, "%s,", figure ? figure : "");
        }
        text_format(text, "%s\n", STATUSES[row->status]);
    }
}

/* The first run of terms, in rising order. Only a gap needs a comment. */
static void as_bfile(Text *text, const SweepTable *table) {
    const lf_row *rows = table->rows;
    size_t count = table->row_count;
    unsigned column = table->columns ? (unsigned)__builtin_ctz(table->columns) : SWEEP_LENGTH;
    bool falls = count > 1 && rows[1].values[0] < rows[0].values[0];
    bool has_begun = false;
    for (size_t i = 0; i < count; i++) {
        const lf_row *row = &rows[falls ? count - 1 - i : i];
        const char *figure = sweep_figure(row, column);
        if (is_whole(figure)) {
            text_format(text, "%" PRId64 " %s\n", row->values[0], figure);
            has_begun = true;
            continue;
        }
        text_add(text, "# no term for ");
        sweep_add_place(text, table, row);
        text_format(text, ": %s\n",
                    figure         ? "not a whole number"
                    : row->message ? row->message
                                   : STATUSES[row->status]);
        if (has_begun)
            return;
    }
}

void sweep_write(Text *text, const SweepTable *table, const lf_summary *summary, lf_format format) {
    if (format == LF_FORMAT_JSON)
        as_json(text, table, summary);
    else if (format == LF_FORMAT_CSV)
        as_csv(text, table);
    else if (format == LF_FORMAT_BFILE && !table->names[1])
        as_bfile(text, table);
    else
        sweep_as_text(text, table);
}
