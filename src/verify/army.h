/* What the two kinds of certificate for an unbounded board share. docs/soldiers.md gives their
 * format, and the arguments that take their finite checks to the whole plane. */
#ifndef LF_VERIFY_ARMY_H
#define LF_VERIFY_ARMY_H

#include "model/plane.h"
#include "verify/checker.h"

enum {
    NEIGHBOURS = 8,
    /* A man who is farther from the target is weighed as if he were this far, which is more. */
    HORIZON = 40
};

/* The jumps of a plane, and weights that none of them raises anywhere. */
typedef struct Scale {
    Checker *checker;
    const Plane *plane;
    uint32_t step_count;
    Point steps[NEIGHBOURS];       /* anticlockwise from (1,0) */
    int64_t distances[NEIGHBOURS]; /* of the origin's neighbours, in that order; 0 for no weight */
    bool one_colour;
    bool overflowed;
} Scale;

/* Reads "distances" and "one_colour", and checks them against the puzzle's rules. */
bool scale_read(Scale *scale, Checker *checker, const json_t *proof);

/* Whether the plane's given men weigh less than a man on `cell`. */
bool men_are_too_light(Scale *scale, Point cell);
/* The cells of a target for which they might not. */
Box cells_in_question(const Plane *plane, const Target *target);

#endif
