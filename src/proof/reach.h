/* Every position that can be reached before a goal is, by depth. */
#ifndef LF_PROOF_REACH_H
#define LF_PROOF_REACH_H

#include "base/keyset.h"
#include "verify/logic/packing.h"

typedef enum {
    REACH_STOPPED = 0, /* the budget is out */
    REACH_TOO_LARGE,   /* for a certificate */
    REACH_GOAL,        /* a goal lies at `depth_count` */
    REACH_CLOSED       /* there are no more positions, and none is a goal */
} ReachOutcome;

typedef struct Reach {
    ReachOutcome outcome;
    Arena arena;
    Packing packing;
    KeySet keys;    /* in order of depth */
    uint32_t *ends; /* of each finished depth among the keys; none of them has a goal */
    uint32_t depth_count;
    size_t depth_capacity;
} Reach;

/* Searches the states in which at least `rest` pieces never move. Free it whatever the outcome. */
void reach_explore(Reach *reach, Budget *budget, const Puzzle *puzzle, uint32_t rest);
void reach_free(Reach *reach);

#endif
