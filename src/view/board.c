#include "view/board.h"

#include "model/plane.h"
#include "model/tour.h"
#include "view/layout.h"

#include <inttypes.h>
#include <string.h>

static const char MARGIN[] = "    ";
/* The columns of a box beside its name: "| " and " ". */
enum { BOX_FRAME = 3 };
enum { NET_MARGIN = 5 };

static size_t widest_name(const Puzzle *puzzle, Names names) {
    size_t widest = 1;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        widest = MAX(widest, width_of(names[cell]));
    return widest;
}

static size_t widest_cell_name(const Puzzle *puzzle) {
    size_t widest = 1;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        widest = MAX(widest, width_of(puzzle->cells[cell].name));
    return widest;
}

/* A grid is walked in reading order, with `next` the first cell not yet met. */
static bool is_next_cell(const Puzzle *puzzle, Cell next, uint32_t column, uint32_t row) {
    return next < puzzle->cell_count && puzzle->cells[next].column == column &&
           puzzle->cells[next].row == row;
}

/* A column's coordinate, or the letters that name it, taken from one of its cells. */
static const char *column_label(Arena *arena, const Puzzle *puzzle, uint32_t column) {
    if (puzzle->plane) {
        const char *number = arena_format(arena, "%" PRId32, window_point(puzzle, column).x);
        return number ? number : "";
    }
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        if (puzzle->cells[cell].column != column)
            continue;
        const char *name = puzzle->cells[cell].name;
        const char *letters = arena_string(arena, name, strcspn(name, "0123456789"));
        return letters ? letters : "";
    }
    return "";
}

/*  2 | W . W
 *  1 | B   B
 *    +------
 *      a b c  */
static void draw_grid(Text *text, const Puzzle *puzzle, Names names) {
    size_t width = MAX(widest_name(puzzle, names),
                       MAX(width_of(column_label(text->arena, puzzle, 0)),
                           width_of(column_label(text->arena, puzzle, puzzle->columns - 1))));
    int32_t top = puzzle->plane ? puzzle->plane->window.top : (int32_t)puzzle->rows;
    Cell next = 0;
    for (uint32_t row = 0; row < puzzle->rows; row++) {
        text_format(text, "%5" PRId32 " |", top - (int32_t)row);
        for (uint32_t column = 0; column < puzzle->columns; column++)
            add_right(text, is_next_cell(puzzle, next, column, row) ? names[next++] : "",
                      width + 1);
        end_line(text);
    }
    text_add(text, "      +");
    add_repeated(text, '-', puzzle->columns * (width + 1));
    text_add(text, "\n       ");
    for (uint32_t column = 0; column < puzzle->columns; column++)
        add_right(text, column_label(text->arena, puzzle, column), width + 1);
    end_line(text);
}

/* Heads the faces that stand side by side in a cube's net, from the one that has cell `first`. */
static void draw_face_letters(Text *text, const Puzzle *puzzle, Cell first, size_t face_width) {
    uint32_t side = puzzle->columns / 4;
    uint32_t row = puzzle->cells[first].row;
    add_repeated(text, ' ', NET_MARGIN + puzzle->cells[first].column / side * face_width);
    for (Cell cell = first; cell < puzzle->cell_count && puzzle->cells[cell].row == row;
         cell += side) {
        text_format(text, "  %c ", puzzle->cells[cell].name[0]);
        add_repeated(text, '-', face_width - 4);
    }
    end_line(text);
}

/*       U -
 *  2    . .
 *  1    . .
 *   L - F - R - B -  */
static void draw_net(Text *text, const Puzzle *puzzle, Names names) {
    uint32_t side = puzzle->columns / 4;
    size_t pitch = MAX(widest_name(puzzle, names), side > 26 || side == 1 ? 2 : 1) + 1;
    Cell next = 0;
    for (uint32_t row = 0; row < puzzle->rows; row++) {
        if (row % side == 0)
            draw_face_letters(text, puzzle, next, side * pitch + 1);
        text_format(text, "%*u", NET_MARGIN, side - row % side);
        for (uint32_t column = 0; column < puzzle->columns; column++)
            add_right(text, is_next_cell(puzzle, next, column, row) ? names[next++] : "",
                      pitch + (column % side == 0));
        end_line(text);
    }
    add_repeated(text, ' ', NET_MARGIN);
    for (uint32_t column = 0; column < puzzle->columns; column++) {
        const char *label = column_label(text->arena, puzzle, column);
        add_right(text, label + (*label != '\0'), pitch + (column % side == 0));
    }
    end_line(text);
}

