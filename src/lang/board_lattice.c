/* The boards whose cells have coordinates: grids, lines, rings and triangles. */
#include "lang/board.h"

#include <string.h>

enum {
    LETTERS = 26,
    MAX_TRIANGLE_SIDE = 361,         /* the last whose cells number at most MAX_CELLS */
    MAX_TOURED_TRIANGLE_SIDE = 1447, /* and at most MAX_TOUR_CELLS */
    HORIZONTAL = STEP_LEFT | STEP_RIGHT,
    VERTICAL = STEP_UP | STEP_DOWN,
    FALLING = STEP_DOWN_RIGHT | STEP_UP_LEFT,
    RISING = STEP_DOWN_LEFT | STEP_UP_RIGHT
};

static bool add_site(Reader *reader, Board *board, const char *name, uint32_t column,
                     uint32_t row) {
    return name && LIST_ADD(reader->arena, board->sites, (CellInfo){name, column, row});
}

static bool add_numbered_site(Reader *reader, Board *board, uint32_t column, uint32_t row) {
    return add_site(reader, board, arena_format(reader->arena, "%u", board->sites.count + 1),
                    column, row);
}

/* Files run a to z, then aa, ab and so on. */
const char *square_name(Arena *arena, char face, uint32_t column, uint32_t rank) {
    char name[24];
    size_t first = sizeof name;
    for (; rank > 0; rank /= 10)
        name[--first] = (char)('0' + rank % 10);
    for (uint32_t rest = column + 1; rest > 0; rest = (rest - 1) / LETTERS)
        name[--first] = (char)('a' + (rest - 1) % LETTERS);
    if (face != '\0')
        name[--first] = face;
    return arena_string(arena, name + first, sizeof name - first);
}

bool grid_make_sites(Reader *reader, Board *board, uint32_t columns, uint32_t rows, Span span) {
    if ((uint64_t)columns * rows > board_cell_limit(board))
        return FAIL(reader, span, "a %ux%u board is too large: the limit is %u cells", columns,
                    rows, board_cell_limit(board));
    if (!arena_reserve(reader->arena, (void *)&board->sites.at, &board->sites.capacity,
                       (size_t)columns * rows, sizeof(CellInfo)))
        return false;
    board->columns = columns;
    board->rows = rows;
    for (uint32_t row = 0; row < rows; row++)
        for (uint32_t column = 0; column < columns; column++)
            if (!add_site(reader, board, square_name(reader->arena, '\0', column, rows - row),
                          column, row))
                return false;
    return true;
}

/* grid size = [number "x" number] */
static bool read_grid_size(Reader *reader, Board *board, Words size) {
    if (size.count == 0)
        return true;
    const Word *word = &size.at[0];
    const char *cross = strpbrk(word->text, "xX");
    if (!cross || size.count > 1)
        return FAIL(reader, size.span,
                    "a grid's size is columns by rows in one word, as in 'board grid 5x4'");
    uint32_t columns = 0;
    uint32_t rows = 0;
    return word_part_number(reader, word, word->text, (size_t)(cross - word->text),
                            "the number of columns", 1, board_cell_limit(board), &columns) &&
           word_part_number(reader, word, cross + 1, strlen(cross + 1), "the number of rows", 1,
                            board_cell_limit(board), &rows) &&
           grid_make_sites(reader, board, columns, rows, word->span);
}

/* line or ring size = number */
static bool read_length(Reader *reader, Board *board, Words size) {
    if (!words_number(reader, size, 0, "the number of cells", 1, board_cell_limit(board),
                      &board->columns) ||
        !words_end_at(reader, size, 1,
                      board->type == &ring_board ? "board ring 7" : "board line 7"))
        return false;
    board->rows = 1;
    for (uint32_t column = 0; column < board->columns; column++)
        if (!add_numbered_site(reader, board, column, 0))
            return false;
    return true;
}

/* triangle size = number */
static bool read_triangle_size(Reader *reader, Board *board, Words size) {
    uint32_t most = board->is_toured ? MAX_TOURED_TRIANGLE_SIDE : MAX_TRIANGLE_SIDE;
    if (!words_number(reader, size, 0, "the number of rows", 1, most, &board->rows) ||
        !words_end_at(reader, size, 1, "board triangle 5"))
        return false;
    board->columns = board->rows;
    for (uint32_t row = 0; row < board->rows; row++)
        for (uint32_t column = 0; column <= row; column++)
            if (!add_numbered_site(reader, board, column, row))
                return false;
    return true;
}

