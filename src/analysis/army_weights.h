/* Weights that no jump on a plane can raise.
 *
 * A man d steps from the target weighs w^d. The best that a rule can do is to run straight at the
 * target, and w is the base for which that leaves the total as it was. */
#ifndef LF_ANALYSIS_ARMY_WEIGHTS_H
#define LF_ANALYSIS_ARMY_WEIGHTS_H

#include "analysis/golden.h"
#include "model/plane.h"

enum {
    RAYS = 8,
    /* In the total of a given army, a man who is farther away counts as being this far. */
    FARTHEST_WEIGHED = 40
};
#define NO_WAY UINT32_MAX

/* The neighbours of the origin, anticlockwise from (1,0). */
extern const Point army_rays[RAYS];

/* The distance that a plane's jumps give. It is linear between one ray and the next. */
typedef struct Compass {
    uint32_t step_count;
    Point steps[RAYS];        /* the ways in which a man can jump */
    uint32_t distances[RAYS]; /* to the origin for each cell along a ray, or NO_WAY */
    bool keeps_colour;        /* no step changes the parity of x + y */
} Compass;

/* Sets `refusal` to why the rules are beyond these weights, if they are, and is then false. */
bool compass_derive(Arena *arena, const Plane *plane, Compass *compass, const char **refusal);
/* At least so many steps lead from `cell` to `target`; NO_WAY if none do. */
uint32_t compass_distance(const Compass *compass, Point cell, Point target);

/* Twice the weight of all the rows that are `level` or more below the target. It is doubled because
 * some sets of steps leave a half. The level is from 1 to the first that is ruled out. */
Golden half_plane_weight(const Compass *compass, uint32_t level);
/* The first level at which those rows weigh no more than 1. */
uint32_t first_level_ruled_out(const Compass *compass);

/* What the weights say of a plane. */
typedef struct Weighing {
    bool refutes;
    /* All the rows up to `front` were weighed: the army is chosen, or given and within them. */
    bool is_of_half_plane;
    int32_t front;
    /* The target cell for which the army weighs most, and twice that weight. For a half-plane
     * beyond `first_level`, the weight is the one at that level. */
    Point target;
    Golden twice;
    uint32_t first_level; /* that is ruled out for a half-plane */
} Weighing;

/* The plane has a target. */
Weighing weigh_army(const Compass *compass, const Plane *plane);
/* The cells that a search must try, where a weighing does not refute; the most promising first. A
 * chosen army can be shifted, so that one stands for all. NULL when memory is out. */
const Point *open_targets(Arena *arena, const Compass *compass, const Plane *plane,
                          const Weighing *weighing, uint32_t *count);
/* Two plain sentences for a weighing that refutes. NULL when memory is out. */
const char *weighing_reason(Arena *arena, const Compass *compass, const Plane *plane,
                            const Weighing *weighing);

#endif