/*   .        1
 *  o o      2 3  */
static void draw_triangle(Text *text, const Puzzle *puzzle, Names names) {
    /* Each row is shifted by half a pitch, so the pitch is even. */
    size_t half = MAX(widest_name(puzzle, names), widest_cell_name(puzzle)) / 2 + 1;
    uint32_t rows = puzzle->cells[puzzle->cell_count - 1].row + 1;
    Cell named = 0;
    Cell labelled = 0;
    for (uint32_t row = 0; row < rows; row++) {
        size_t indent = (rows - 1 - row) * half;
        text_add(text, MARGIN);
        add_repeated(text, ' ', indent);
        for (uint32_t column = 0; column <= row; column++)
            add_left(text, is_next_cell(puzzle, named, column, row) ? names[named++] : "",
                     2 * half);
        add_repeated(text, ' ', 2 * indent);
        text_add(text, MARGIN);
        for (uint32_t column = 0; column <= row; column++) {
            bool is_there = is_next_cell(puzzle, labelled, column, row);
            add_left(text, is_there ? puzzle->cells[labelled++].name : "", 2 * half);
        }
        end_line(text);
    }
}

/* Some cells side by side. */
typedef struct {
    const Puzzle *puzzle;
    Names names;
    size_t width; /* of a name */
    Cell first;
    uint32_t count;
    bool backwards;
} Strip;

static Strip whole_strip(const Puzzle *puzzle, Names names) {
    return (Strip){.puzzle = puzzle,
                   .names = names,
                   .width = MAX(widest_name(puzzle, names), widest_cell_name(puzzle))};
}

static Cell strip_cell(const Strip *strip, uint32_t index) {
    return strip->first + (strip->backwards ? strip->count - 1 - index : index);
}

static void add_boxes(Text *text, const Strip *strip) {
    for (uint32_t i = 0; i < strip->count; i++) {
        text_add(text, "| ");
        add_right(text, strip->names[strip_cell(strip, i)], strip->width);
        text_add(text, " ");
    }
    text_add(text, "|");
}

static void add_label_line(Text *text, const Strip *strip, size_t indent) {
    text_add(text, MARGIN);
    add_repeated(text, ' ', indent);
    for (uint32_t i = 0; i < strip->count; i++) {
        add_right(text, strip->puzzle->cells[strip_cell(strip, i)].name, strip->width + 2);
        text_add(text, " ");
    }
    end_line(text);
}

static uint32_t boxes_to_a_line(const Strip *strip) {
    return (uint32_t)MAX((PAGE_WIDTH - 2 * sizeof MARGIN) / (strip->width + BOX_FRAME), 1);
}

/*  | F | . | T |
 *    1   2   3    */
static void draw_row(Text *text, const Puzzle *puzzle, Names names) {
    Strip strip = whole_strip(puzzle, names);
    for (; strip.first < puzzle->cell_count; strip.first += strip.count) {
        strip.count = MIN(boxes_to_a_line(&strip), puzzle->cell_count - strip.first);
        text_add(text, MARGIN);
        add_boxes(text, &strip);
        end_line(text);
        add_label_line(text, &strip, 0);
    }
}

/*      1   2   3
 *  ,-| . | A | B |-.
 *  `-| D | C |-----'
 *      5   4          */
static void draw_ring(Text *text, const Puzzle *puzzle, Names names) {
    Strip top = whole_strip(puzzle, names);
    top.count = (puzzle->cell_count + 1) / 2;
    if (top.count > boxes_to_a_line(&top)) {
        draw_row(text, puzzle, names);
        return;
    }
    Strip bottom = top;
    bottom.first = top.count;
    bottom.count = puzzle->cell_count - top.count;
    bottom.backwards = true;
    add_label_line(text, &top, 2);
    text_format(text, "%s,-", MARGIN);
    add_boxes(text, &top);
    text_format(text, "-.\n%s`-", MARGIN);
    add_boxes(text, &bottom);
    add_repeated(text, '-', (top.count - bottom.count) * (top.width + BOX_FRAME));
    text_add(text, "-'\n");
    add_label_line(text, &bottom, 2);
}

