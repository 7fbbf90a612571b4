#include "draw/route_net.h"

enum { UP, LEFT, FRONT, RIGHT, BACK, DOWN, SIDES = 4 };

/* What lies beyond each side of a face, clockwise from its top. */
static const uint8_t NEIGHBOURS[][SIDES] = {
    [UP] = {BACK, RIGHT, FRONT, LEFT}, [LEFT] = {UP, FRONT, DOWN, BACK},
    [FRONT] = {UP, RIGHT, DOWN, LEFT}, [RIGHT] = {UP, BACK, DOWN, FRONT},
    [BACK] = {UP, LEFT, DOWN, RIGHT},  [DOWN] = {FRONT, RIGHT, BACK, LEFT}};
static const int OUTWARDS[SIDES][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

/* A cell's place, in half cells from the middle of its face. */
typedef struct OnFace {
    int face, x, y;
} OnFace;

static OnFace on_face(const Puzzle *puzzle, Cell cell) {
    int size = (int)puzzle->columns / 4;
    int column = (int)puzzle->cells[cell].column;
    int row = (int)puzzle->cells[cell].row;
    int belt = row < 2 * size ? LEFT + column / size : DOWN;
    return (OnFace){row < size ? UP : belt, 2 * (column % size) + 1 - size,
                    2 * (row % size) + 1 - size};
}

/* SIDES if the faces do not meet. */
static int side_towards(int face, int other) {
    int side = 0;
    while (side < SIDES && NEIGHBOURS[face][side] != other)
        side++;
    return side;
}

static bool are_joined_in_net(int a, int b) {
    return a == FRONT || b == FRONT || (MIN(a, b) == RIGHT && MAX(a, b) == BACK);
}

NetStub net_stub(const Puzzle *puzzle, Cell from, Cell to) {
    int size = (int)puzzle->columns / 4;
    OnFace here = on_face(puzzle, from);
    OnFace there = on_face(puzzle, to);
    int side = side_towards(here.face, there.face);
    if (side == SIDES || are_joined_in_net(here.face, there.face))
        return (NetStub){0};
    /* Turn the other face until it can be laid against this one. */
    for (int turns = (side + 6 - side_towards(there.face, here.face)) % SIDES; turns > 0; turns--)
        there = (OnFace){there.face, -there.y, there.x};
    const int *out = OUTWARDS[side];
    int across = there.x + 2 * size * out[0] - here.x;
    int down = there.y + 2 * size * out[1] - here.y;
    double part =
        (double)(size - here.x * out[0] - here.y * out[1]) / (across * out[0] + down * out[1]);
    return (NetStub){true, across * part / 2, down * part / 2};
}
