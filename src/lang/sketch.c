#include "lang/sketch.h"

#include "lang/statement.h"

#include <math.h>
#include <string.h>

enum { FARTHEST = 10000, MOST_DECIMALS = 3 };

#define FULL_TURN 6.283185307179586

/* Two cells may not share a place, so a place is known by its thousandths. */
static bool pin_cell(Reader *reader, Board *board, const Word *name, double x, double y) {
    uint32_t site = 0;
    if (!board_find_site(reader, board, name, &site))
        return false;
    const int32_t *place =
        arena_copy(reader->arena, (int32_t[]){(int32_t)lround(x * 1000), (int32_t)lround(y * 1000)},
                   2, sizeof *place);
    const char *key = board->sites.at[site].name;
    if (key_find(&board->pinned_names, key, strlen(key)) != NOT_IN_TABLE)
        return FAIL(reader, name->span, "the cell '%s' is laid out twice", name->text);
    if (!place || key_add(reader->arena, &board->pinned_names, key, strlen(key)) == NOT_IN_TABLE)
        return false;
    uint32_t number = key_add(reader->arena, &board->pinned_places, place, 2 * sizeof *place);
    if (number < board->pins.count)
        return FAIL(reader, name->span, "the cell '%s' would be drawn on top of '%s'", name->text,
                    board->sites.at[board->pins.at[number].cell].name);
    return number != NOT_IN_TABLE && LIST_ADD(reader->arena, board->pins, (Pin){site, x, y});
}

static void show_place(Board *board, const char *name, const char *x, const char *y) {
    text_format(&board->layout, "\nlayout %s at %s %s", name, x, y);
}

static bool read_picture(Reader *reader, Board *board, const Statement *statement) {
    Layout layout;
    if (!picture_read(reader, statement, true, &layout))
        return false;
    for (uint32_t i = 0; i < layout.marks.count; i++) {
        const Mark *mark = &layout.marks.at[i];
        if (mark_is_no_cell(mark) || word_is(&mark->word, "."))
            continue;
        if (mark->column > FARTHEST || mark->row > FARTHEST)
            return FAIL(reader, mark->word.span, "a layout has at most %d rows and columns",
                        FARTHEST);
        const char *x = arena_format(reader->arena, "%u", mark->column);
        const char *y = arena_format(reader->arena, "%u", mark->row);
        if (!x || !y || !pin_cell(reader, board, &mark->word, mark->column, mark->row))
            return false;
        show_place(board, mark->word.text, x, y);
    }
    return true;
}

/* Each circle lies round the last, far enough out to leave a unit between its cells. */
static bool read_circle(Reader *reader, Board *board, Words names) {
    if (!words_expand(reader, names, &names))
        return false;
    if (names.count < 2)
        return FAIL(reader, names.span, "expected at least two cells, as in 'layout circle 1..8'");
    double radius = fmax(board->last_radius + 1, 0.5 / sin(FULL_TURN / 2 / names.count));
    board->last_radius = radius;
    text_add(&board->layout, "\nlayout circle");
    for (uint32_t i = 0; i < names.count; i++) {
        double angle = FULL_TURN * i / names.count;
        if (!word_is(&names.at[i], ".") &&
            !pin_cell(reader, board, &names.at[i], radius * sin(angle), -radius * cos(angle)))
            return false;
        text_format(&board->layout, " %s", names.at[i].text);
    }
    return true;
}

/* Not by strtod, which heeds the locale. */
static bool read_coordinate(Reader *reader, const Word *word, double *number) {
    const char *at = word->text + (word->text[0] == '-');
    bool has_digit = is_digit(*at);
    double unit = 1;
    for (*number = 0; is_digit(*at) && *number <= FARTHEST; at++)
        *number = *number * 10 + (*at - '0');
    if (*at == '.' && is_digit(at[1]))
        for (int places = 0; is_digit(*++at) && places < MOST_DECIMALS; places++) {
            unit /= 10;
            *number += unit * (*at - '0');
        }
    if (!has_digit || *at != '\0' || *number > FARTHEST)
        return FAIL(reader, word->span,
                    "expected a number such as 2 or -1.5, up to %d and with at most %d decimals",
                    FARTHEST, MOST_DECIMALS);
    if (word->text[0] == '-')
        *number = -*number;
    return true;
}

