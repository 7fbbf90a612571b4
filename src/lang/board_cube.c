/* The surface of a cube. Its cells have the places, and the order, that they have in this net:
 *
 *       U
 *     L F R B
 *       D
 *
 * A step is worked out in space, where centres have odd or even whole coordinates two apart. */
#include "lang/board.h"

#include <stdlib.h>
#include <string.h>

enum {
    FACE_COUNT = 6,
    MAX_CUBE_SIDE = 418 /* the last whose cells number at most MAX_TOUR_CELLS */
};

typedef struct {
    int32_t x, y, z;
} Vector;

/* A cell's centre and the way one stands on it. */
typedef struct {
    Vector at, out, right, down;
} Pose;

typedef struct {
    uint32_t column, row; /* in the net, counted in faces */
    Vector out, right, down;
} Face;

/* In the order of CUBE_FACES. Seen from the front, x goes right, y down and z away. */
static const Face faces[FACE_COUNT] = {
    {1, 0, {0, -1, 0}, {1, 0, 0}, {0, 0, -1}}, {0, 1, {-1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
    {1, 1, {0, 0, -1}, {1, 0, 0}, {0, 1, 0}},  {2, 1, {1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
    {3, 1, {0, 0, 1}, {-1, 0, 0}, {0, 1, 0}},  {1, 2, {0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
};

static Vector plus(Vector a, int32_t times, Vector b) {
    return (Vector){a.x + times * b.x, a.y + times * b.y, a.z + times * b.z};
}

static Vector scaled(int32_t times, Vector vector) {
    return plus((Vector){0}, times, vector);
}

static int32_t dot(Vector a, Vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static uint32_t side_of(const Board *board) {
    return board->columns / 4;
}

/* FACE_COUNT where the net has none. */
static uint32_t face_at(uint32_t side, uint32_t column, uint32_t row) {
    uint32_t face = 0;
    while (face < FACE_COUNT &&
           (faces[face].column != column / side || faces[face].row != row / side))
        face++;
    return face;
}

/* cube size = number */
static bool read_cube_size(Reader *reader, Board *board, Words size) {
    uint32_t side = 0;
    if (!board->is_toured)
        return FAIL(reader, board->span,
                    "a cube is only for tours and routes, as in 'tour closed knight'");
    if (!words_number(reader, size, 0, "the length of the side", 1, MAX_CUBE_SIDE, &side) ||
        !words_end_at(reader, size, 1, "board cube 8"))
        return false;
    board->columns = 4 * side;
    board->rows = 3 * side;
    for (uint32_t row = 0; row < board->rows; row++) {
        for (uint32_t column = 0; column < board->columns; column++) {
            uint32_t face = face_at(side, column, row);
            if (face == FACE_COUNT)
                continue;
            const char *name =
                square_name(reader->arena, CUBE_FACES[face], column % side, side - row % side);
            if (!name || !LIST_ADD(reader->arena, board->sites, (CellInfo){name, column, row}))
                return false;
        }
    }
    return true;
}

static uint32_t cube_site(const Board *board, int64_t column, int64_t row) {
    int64_t side = side_of(board);
    if (column < 0 || row < 0 ||
        face_at((uint32_t)side, (uint32_t)column, (uint32_t)row) == FACE_COUNT)
        return NO_CELL;
    if (row / side == 1)
        return (uint32_t)(side * side + (row - side) * 4 * side + column);
    return (uint32_t)((row < side ? row : row + 3 * side) * side + column - side);
}

static Pose pose_of(const Board *board, Cell cell) {
    uint32_t side = side_of(board);
    CellInfo info = board->cells[cell];
    const Face *face = &faces[face_at(side, info.column, info.row)];
    Vector at = scaled((int32_t)side, face->out);
    at = plus(at, (int32_t)(2 * (info.column % side) + 1) - (int32_t)side, face->right);
    at = plus(at, (int32_t)(2 * (info.row % side) + 1) - (int32_t)side, face->down);
    return (Pose){at, face->out, face->right, face->down};
}

static Cell cell_of(const Board *board, Pose pose) {
    int64_t side = side_of(board);
    const Face *face = faces;
    while (dot(face->out, pose.out) != 1)
        face++;
    return cube_site(board, face->column * side + (dot(pose.at, face->right) + side - 1) / 2,
                     face->row * side + (dot(pose.at, face->down) + side - 1) / 2);
}

/* Goes so many cells along `axis`, which is the pose's `right` or `down`, and over any edges. */
static void walk(const Board *board, Pose *pose, Vector *axis, int32_t cells) {
    int32_t side = (int32_t)side_of(board);
    int32_t sign = cells < 0 ? -1 : 1;
    for (int32_t left = abs(cells) % (4 * side); left > 0;) {
        Vector heading = scaled(sign, *axis);
        int32_t stride = MIN(left, (side - 1 - dot(pose->at, heading)) / 2);
        pose->at = plus(pose->at, 2 * stride, heading);
        left -= stride;
        if (left-- == 0)
            break;
        pose->at = plus(plus(pose->at, 1, heading), -1, pose->out);
        *axis = scaled(-sign, pose->out);
        pose->out = heading;
    }
}

static uint32_t cube_run_count(const Board *board) {
    return board->cell_count;
}

/* A leap must come to the same whichever of its legs is walked first, as it does unless a corner of
 * the cube lies between the two ways. Only tours are made on a cube, so a run has two cells. */
static bool cube_run(const Board *board, uint32_t number, Step step, uint32_t length, Cell *cells,
                     uint32_t *direction) {
    Pose first = pose_of(board, number);
    Pose second = first;
    walk(board, &first, &first.right, step.across);
    walk(board, &first, &first.down, step.down);
    walk(board, &second, &second.down, step.down);
    walk(board, &second, &second.right, step.across);
    if (length != 2 || memcmp(&first, &second, sizeof first) != 0)
        return false;
    cells[0] = number;
    cells[1] = cell_of(board, first);
    *direction = step.direction;
    return cells[1] != number;
}

/* No one way is left or up on all the faces. */
static const DirectionWord cube_directions[] = {
    {"orthogonal", STEP_LEFT | STEP_RIGHT | STEP_UP | STEP_DOWN, true},
    {"diagonal", STEP_DOWN_RIGHT | STEP_UP_LEFT | STEP_DOWN_LEFT | STEP_UP_RIGHT, false},
    {0},
};

const BoardType cube_board = {
    .name = "cube",
    .kind = BOARD_CUBE,
    .directions = cube_directions,
    .has_leaps = true,
    .read_size = read_cube_size,
    .site_at = cube_site,
    .run_count = cube_run_count,
    .run = cube_run,
};