static bool read_no_size(Reader *reader, Board *board, Words size) {
    if (board->is_toured)
        return FAIL(reader, board->span,
                    "a tour or a route needs a board with edges, as in 'board grid 8x8'");
    return words_end_at(reader, size, 0, "board plane");
}

static uint32_t rectangle_site(const Board *board, int64_t column, int64_t row) {
    if (column < 0 || column >= board->columns || row < 0 || row >= board->rows)
        return NO_CELL;
    return (uint32_t)(row * board->columns + column);
}

static uint32_t ring_site(const Board *board, int64_t column, int64_t row) {
    return rectangle_site(board, (column % board->columns + board->columns) % board->columns, row);
}

static uint32_t triangle_site(const Board *board, int64_t column, int64_t row) {
    if (column < 0 || column > row || row >= board->rows)
        return NO_CELL;
    return (uint32_t)(row * (row + 1) / 2 + column);
}

/* A run is numbered by its first cell. */
static uint32_t lattice_run_count(const Board *board) {
    return board->cell_count;
}

static bool lattice_run(const Board *board, uint32_t number, Step step, uint32_t length,
                        Cell *cells, uint32_t *direction) {
    cells[0] = number;
    for (uint32_t i = 1; i < length; i++) {
        cells[i] = board_cell_beside(board, cells[i - 1], step.across, step.down);
        if (cells[i] == NO_CELL || cells[i] == cells[0])
            return false;
    }
    *direction = step.direction;
    return true;
}

static const DirectionWord grid_directions[] = {
    {"orthogonal", HORIZONTAL | VERTICAL, true},
    {"left", STEP_LEFT, false},
    {"right", STEP_RIGHT, false},
    {"up", STEP_UP, false},
    {"down", STEP_DOWN, false},
    {"horizontal", HORIZONTAL, false},
    {"vertical", VERTICAL, false},
    {"diagonal", FALLING | RISING, false},
    {"up-left", STEP_UP_LEFT, false},
    {"up-right", STEP_UP_RIGHT, false},
    {"down-left", STEP_DOWN_LEFT, false},
    {"down-right", STEP_DOWN_RIGHT, false},
    {0},
};

static const DirectionWord line_directions[] = {
    {"right", STEP_RIGHT, true},
    {"left", STEP_LEFT, true},
    {0},
};

static const DirectionWord ring_directions[] = {
    {"clockwise", STEP_RIGHT, true},
    {"anticlockwise", STEP_LEFT, true},
    {0},
};

/* A triangle's rows are stored flush left, so straight down is drawn as down and to the left. */
static const DirectionWord triangle_directions[] = {
    {"horizontal", HORIZONTAL, true},
    {"diagonal", VERTICAL | FALLING, true},
    {"left", STEP_LEFT, false},
    {"right", STEP_RIGHT, false},
    {"up-left", STEP_UP_LEFT, false},
    {"up-right", STEP_UP, false},
    {"down-left", STEP_DOWN, false},
    {"down-right", STEP_DOWN_RIGHT, false},
    {0},
};

const BoardType grid_board = {
    .name = "grid",
    .kind = BOARD_GRID,
    .directions = grid_directions,
    .has_leaps = true,
    .has_rows = true,
    .read_size = read_grid_size,
    .site_at = rectangle_site,
    .run_count = lattice_run_count,
    .run = lattice_run,
};

const BoardType plane_board = {
    .name = "plane",
    .kind = BOARD_GRID,
    .directions = grid_directions,
    .has_leaps = true,
    .read_size = read_no_size,
};

const BoardType line_board = {
    .name = "line",
    .kind = BOARD_LINE,
    .directions = line_directions,
    .read_size = read_length,
    .site_at = rectangle_site,
    .run_count = lattice_run_count,
    .run = lattice_run,
};

const BoardType ring_board = {
    .name = "ring",
    .kind = BOARD_RING,
    .directions = ring_directions,
    .read_size = read_length,
    .site_at = ring_site,
    .run_count = lattice_run_count,
    .run = lattice_run,
};

const BoardType triangle_board = {
    .name = "triangle",
    .kind = BOARD_TRIANGLE,
    .directions = triangle_directions,
    .has_rows = true,
    .read_size = read_triangle_size,
    .site_at = triangle_site,
    .run_count = lattice_run_count,
    .run = lattice_run,
};
