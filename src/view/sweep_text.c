/* A sweep, for people. */
#include "view/sweep.h"

#include "base/bits.h"
#include "view/layout.h"
#include "view/phrases.h"

#include <inttypes.h>
#include <string.h>

/* Fewer terms than this cannot show a quadratic that depends on parity. */
enum { AMPLE_TERMS = 8 };

void sweep_add_place(Text *text, const SweepTable *table, const lf_row *row) {
    for (unsigned axis = 0; axis < 2 && table->names[axis]; axis++)
        text_format(text, "%s%s = %" PRId64, axis ? ", " : "", table->names[axis],
                    row->values[axis]);
}

static const char *cell_text(Arena *arena, const lf_row *row, unsigned column) {
    const char *figure = sweep_figure(row, column);
    if (figure)
        return strchr(figure, ' ') ? figure : grouped_digits(arena, figure);
    if (row->status == LF_ERROR)
        return "error";
    if (row->status == LF_IMPOSSIBLE && column == SWEEP_LENGTH)
        return "impossible";
    return row->limit != LF_LIMIT_NONE ? "?" : "-";
}

/* Each column is set to the right. A cell that is NULL ends its line. */
static void add_cells(Text *text, const char **cells, size_t height, size_t width) {
    size_t *widths = ARENA_NEW(text->arena, size_t, width);
    if (text->arena->failed)
        return;
    for (size_t i = 0; i < height * width; i++)
        widths[i % width] = MAX(widths[i % width], cells[i] ? strlen(cells[i]) : 0);
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width && cells[y * width + x]; x++)
            text_format(text, "  %*s", (int)widths[x], cells[y * width + x]);
        text_add(text, "\n");
    }
}

static const char *heading(Arena *arena, const SweepTable *table, unsigned column) {
    if (column == SWEEP_LENGTH && table->unit && strcmp(table->unit, "moves") != 0)
        return arena_format(arena, "length in %s", table->unit);
    return sweep_column_name(column);
}

static void add_list(Text *text, const SweepTable *table) {
    Arena *arena = text->arena;
    size_t width = 1 + SWEEP_COLUMNS;
    const char **cells = ARENA_NEW(arena, const char *, (table->row_count + 1) * width);
    for (size_t y = 0; cells && y <= table->row_count; y++) {
        const lf_row *row = y > 0 ? &table->rows[y - 1] : NULL;
        const char **cell = cells + y * width;
        *cell++ = row ? arena_format(arena, "%" PRId64, row->values[0]) : table->names[0];
        for (unsigned column = 0; column < SWEEP_COLUMNS; column++)
            if (sweep_has(table, column))
                *cell++ = row ? cell_text(arena, row, column) : heading(arena, table, column);
    }
    text_add(text, text->length > 0 ? "\n" : "");
    if (cells)
        add_cells(text, cells, table->row_count + 1, width);
}

static void add_grid(Text *text, const SweepTable *table, unsigned column) {
    Arena *arena = text->arena;
    size_t width = table->width + 1;
    size_t height = (table->row_count + table->width - 1) / table->width + 1;
    const char **cells = ARENA_NEW(arena, const char *, height *width);
    const char *title = heading(arena, table, column);
    if (!cells || !title)
        return;
    cells[0] = arena_format(arena, "%s \\ %s", table->names[0], table->names[1]);
    for (size_t i = 0; i < table->row_count; i++) {
        const lf_row *row = &table->rows[i];
        size_t x = i % table->width + 1;
        size_t y = i / table->width + 1;
        if (y == 1)
            cells[x] = arena_format(arena, "%" PRId64, row->values[1]);
        if (x == 1)
            cells[y * width] = arena_format(arena, "%" PRId64, row->values[0]);
        cells[y * width + x] = cell_text(arena, row, column);
    }
    text_format(text, "%s%s\n", text->length > 0 ? "\n" : "", title);
    add_cells(text, cells, height, width);
}

static void add_notes(Text *text, const SweepTable *table) {
    bool was_spared = false;
    for (size_t i = 0; i < table->row_count; i++) {
        const lf_row *row = &table->rows[i];
        if (!row->message && row->limit == LF_LIMIT_NONE) {
            was_spared |= sweep_has(table, SWEEP_POSITIONS) && !row->positions;
            continue;
        }
        sweep_add_place(text, table, row);
        text_format(text, ": %s.\n", row->message ? row->message : limit_phrase(row->limit));
    }
    if (was_spared)
        text_add(text, "A dash is a census that was not quick; --columns positions takes it.\n");
    if (table->convention)
        add_wrapped(text, table->convention, 0);
    else if (table->up_to_symmetry)
        text_add(text, "Counts are up to symmetry.\n");
}

static void add_conjectures(Text *text, const SweepTable *table) {
    for (size_t i = 0; i < table->conjecture_count; i++) {
        const lf_conjecture *guess = &table->conjectures[i];
        text_format(text, "Conjecture: %s",
                    sweep_column_name((unsigned)__builtin_ctz(guess->column)));
        if (guess->recurs_in)
            text_format(text, " a(%s)", guess->recurs_in);
        text_format(text, " = %s", guess->formula);
        if (guess->condition)
            text_format(text, " for %s", guess->condition);
        text_add(text, "\n  fitted to ");
        add_quantity(text, guess->fitted, "terms");
        text_format(text, ", checked on %s%zu more; not proved\n",
                    guess->checked == 1 ? "only " : "", guess->checked);
    }
}

static void add_unfitted(Text *text, const SweepTable *table, unsigned column) {
    for (size_t i = 0; i < table->conjecture_count; i++)
        if ((unsigned)table->conjectures[i].column == 1U << column)
            return;
    size_t terms = 0;
    for (size_t i = 0; i < table->row_count; i++)
        terms += sweep_figure(&table->rows[i], column) != NULL;
    text_format(text, "No formula found for %s in ", sweep_column_name(column));
    add_quantity(text, terms, "terms");
    text_add(text, terms < AMPLE_TERMS ? ": too few to fit and check much.\n" : ".\n");
}

void sweep_as_text(Text *text, const SweepTable *table) {
    if (table->title)
        text_format(text, "%s\n", table->title);
    if (!table->names[1])
        add_list(text, table);
    for (unsigned column = 0; table->names[1] && column < SWEEP_COLUMNS; column++)
        if (sweep_has(table, column))
            add_grid(text, table, column);
    text_add(text, "\n");
    size_t before = text->length;
    add_notes(text, table);
    text_add(text, text->length > before ? "\n" : "");
    add_conjectures(text, table);
    for (unsigned column = 0; column < SWEEP_COLUMNS; column++)
        if (sweep_has(table, column))
            add_unfitted(text, table, column);
    for (size_t i = 0; i < table->check_count; i++)
        text_format(text, "%sLine %" PRIu32 ": %s\n  %s\n", i == 0 ? "\n" : "",
                    table->checks[i].line, table->checks[i].statement, table->checks[i].found);
}
