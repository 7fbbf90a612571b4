/* Sokoban levels in XSB. */
#include "import/boards.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_SIDE = 128 };

static const char MARKS[] = "#@+$*. -_";
static const char CODED_MARKS[] = "#@+$*. -_0123456789|";

typedef struct {
    const char *cells[MOST_SIDE][MOST_SIDE]; /* the mark in the text; NULL beyond a row's end */
    bool is_inside[MOST_SIDE][MOST_SIDE];
    size_t rows;
    size_t top, bottom, left, right; /* of what is inside */
} Level;

static char mark_of(const char *at) {
    return (char)(at && strchr(MARKS, *at) ? *at : ' ');
}

/* A row begins with a wall. One with a slip in it is still known by the wall at its end. */
static bool is_row(Slice line) {
    line = slice_trim(line);
    size_t lead = strspn(line.at, " -_*0123456789");
    if (lead >= line.length)
        return slice_has(line, "*") && !slice_only(line, "*");
    return line.at[lead] == '#' &&
           (slice_only(line, CODED_MARKS) || line.at[line.length - 1] == '#');
}

static Slice without_comment(Slice line) {
    const char *comment = memchr(line.at, ';', line.length);
    return (Slice){line.at, comment ? (size_t)(comment - line.at) : line.length};
}

/* Takes the next run of rows off the front. */
static bool next_level(Slice *rest, Slice *level) {
    *level = (Slice){0};
    for (Slice line; slice_line(rest, &line);) {
        if (is_row(without_comment(line))) {
            level->at = level->at ? level->at : line.at;
            level->length = (size_t)(line.at - level->at) + line.length;
        } else if (level->at) {
            break;
        }
    }
    return level->at != NULL;
}

static bool read_rows(Import *import, Level *level, Slice line) {
    size_t column = 0;
    size_t repeat = 0;
    for (Slice mark; slice_character(&line, &mark);) {
        if (slice_is_number(mark) && repeat <= MOST_SIDE) {
            repeat = repeat * 10 + (size_t)(*mark.at - '0');
            continue;
        }
        if (*mark.at == '\t')
            return IMPORT_FAIL(import, mark, "a tab has no certain width; write spaces or '-'");
        if (!slice_only(mark, CODED_MARKS) && !slice_is_space(mark))
            return IMPORT_FAIL(import, mark,
                               "'%.*s' is none of # @ + $ * . and floor (space, - or _)",
                               SLICE_SHOWN(mark));
        if (*mark.at == '|') {
            level->rows++;
            column = repeat = 0;
            continue;
        }
        repeat = MAX(repeat, 1);
        if (column + repeat > MOST_SIDE || level->rows >= MOST_SIDE)
            return IMPORT_FAIL(import, mark, "a level may be at most %d by %d", MOST_SIDE,
                               MOST_SIDE);
        for (; repeat > 0; repeat--)
            level->cells[level->rows][column++] = mark.at;
    }
    level->rows += column > 0;
    return true;
}

static bool find_keeper(Import *import, Level *level, Slice text) {
    size_t keepers = 0;
    for (size_t row = 0; row < MIN(level->rows, MOST_SIDE); row++) {
        for (size_t column = 0; column < MOST_SIDE; column++) {
            if (!strchr("@+", mark_of(level->cells[row][column])))
                continue;
            if (keepers++ > 0)
                return import_fail(import, level->cells[row][column], 1, "this is a second keeper");
            level->top = level->bottom = row;
            level->left = level->right = column;
        }
    }
    return keepers > 0 || IMPORT_FAIL(import, text, "the level has no keeper, which is @ or +");
}

static bool mark_inside(Import *import, Level *level) {
    uint16_t queue[MOST_SIDE * MOST_SIDE] = {(uint16_t)(level->top * MOST_SIDE + level->left)};
    const char *nearest = level->cells[level->top][level->left];
    size_t count = 1;
    level->is_inside[level->top][level->left] = true;
    for (size_t i = 0; i < count; i++) {
        size_t row = queue[i] / MOST_SIDE;
        size_t column = queue[i] % MOST_SIDE;
        const char *at = level->cells[row][column];
        if (!at || row % (MOST_SIDE - 1) == 0 || column % (MOST_SIDE - 1) == 0 ||
            row + 1 == level->rows)
            return import_fail(import, at ? at : nearest, 1,
                               "the walls are open near here, so the keeper could walk out; have "
                               "the spaces at the start of the rows been lost?");
        nearest = at;
        level->top = MIN(level->top, row);
        level->bottom = MAX(level->bottom, row);
        level->left = MIN(level->left, column);
        level->right = MAX(level->right, column);
        const size_t next[][2] = {
            {row - 1, column}, {row + 1, column}, {row, column - 1}, {row, column + 1}};
        for (size_t n = 0; n < LENGTH_OF(next); n++) {
            bool *is_inside = &level->is_inside[next[n][0]][next[n][1]];
            if (*is_inside || mark_of(level->cells[next[n][0]][next[n][1]]) == '#')
                continue;
            *is_inside = true;
            queue[count++] = (uint16_t)(next[n][0] * MOST_SIDE + next[n][1]);
        }
    }
    return true;
}

