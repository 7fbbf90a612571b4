/* Every position that can be reached before a goal is, by depth. */
#ifndef LF_PROOF_REACH_H
#define LF_PROOF_REACH_H

#include "base/keyset.h"
#include "verify/logic/packing.h"

typedef enum {
    REACH_STOPPED = 0, /* the budget is out */
    REACH_OPEN,        /* it could go on */
    REACH_TOO_LARGE,   /* for a certificate */
    REACH_GOAL,        /* the next depth has a goal, or a position of the other end's */
    REACH_CLOSED       /* there are no more positions, and none is a goal */
} ReachOutcome;

typedef struct Reach {
    ReachOutcome outcome;
    Arena arena;
    Packing packing;
    KeySet keys;    /* in order of depth */
    uint32_t *ends; /* of each finished depth among the keys */
    uint32_t depth_count;
    size_t depth_capacity;
    struct Search *search;
} Reach;

/* Searches the states in which at least `rest` pieces never move. Given `far`, it also searches
 * backwards from the goals where it can, and `far` gets the positions by their distance from one;
 * otherwise `far` has no depths. Only the outcome of `near` counts. Free both whatever it is. */
void reach_explore(Reach *near, Reach *far, Budget *budget, const Puzzle *puzzle, uint32_t rest);
void reach_free(Reach *reach);

/* How many positions its finished depths hold. */
static inline uint32_t reach_size(const Reach *reach) {
    return reach->depth_count > 0 ? reach->ends[reach->depth_count - 1] : 0;
}

/* No solution is shorter than this; with REACH_GOAL, one is this long. `far` may be NULL. */
static inline uint32_t reach_bound(const Reach *near, const Reach *far) {
    return near->depth_count + (far && far->depth_count > 0 ? far->depth_count - 1 : 0);
}

#endif
