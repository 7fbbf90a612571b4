/* The fewest men that can send one to a target, found by taking jumps back.
 *
 * The men that help to reach the target form a tree of jumps, so n men make n - 1 of them. The
 * search lets men share a cell on the way. Then the order of the jumps does not matter, and there
 * is only one choice to make at each step: by which jump the heaviest man who cannot have started
 * where he stands came there. Every real play is among these, so a failure is a proof. A success
 * counts only when its jumps have been put in an order that the real rules allow. */
#ifndef LF_SEARCH_ARMY_RETREAT_H
#define LF_SEARCH_ARMY_RETREAT_H

#include "analysis/army_weights.h"

typedef struct Jump {
    Point from, to;
} Jump;

typedef struct Campaign {
    lf_status status;       /* LF_SOLVED, LF_IMPOSSIBLE, or LF_UNKNOWN */
    uint32_t least_men;     /* no fewer will do */
    uint32_t men_by_weight; /* the same, from the weights alone */
    uint64_t positions;
    /* The best play found, if any: the men who take part, and their jumps, which are one fewer. */
    uint32_t man_count;
    const Point *men;
    const Jump *jumps;
} Campaign;

/* The weighing does not refute the plane. The campaign's arrays are put in `results`. */
Campaign retreat_search(Budget *budget, Arena *results, const Plane *plane, const Compass *compass,
                        const Weighing *weighing);

#endif