static bool read_one_place(Reader *reader, Board *board, Words words) {
    double x = 0;
    double y = 0;
    if (!read_coordinate(reader, &words.at[2], &x) || !read_coordinate(reader, &words.at[3], &y) ||
        !pin_cell(reader, board, &words.at[0], x, y))
        return false;
    show_place(board, words.at[0].text, words.at[2].text, words.at[3].text);
    return true;
}

/* layout = "layout" (picture | "circle" list | cell "at" number number) */
bool read_layout(Reader *reader, Syntax *syntax, const Statement *statement) {
    Board *board = &syntax->board;
    Words words;
    if (board->type != &graph_board)
        return FAIL(reader, statement->keyword,
                    "'layout' says how a graph is drawn, and needs 'board graph'");
    board->layout.arena = reader->arena;
    if (statement->body_count > 0)
        return read_picture(reader, board, statement);
    if (!words_split(reader, statement->rest, &words))
        return false;
    bool has_at = words.count > 1 && word_is(&words.at[1], "at");
    if (has_at && words.count == 4 && !word_is(&words.at[0], "circle"))
        return read_one_place(reader, board, words);
    if (words.count > 0 && word_is(&words.at[0], "circle")) {
        /* A cell may itself be called "circle", or "at". */
        bool is_place = has_at && words.count == 4 &&
                        key_find(&board->site_names, "at", strlen("at")) == NOT_IN_TABLE;
        return is_place ? read_one_place(reader, board, words)
                        : read_circle(reader, board, words_from(words, 1));
    }
    return FAIL(reader, words.span,
                "expected a picture of the cells' names on the lines below, or a form such as "
                "'layout circle 1..8' or 'layout hall at 2 0.5'");
}

typedef LIST_OF(GraphLine) GraphLines;

/* A cell that the start takes out cuts the track there. */
static bool add_lines(Arena *arena, const Board *board, const Track *track, GraphLines *lines) {
    const Stop *stops = &board->stops.at[track->first];
    Cell *cells = ARENA_NEW(arena, Cell, track->length);
    if (!cells)
        return false;
    uint32_t gap = 0;
    while (gap < track->length && board->cell_of_site[stops[gap].site] != NO_CELL)
        gap++;
    for (uint32_t i = 0; i < track->length; i++)
        cells[i] = board->cell_of_site[stops[(i + (track->closed ? gap : 0)) % track->length].site];
    for (uint32_t first = 0, end = 0; first < track->length; first = ++end) {
        while (end < track->length && cells[end] != NO_CELL)
            end++;
        GraphLine line = {end - first, cells + first, track->closed && gap == track->length};
        if (line.length > 1 && !LIST_ADD(arena, *lines, line))
            return false;
    }
    return true;
}

bool sketch_finish(Reader *reader, Syntax *syntax) {
    const Board *board = &syntax->board;
    if (board->type != &graph_board || syntax->kind == KIND_TRAIN)
        return true;
    Puzzle *puzzle = &syntax->puzzle;
    GraphLines lines = {0};
    for (uint32_t i = 0; i < board->tracks.count; i++)
        if (!add_lines(reader->arena, board, &board->tracks.at[i], &lines))
            return false;
    puzzle->line_count = lines.count;
    puzzle->lines = lines.at;
    Pin *pins = ARENA_NEW(reader->arena, Pin, board->pins.count);
    for (uint32_t i = 0; pins && i < board->pins.count; i++) {
        Pin pin = board->pins.at[i];
        pin.cell = board->cell_of_site[pin.cell];
        if (pin.cell != NO_CELL)
            pins[puzzle->pin_count++] = pin;
    }
    puzzle->pins = pins;
    return pins != NULL;
}
