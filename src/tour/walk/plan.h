/* A tour's terms, laid out for walking. It is read-only once made, so threads share it. */
#ifndef LF_TOUR_WALK_PLAN_H
#define LF_TOUR_WALK_PLAN_H

#include "model/tour.h"

/* A strand, in the order of walking, where those with the same terms come together. */
typedef struct Leg {
    const Strand *strand;
    uint32_t place; /* among the tour's strands */
    bool repeats;   /* its terms are those of the leg before */
    uint32_t last_alike;
    uint32_t least, most;             /* its size */
    uint32_t later_least, later_most; /* the sizes of all later legs together */
    Cell anchor;                      /* where it always begins, or NO_CELL */
} Leg;

#define NO_LEG UINT32_MAX

typedef struct WalkPlan {
    const Tour *tour;
    const CellInfo *cells;
    uint32_t cell_count;
    bool is_hopeless; /* there is no solution, and the rest may be missing */
    Links around;     /* the steps that some leg may take, each made two-way */

    uint32_t leg_count, open_count;
    Leg *legs;
    uint32_t least_size, most_size; /* of any leg */
    uint32_t *owner;                /* for each cell, the leg that must include it, or NO_LEG */
    uint32_t *last_leg;             /* for each cell, the last that may include it */

    /* A closed tour is renumbered to begin at its first visit, which had `shift` cells before it.
     */
    uint32_t shift;
    uint32_t *number_of; /* for each cell, or 0 */
    Cell *cell_at;       /* for each number, or NO_CELL */
    uint32_t *due;       /* for each number, the first from there on that has a cell, or 0 */
    /* For each number, NULL or a lower bound on the steps from each cell to the one with it. */
    const uint8_t **steps_to;
    bool *bad_start;

    /* Whether the ways to finish depend only on the cells taken and on the ends of the route. Under
     * motions that lasts while the route keeps clear of its own images. */
    bool can_remember;
    /* Under motions, the least image of each cell, or NO_CELL for one that a motion leaves in
     * place. Otherwise NULL. */
    Cell *orbit;
} WalkPlan;

enum { MOST_REMEMBERED_CELLS = 4095 };

/* False when memory is out. It ignores `congruent`. */
bool plan_walk(Arena *arena, const Puzzle *puzzle, const Tour *tour, WalkPlan *plan);
/* For plan_walk alone: what follows from there being one strand. */
bool plan_single(Arena *arena, WalkPlan *plan);

/* NULL is the same as NULL alone. */
bool regions_match(const Region *a, const Region *b);
bool strands_match(const Strand *a, const Strand *b);

static inline bool leg_admits(const WalkPlan *plan, uint32_t leg, Cell cell) {
    const Region *within = plan->legs[leg].strand->within;
    return (plan->owner[cell] == NO_LEG || plan->owner[cell] == leg) &&
           (!within || bitset_has(within->members, cell));
}

#endif
