/* Peg solitaire, drawn with a mark for each hole and a space where there is none. */
#include "import/boards.h"

#include <string.h>

enum { MOST_ROWS = 64, MOST_COLUMNS = 128, LONGEST_LIKELY_ROW = 14 };

typedef struct {
    Slice text;
    char marks[MOST_COLUMNS]; /* by text column; '\0' where there is no hole */
    size_t first, last, count;
} Row;

typedef struct {
    Row rows[MOST_ROWS];
    size_t count;
    size_t left, right, step; /* the text columns that holes stand in */
    size_t crosses, rings, dots;
    bool is_triangle;
} Drawing;

/* 'x' is a peg and '.' a hole; 'o' may be either. ' ' is no hole, and '\0' is no mark. */
static char classify(Slice mark) {
    if (slice_only(mark, "Xx1*") || slice_is(mark, "\u25cf") || slice_is(mark, "\u2022"))
        return 'x';
    if (slice_only(mark, ".0_") || slice_is(mark, "\u25cb") || slice_is(mark, "\u00b7"))
        return '.';
    if (slice_only(mark, "Oo"))
        return 'o';
    return slice_is_space(mark) || slice_only(mark, "#-") ? ' ' : '\0';
}

static bool read_row(Import *import, Drawing *drawing, Slice line) {
    if (drawing->count == MOST_ROWS)
        return IMPORT_FAIL(import, line, "a board may have at most %d rows", MOST_ROWS);
    Row *row = &drawing->rows[drawing->count];
    row->text = line;
    size_t column = 0;
    for (Slice mark; slice_character(&line, &mark); column++) {
        char kind = classify(mark);
        if (kind == '\0')
            return IMPORT_FAIL(import, mark,
                               "'%.*s' is not a peg (O, o, X or 1) or an empty hole (. or 0)",
                               SLICE_SHOWN(mark));
        if (*mark.at == '\t' && line.at - row->text.at > 1 && mark.at[-1] != '\t')
            return IMPORT_FAIL(import, mark, "a tab has no certain width; write spaces");
        if (kind == ' ')
            continue;
        if (column >= MOST_COLUMNS)
            return IMPORT_FAIL(import, mark, "a row may be at most %d wide", MOST_COLUMNS);
        row->marks[column] = kind;
        row->first = row->count++ == 0 ? column : row->first;
        row->last = column;
        drawing->crosses += kind == 'x';
        drawing->rings += kind == 'o';
        drawing->dots += kind == '.';
    }
    drawing->count += row->count > 0;
    return true;
}

static void measure(Drawing *drawing) {
    bool has_parity[2] = {0};
    drawing->left = MOST_COLUMNS;
    drawing->is_triangle = drawing->count > 2;
    for (size_t r = 0; r < drawing->count; r++) {
        const Row *row = &drawing->rows[r];
        drawing->left = MIN(drawing->left, row->first);
        drawing->right = MAX(drawing->right, row->last);
        drawing->is_triangle &= row->count == r + 1;
        for (size_t column = row->first; column <= row->last; column++)
            has_parity[column % 2] |= row->marks[column] != '\0';
    }
    drawing->step = has_parity[0] && has_parity[1] ? 1 : 2;
}

static bool has_neighbours(const Drawing *drawing) {
    for (const Row *row = drawing->rows; row < drawing->rows + drawing->count; row++)
        for (size_t column = row->first; column < row->last; column++)
            if (row->marks[column] && row->marks[column + 1])
                return true;
    return false;
}

/* A short first row at the margin, on a board whose rows are alike from the top and the bottom. */
static bool has_lost_spaces(const Drawing *drawing) {
    const Row *rows = drawing->rows;
    const Row *last = &rows[drawing->count - 1];
    bool is_flush = true;
    for (size_t r = 0; r < drawing->count; r++) {
        if (rows[r].count != rows[drawing->count - 1 - r].count)
            return false;
        is_flush &= rows[r].first == rows[0].first;
    }
    size_t width = (drawing->right - drawing->left) / drawing->step + 1;
    return !slice_has(rows->text, "#-") && rows->first == drawing->left &&
           (is_flush ? rows->count + 1 < width
                     : rows->first < last->first && rows[1].first > rows->first);
}

