#include "import/block_grid.h"

#include "base/utf8.h"

static const char LETTERS[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_";

static bool is_heading(Slice line) {
    line = slice_trim(line);
    line.length -= line.length > 0 && line.at[line.length - 1] == ':';
    return slice_is(line, "start") || slice_is(line, "goal") || slice_is(line, "->");
}

static Slice take_rows(Slice *rest) {
    Slice rows = {0};
    for (Slice line; slice_line(rest, &line);) {
        if (!slice_is_remark(line) && !is_heading(line)) {
            rows.at = rows.at ? rows.at : line.at;
            rows.length = (size_t)(line.at - rows.at) + line.length;
        } else if (rows.at) {
            break;
        }
    }
    return rows;
}

static size_t count_words(Slice line) {
    size_t count = 0;
    for (Slice word; slice_word(&line, &word);)
        count++;
    return count;
}

static size_t indent_of(Slice line) {
    return utf8_count(line.at, (size_t)(slice_trim(line).at - line.at));
}

static bool read_cell(Import *import, BlockLabels *labels, Slice word, uint8_t *cell) {
    if (slice_only(word, "#-") || slice_only(word, ".0_?")) {
        *cell = slice_only(word, "#-") ? GRID_WALL : GRID_EMPTY;
        return true;
    }
    if (slice_is_space(word))
        return IMPORT_FAIL(import, word,
                           "this space might be an empty cell or none; write '.' or '#', or else "
                           "put spaces between all the cells of every row");
    if (!slice_only(word, LETTERS))
        return IMPORT_FAIL(import, word,
                           "'%.*s' is not a label of letters or digits, '#' for a wall, or '.' or "
                           "'0' for an empty cell",
                           SLICE_SHOWN(word));
    size_t label = FIRST_LABEL;
    while (label < labels->count && !slice_equal(labels->names[label], word))
        label++;
    if (label == MOST_LABELS)
        return IMPORT_FAIL(import, word, "there may be at most %d labels",
                           MOST_LABELS - FIRST_LABEL);
    if (label == labels->count)
        labels->names[labels->count++] = word;
    *cell = (uint8_t)label;
    return true;
}

static bool read_row(Import *import, BlockLabels *labels, BlockGrid *grid, Slice line,
                     bool is_spaced) {
    size_t column = is_spaced ? 0 : indent_of(line);
    line = slice_trim(line);
    for (Slice word; (is_spaced ? slice_word : slice_character)(&line, &word); column++) {
        if (column >= MOST_GRID_SIDE || grid->rows == MOST_GRID_SIDE)
            return IMPORT_FAIL(import, word, "a grid may be at most %d by %d", MOST_GRID_SIDE,
                               MOST_GRID_SIDE);
        if (!read_cell(import, labels, word, &grid->cells[grid->rows][column]))
            return false;
    }
    grid->columns = MAX(grid->columns, column);
    grid->rows++;
    return true;
}

bool block_grid_read(Import *import, Slice *rest, BlockLabels *labels, BlockGrid *grid) {
    Slice rows = take_rows(rest);
    Slice line;
    bool is_spaced = true;
    for (Slice ahead = rows; slice_line(&ahead, &line);) {
        is_spaced &= count_words(line) > 1;
        grid->first_row = grid->first_row.at ? grid->first_row : line;
    }
    while (slice_line(&rows, &line)) {
        if (is_spaced && indent_of(line) != indent_of(grid->first_row) &&
            count_words(line) != count_words(grid->first_row))
            return IMPORT_FAIL(import, line,
                               "it is not clear where this row begins; write '#' for each missing "
                               "cell");
        if (!read_row(import, labels, grid, line, is_spaced))
            return false;
    }
    return true;
}
