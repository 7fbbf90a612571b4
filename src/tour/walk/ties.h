/* The steps that are settled, whether walked yet or not, and all that follows from them. They have
 * no direction. Each cell ends with two ties, of which the end of an open route counts as one. */
#ifndef LF_TOUR_WALK_TIES_H
#define LF_TOUR_WALK_TIES_H

#include "tour/walk/plan.h"

#define ROUTE_END NO_CELL

/* The nearest visit along a chain of ties, and the steps to it. With none, `number` is 0. */
typedef struct Bearing {
    uint32_t number, steps;
} Bearing;

typedef struct Knot {
    uint32_t count;
    Cell with[2];
    uint32_t ways; /* its ties, and its other neighbours that have room for one */
    /* At an end of a chain of ties, the other end and the number of cells. */
    Cell far;
    uint32_t span;
    Bearing bearing;
} Knot;

/* `b` may be ROUTE_END. The rest is for undoing. */
typedef struct Tie {
    Cell a, b, far_a, far_b;
    uint32_t span_a, span_b;
    Bearing bearing_a, bearing_b; /* of the far ends */
} Tie;

typedef struct Ties {
    const WalkPlan *plan;
    Knot *knots;
    Tie *trail;
    uint32_t count;
    uint32_t mirrored; /* the ties whose images have been tied */
    uint32_t spare_ends;
    Cell *pressed; /* cells that may have no choice left */
    size_t pressed_count;
} Ties;

/* False when memory is out. */
bool ties_init(Arena *arena, const WalkPlan *plan, Ties *ties);

/* These make sure of something and of its consequences. False means that no tour has them all, and
 * they must then be undone. */
bool tie_givens(Ties *ties);
bool tie_step(Ties *ties, Cell a, Cell b);
bool tie_ends(Ties *ties, Cell cell, uint32_t ends);

/* Keeps the first `count`. */
void ties_undo(Ties *ties, uint32_t count);

static inline bool knot_has(const Knot *knot, Cell other) {
    return (knot->count > 0 && knot->with[0] == other) ||
           (knot->count > 1 && knot->with[1] == other);
}

/* Whether a step between these neighbours is tied, or both have room for it. */
static inline bool step_is_left(const Ties *ties, Cell a, Cell b) {
    return (ties->knots[a].count < 2 && ties->knots[b].count < 2) || knot_has(&ties->knots[a], b);
}

#endif
