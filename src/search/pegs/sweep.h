/* A breadth-first search from one end, a layer at a time. */
#ifndef LF_SEARCH_PEGS_SWEEP_H
#define LF_SEARCH_PEGS_SWEEP_H

#include "search/pegs/stepper.h"

/* Fill in the first group, and call sweep_begin. */
typedef struct Sweep {
    Stepper *stepper;
    bool backward;
    /* The number of pegs tells a position's depth. No layer then repeats a position, and the union
     * of the layers can stand for any one of them. */
    bool graded;
    bool remembers;       /* sweep_layer will be called */
    const PegSet *within; /* may be NULL */

    bool exhausted; /* nothing lies beyond the front */
    uint32_t depth;
    uint64_t total;
    PegSet *front;
    PegSet *behind; /* the union of the earlier layers, unless it is graded and does not remember */
    PegSet **layers; /* the same one by one, if it remembers and is not graded */
    size_t capacity;
} Sweep;

/* Takes over the seeds, which may be NULL. Each call returns false if the stepper has to stop. */
bool sweep_begin(Sweep *sweep, PegSet *seeds);
bool sweep_begin_at_start(Sweep *sweep);
/* Where the next layer is empty, this only notes that the sweep is exhausted. */
bool sweep_advance(Sweep *sweep);
/* A set that has, of the neighbours of the next layer, just those at this earlier depth. */
const PegSet *sweep_layer(const Sweep *sweep, uint32_t depth);
/* An all-zero sweep is allowed. */
void sweep_free(Sweep *sweep);

static inline const BlockMoves *moves_along(const Sweep *sweep) {
    const BlockRules *compiled = &sweep->stepper->compiled;
    return sweep->backward ? &compiled->backward : &compiled->forward;
}

static inline const BlockMoves *moves_against(const Sweep *sweep) {
    const BlockRules *compiled = &sweep->stepper->compiled;
    return sweep->backward ? &compiled->forward : &compiled->backward;
}

#endif