/* A box on a target that is out of reach is only an ornament. */
static bool check_boxes(Import *import, const Level *level, Slice text) {
    size_t boxes = 0;
    size_t targets = 0;
    for (size_t row = 0; row < MOST_SIDE; row++) {
        for (size_t column = 0; column < MOST_SIDE; column++) {
            char mark = mark_of(level->cells[row][column]);
            bool is_inside = level->is_inside[row][column];
            if (!is_inside && strchr("$.", mark))
                return import_fail(import, level->cells[row][column], 1,
                                   "this %s is walled off from the keeper",
                                   mark == '$' ? "box" : "target");
            boxes += is_inside && strchr("$*", mark);
            targets += is_inside && strchr(".*+", mark);
        }
    }
    return (boxes == targets && boxes > 0) ||
           IMPORT_FAIL(import, text,
                       "a level needs boxes ($ or *), and as many targets (. or * or +), but this "
                       "has %zu and %zu",
                       boxes, targets);
}

static void write_level(Import *import, const Level *level) {
    Text *leap = &import->leap;
    size_t rows = level->bottom - level->top + 1;
    text_format(leap, "title Sokoban\nboard grid %zux%zu\nstart", level->right - level->left + 1,
                rows);
    for (size_t row = level->top; row <= level->bottom; row++) {
        text_add(leap, "\n ");
        for (size_t column = level->left; column <= level->right; column++) {
            char mark = mark_of(level->cells[row][column]);
            if (!level->is_inside[row][column])
                text_add(leap, " -");
            else if (strchr("@+$*", mark))
                text_add(leap, strchr("@+", mark) ? " K" : " B");
            else
                text_add(leap, " .");
        }
    }
    text_add(leap, "\nregion target =");
    for (size_t row = level->top; row <= level->bottom; row++)
        for (size_t column = level->left; column <= level->right; column++)
            if (level->is_inside[row][column] && strchr(".*+", mark_of(level->cells[row][column])))
                import_add_cell(import, column - level->left, row - level->top, rows);
    text_add(leap, "\ngoal B on all target\nrule walk: K . -> . K\nrule push: K B . -> . K B\n");
}

/* Rows of walls alone, such as a line of # in a comment, are no level. */
static bool choose_level(Import *import, Slice *chosen) {
    int64_t wanted = import_parameter(import, "level", 1);
    int64_t count = 0;
    Slice rest = import_whole(import);
    for (Slice level; next_level(&rest, &level);)
        if (slice_has(level, "@+$*.") && ++count == wanted)
            *chosen = level;
    if (count == 0)
        return import_fail(import, import->text, 0,
                           "there is no level: its rows begin with #, and hold @ $ and .");
    if (!chosen->at)
        return import_fail(import, import->text, 0,
                           "there is no level %" PRId64 "; they run from 1 to %" PRId64, wanted,
                           count);
    if (count > 1 && import->setting_count == 0)
        import->warning = arena_format(
            import->arena,
            "this is the first of %" PRId64 " levels; for another, give --set level=2", count);
    return true;
}

static bool convert_xsb(Import *import) {
    Level *level = ARENA_NEW(import->arena, Level, 1);
    Slice text = {0};
    if (!level || !choose_level(import, &text))
        return false;
    Slice rest = text;
    for (Slice line; slice_line(&rest, &line);) {
        Slice row = without_comment(line);
        Slice marks = slice_trim(row);
        row.length = (size_t)(marks.at - row.at) + marks.length;
        if (!read_rows(import, level, row))
            return false;
    }
    if (!find_keeper(import, level, text) || !mark_inside(import, level) ||
        !check_boxes(import, level, text))
        return false;
    write_level(import, level);
    return true;
}

static ImportFit fit_xsb(const char *text, size_t length) {
    Slice rest = {text, length};
    ImportFit fit = FIT_NO;
    for (Slice level; next_level(&rest, &level);) {
        if (slice_has(level, "@+") && slice_has(level, "$*") && slice_has(level, "\n|"))
            return FIT_CERTAIN;
        if (slice_has(level, "@$"))
            fit = FIT_MAYBE;
    }
    return fit;
}

const Importer XSB_IMPORTER = {"xsb", "a Sokoban level", fit_xsb, convert_xsb};