static void draw_cells(Text *text, const Puzzle *puzzle, Names names) {
    switch (puzzle->board) {
    case BOARD_GRID:
        draw_grid(text, puzzle, names);
        break;
    case BOARD_CUBE:
        draw_net(text, puzzle, names);
        break;
    case BOARD_TRIANGLE:
        draw_triangle(text, puzzle, names);
        break;
    case BOARD_RING:
        draw_ring(text, puzzle, names);
        break;
    case BOARD_LINE:
    case BOARD_GRAPH:
        draw_row(text, puzzle, names);
        break;
    }
}

/* The first few floor marks are drawn as brackets round whatever stands on them. */
static const char *const FLOOR_BRACKETS[] = {"()", "[]", "<>", "{}"};

static const char *name_on_floor(Arena *arena, const Puzzle *puzzle, Cell cell, const char *name) {
    const char *brackets = "  ";
    for (size_t i = MIN(puzzle->floor_count, LENGTH_OF(FLOOR_BRACKETS)); i-- > 0;)
        if (bitset_has(puzzle->floors[i].members, cell))
            brackets = FLOOR_BRACKETS[i];
    const char *marked = arena_format(arena, "%c%s%c", brackets[0], name, brackets[1]);
    return marked ? marked : name;
}

static void draw_key(Text *text, const Puzzle *puzzle) {
    for (uint32_t i = 0; i < MIN(puzzle->floor_count, LENGTH_OF(FLOOR_BRACKETS)); i++)
        text_format(text, "%s%c %c %s", MARGIN, FLOOR_BRACKETS[i][0], FLOOR_BRACKETS[i][1],
                    puzzle->floors[i].name);
    if (puzzle->floor_count > 0)
        end_line(text);
    for (uint32_t i = 0; i < puzzle->wall_count; i++)
        text_format(text, "%s %s-%s", i == 0 ? "    walls:" : "",
                    puzzle->cells[puzzle->walls[i].sides[0]].name,
                    puzzle->cells[puzzle->walls[i].sides[1]].name);
    if (puzzle->wall_count > 0)
        end_line(text);
}

void draw_board(Text *text, const Puzzle *puzzle, Names names) {
    Puzzle shown = *puzzle;
    shown.cell_count = puzzle_shown_cells(puzzle);
    const char **marked =
        puzzle->floor_count > 0 ? ARENA_NEW(text->arena, const char *, shown.cell_count) : NULL;
    for (Cell cell = 0; marked && cell < shown.cell_count; cell++)
        marked[cell] = name_on_floor(text->arena, puzzle, cell, names[cell]);
    draw_cells(text, &shown, marked ? marked : names);
    draw_key(text, puzzle);
    if (puzzle->side_count > 0)
        text_format(text, "%sturn: %s\n", MARGIN, names[shown.cell_count] + 1);
}

const char *write_position(Arena *arena, const Puzzle *puzzle, Names names) {
    Text text = {.arena = arena};
    if (puzzle->board != BOARD_GRID) {
        for (Cell cell = 0; cell < puzzle->cell_count; cell++)
            text_format(&text, " %s", names[cell]);
    } else {
        Cell next = 0;
        for (uint32_t row = 0; row < puzzle->rows; row++) {
            text_add(&text, row > 0 ? " /" : "");
            for (uint32_t column = 0; column < puzzle->columns; column++)
                text_format(&text, " %s",
                            is_next_cell(puzzle, next, column, row) ? names[next++] : "-");
        }
        if (puzzle->side_count > 0)
            text_format(&text, " %s", names[next]);
    }
    const char *words = text_string(&text);
    return words ? words + strspn(words, " ") : NULL;
}

Names name_position(Arena *arena, const Puzzle *puzzle, const Value *position) {
    const char **names = ARENA_NEW(arena, const char *, puzzle->cell_count);
    Cell *searched = ARENA_NEW(arena, Cell, puzzle->value_count);
    if (!names || !searched)
        return NULL;
    /* Shifting a block keeps its cells in order, so the k-th cell with some value belongs to the
     * k-th block of that shape, both here and at the start. */
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        Value value = position[cell];
        names[cell] = puzzle->values[value].name;
        while (puzzle->blocks && value != EMPTY && searched[value] < puzzle->cell_count) {
            Cell home = searched[value]++;
            if (puzzle->start[home] == value) {
                names[cell] = puzzle->start_names[home];
                break;
            }
        }
    }
    return names;
}