static bool check_shape(Import *import, const Drawing *drawing) {
    const Row *top = drawing->rows;
    if (drawing->is_triangle)
        return true;
    if (drawing->count > 2 && has_lost_spaces(drawing))
        return IMPORT_FAIL(import, top->text,
                           "the spaces at the start of this row seem to have been lost; put them "
                           "back, or write - for each missing hole");
    if (drawing->count == 1 && top->count <= (top->last - top->first) / drawing->step)
        return IMPORT_FAIL(import, top->text,
                           "the line breaks seem to have been lost; write a row on each line");
    if (drawing->count == 1 && top->count > LONGEST_LIKELY_ROW)
        import->warning = "this was read as one row of holes; if its line breaks were lost, put "
                          "them back";
    return drawing->step == 2 || has_neighbours(drawing) ||
           IMPORT_FAIL(import, top->text,
                       "the holes do not stand in columns, and the rows are not those of a "
                       "triangle, with 1, 2, 3 holes and so on");
}

static bool read_drawing(Import *import, Drawing *drawing) {
    Slice rest = import_whole(import);
    bool has_ended = false;
    for (Slice line; slice_line(&rest, &line);) {
        has_ended |= line.length == 0 && drawing->count > 0;
        if (slice_is_remark(line))
            continue;
        if (has_ended)
            return IMPORT_FAIL(import, line, "a second board begins here; give one at a time");
        if (!read_row(import, drawing, line))
            return false;
    }
    if (drawing->crosses + drawing->rings == 0)
        return import_fail(import, import->text, 0, "there are no pegs, which are O, o, X or 1");
    if (drawing->crosses > 0 && drawing->rings > 0 && drawing->dots > 0)
        return IMPORT_FAIL(import, drawing->rows->text,
                           "there are three kinds of mark; write one for pegs and one for holes");
    if (drawing->crosses > 0 && drawing->rings > 0)
        import->warning = "each O was taken for an empty hole, and the other marks for pegs";
    measure(drawing);
    return check_shape(import, drawing);
}

static void write_row(Text *leap, const Drawing *drawing, const Row *row) {
    char peg = drawing->crosses > 0 ? 'x' : 'o';
    size_t step = drawing->is_triangle ? 1 : drawing->step;
    text_add(leap, "\n ");
    for (size_t column = drawing->left; column <= drawing->right; column += step) {
        if (row->marks[column])
            text_add(leap, row->marks[column] == peg ? " o" : " .");
        else if (!drawing->is_triangle)
            text_add(leap, " -");
    }
}

static bool convert_pegs(Import *import) {
    Drawing drawing = {0};
    if (!read_drawing(import, &drawing))
        return false;
    Text *leap = &import->leap;
    text_add(leap, "title Peg Solitaire\n");
    if (drawing.is_triangle)
        text_format(leap, "board triangle %zu\n", drawing.count);
    text_add(leap, "start");
    for (size_t r = 0; r < drawing.count; r++)
        write_row(leap, &drawing, &drawing.rows[r]);
    text_add(leap, "\ngoal count o = 1\nrule jump: o o . -> . . o\n");
    return true;
}

static ImportFit fit_pegs(const char *text, size_t length) {
    Import trial = import_trial(text, length);
    Drawing drawing = {0};
    bool is_sound = read_drawing(&trial, &drawing);
    size_t pegs = drawing.crosses > 0 ? drawing.crosses : drawing.rings;
    size_t holes = drawing.crosses + drawing.rings + drawing.dots - pegs;
    if (!is_sound)
        return drawing.step > 0 && pegs > 2 ? FIT_MAYBE : FIT_NO;
    /* A cross or a triangle, all but full. An oblong of two marks might be many a puzzle. */
    bool is_shaped = drawing.rows[0].count < drawing.rows[drawing.count / 2].count;
    if (is_shaped && holes > 0 && pegs > 4 * holes && !trial.warning)
        return FIT_CERTAIN;
    return pegs > 1 ? FIT_MAYBE : FIT_NO;
}

const Importer PEGS_IMPORTER = {"pegs", "a board for peg solitaire", fit_pegs, convert_pegs};
