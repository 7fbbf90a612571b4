/* A puzzle on an unbounded grid, with one kind of piece: the men of an army.
 *
 * The Plane is the whole puzzle. To play or draw it, a window is cut out of it, which is an
 * ordinary Puzzle. Each use cuts one that is large enough, so no answer depends on an edge. */
#ifndef LF_MODEL_PLANE_H
#define LF_MODEL_PLANE_H

#include "model/space.h"

enum {
    MAX_COORDINATE = 1000000,
    MAX_ARMY_SIDE = 64, /* of a start that is given */
    MAX_PLANE_RULES = 64,
    MAX_PLANE_RULE_LENGTH = 16,
    MAX_TARGETS = 64,
    MAN = 1 /* the value of a cell that is not EMPTY */
};

/* x grows to the right, and y upwards. */
typedef struct Point {
    int32_t x, y;
} Point;

/* The cells from `left` to `right` and from `bottom` to `top`, ends included. */
typedef struct Box {
    int32_t left, right, bottom, top;
} Box;
#define NO_BOX ((Box){INT32_MAX, INT32_MIN, INT32_MAX, INT32_MIN})

/* A rule in one of its directions. It applies everywhere. */
typedef struct PlaneRule {
    const char *name;
    Point step;
    uint32_t length;
    uint32_t before, after; /* bit i is set where the run's cell i holds a man */
    uint32_t from, to;      /* the cells of the run by which a move is written */
    uint32_t direction;     /* as in Action */
} PlaneRule;

/* A cell on which a man wins, or a whole row of them. */
typedef struct Target {
    Point cell; /* x is 0 for a row */
    bool is_row;
} Target;

typedef struct Plane {
    const char *piece;
    uint32_t rule_count;
    const PlaneRule *rules;

    /* The start is any set of cells in the rows up to `front`, or else exactly `men`. */
    bool is_chosen;
    int32_t front;
    uint32_t man_count;
    const Point *men; /* in reading order */

    uint32_t target_count; /* alternatives */
    const Target *targets;

    Box window; /* the cells of the Puzzle that points here */
} Plane;

static inline Point point_along(Point from, Point step, int32_t times) {
    return (Point){from.x + times * step.x, from.y + times * step.y};
}

static inline bool points_equal(Point a, Point b) {
    return a.x == b.x && a.y == b.y;
}

/* The least box that holds both. */
static inline Box box_with(Box box, Point point) {
    return (Box){MIN(box.left, point.x), MAX(box.right, point.x), MIN(box.bottom, point.y),
                 MAX(box.top, point.y)};
}

Box box_of(const Point *points, uint32_t count);
/* `box` is not NO_BOX. */
uint64_t box_area(Box box);

/* "(-2,5)". NULL when memory is out. */
const char *point_name(Arena *arena, Point point);

/* A copy of `puzzle` on the cells of `box`, with these men for its start. The box holds them all.
 * NULL when memory is out. */
Puzzle *plane_window(Arena *arena, const Puzzle *puzzle, Box box, const Point *men, uint32_t count);
/* The box, or the origin for NO_BOX, with room for any one move by men inside it. */
Box plane_surroundings(const Plane *plane, Box box);

/* Between the cells of a window and the plane's points. NO_CELL for a point outside. */
Cell window_cell(const Puzzle *window, Point point);
Point window_point(const Puzzle *window, Cell cell);

#endif
