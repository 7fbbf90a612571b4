/* The `symmetric` statement, and the turns and reflections that it names. */
#include "lang/tour.h"

typedef enum {
    HALF_TURN,
    QUARTER_TURN,
    THIRD_TURN,
    LEFT_RIGHT,
    UP_DOWN,
    DIAGONAL,
    ANTIDIAGONAL,
    MOTION_COUNT
} MotionKind;

static const char *const motion_names[MOTION_COUNT] = {
    "half-turn", "quarter-turn", "third-turn", "left-right", "up-down", "diagonal", "antidiagonal"};

/* The least rectangle that holds every cell. */
typedef struct {
    int64_t left, right, top, bottom;
} Bounds;

static Bounds bounds_of(const Board *board) {
    Bounds bounds = {.left = INT64_MAX, .top = INT64_MAX};
    for (Cell cell = 0; cell < board->cell_count; cell++) {
        int64_t column = board->cells[cell].column;
        int64_t row = board->cells[cell].row;
        bounds = (Bounds){MIN(bounds.left, column), MAX(bounds.right, column), MIN(bounds.top, row),
                          MAX(bounds.bottom, row)};
    }
    return bounds;
}

/* Each of these gives the site that a cell goes to, or NO_CELL. */

static uint32_t rectangle_image(const Board *board, Bounds box, MotionKind kind, CellInfo cell) {
    int64_t left = cell.column - box.left;
    int64_t right = box.right - cell.column;
    int64_t above = cell.row - box.top;
    int64_t below = box.bottom - cell.row;
    const int64_t images[MOTION_COUNT][2] = {
        [HALF_TURN] = {right, below},  [QUARTER_TURN] = {below, left},
        [LEFT_RIGHT] = {right, above}, [UP_DOWN] = {left, below},
        [DIAGONAL] = {below, right},   [ANTIDIAGONAL] = {above, left}};
    if (kind == THIRD_TURN)
        return NO_CELL;
    return board->type->site_at(board, box.left + images[kind][0], box.top + images[kind][1]);
}

static uint32_t ring_image(const Board *board, MotionKind kind, CellInfo cell) {
    static const uint32_t orders[MOTION_COUNT] = {
        [HALF_TURN] = 2, [THIRD_TURN] = 3, [QUARTER_TURN] = 4};
    if (orders[kind] == 0 || board->columns % orders[kind] != 0)
        return NO_CELL;
    return board->type->site_at(board, cell.column + board->columns / orders[kind], 0);
}

static uint32_t triangle_image(const Board *board, MotionKind kind, CellInfo cell) {
    if (kind == LEFT_RIGHT)
        return board->type->site_at(board, cell.row - cell.column, cell.row);
    if (kind == THIRD_TURN)
        return board->type->site_at(board, board->rows - 1 - cell.row,
                                    board->rows - 1 - cell.row + cell.column);
    return NO_CELL;
}

static Cell image_of(const Board *board, Bounds box, MotionKind kind, Cell cell) {
    uint32_t site = NO_CELL;
    if (board->type == &ring_board)
        site = ring_image(board, kind, board->cells[cell]);
    else if (board->type == &triangle_board)
        site = triangle_image(board, kind, board->cells[cell]);
    else
        site = rectangle_image(board, box, kind, board->cells[cell]);
    return site == NO_CELL ? NO_CELL : board->cell_of_site[site];
}

static bool check_links(Reader *reader, const Syntax *syntax, const Motion *motion, Span span) {
    const Links *links = &syntax->tour.model.links;
    const CellInfo *cells = syntax->board.cells;
    for (Cell cell = 0; cell < links->cell_count; cell++) {
        for (uint32_t link = links->first[cell]; link < links->first[cell + 1]; link++) {
            Cell a = motion->image[cell];
            Cell b = motion->image[links->to[link]];
            if (link_between(links, a, b) == NO_LINK && link_between(links, b, a) == NO_LINK)
                return FAIL(reader, span,
                            "the directions have no %s symmetry: %s-%s is a step, but there is "
                            "none between %s and %s",
                            motion->name, cells[cell].name, cells[links->to[link]].name,
                            cells[a].name, cells[b].name);
        }
    }
    return true;
}

static bool add_motion(Reader *reader, Syntax *syntax, MotionKind kind, Span span) {
    const Board *board = &syntax->board;
    for (uint32_t i = 0; i < syntax->tour.motions.count; i++)
        if (syntax->tour.motions.at[i].name == motion_names[kind])
            return true;
    Cell *image = ARENA_NEW(reader->arena, Cell, board->cell_count);
    if (!image)
        return false;
    Bounds box = bounds_of(board);
    for (Cell cell = 0; cell < board->cell_count; cell++) {
        image[cell] = image_of(board, box, kind, cell);
        if (image[cell] == NO_CELL && board->type == &ring_board && kind > THIRD_TURN)
            return FAIL(reader, span, "a ring has no fixed mirror line, and takes only turns");
        if (image[cell] == NO_CELL)
            return FAIL(reader, span, "the board has no %s symmetry: no cell answers to %s",
                        motion_names[kind], board->cells[cell].name);
    }
    Motion motion = {motion_names[kind], image};
    return check_links(reader, syntax, &motion, span) &&
           LIST_ADD(reader->arena, syntax->tour.motions, motion);
}

/* symmetric = "symmetric" motion+ */
bool read_symmetric(Reader *reader, Syntax *syntax, const Statement *statement) {
    const BoardType *type = syntax->board.type;
    if (type == &graph_board || type == &cube_board)
        return FAIL(reader, statement->keyword,
                    "'symmetric' needs a grid, a line, a ring or a triangle, not a %s", type->name);
    Words words;
    if (!words_split(reader, statement->rest, &words))
        return false;
    for (uint32_t i = 0; i < MAX(words.count, 1); i++) {
        size_t kind = 0;
        if (!words_choose(reader, words, i, "a symmetry", motion_names, MOTION_COUNT, &kind) ||
            !add_motion(reader, syntax, (MotionKind)kind, words.at[i].span))
            return false;
    }
    return true;
}
