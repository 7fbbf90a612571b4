/* The engines for trains. */
#ifndef LF_SHUNT_SHUNT_H
#define LF_SHUNT_SHUNT_H

#include "model/train.h"

#define SHUNT_NO_LENGTH UINT32_MAX

/* A stretch of track without points, whose cells all admit the same vehicles. */
typedef struct ShuntSection {
    uint32_t length;
    const Cell *cells; /* from west to east */
    bool is_endless;
} ShuntSection;

/* What the engines share, and what they have found so far. Each only improves on that. */
typedef struct Shunt {
    Budget *budget;
    Arena *arena;
    const Puzzle *puzzle;
    const Train *train;
    uint32_t section_count;
    const ShuntSection *sections;
    const uint32_t *section_of; /* by cell */
    /* By the headings, how many engines must still turn before any goal can hold. */
    uint32_t turns_owed[1 << TRAIN_MAX_ENGINES];

    uint32_t lower_bound; /* SHUNT_NO_LENGTH once there is proved to be no solution */
    uint32_t length;      /* of `runs`, or SHUNT_NO_LENGTH */
    uint32_t run_count;
    TrainRun *runs;
} Shunt;

/* How a search came to a state. The start is its own parent, and is number 0. */
typedef struct ShuntLink {
    uint32_t parent;
    TrainRun run;
} ShuntLink;

/* The puzzle has a goal. False when memory is out. */
bool shunt_begin(Shunt *shunt, Budget *budget, Arena *arena, const Puzzle *puzzle);
/* Takes the runs that lead to a link as the solution, less any that are not needed. */
bool shunt_accept(Shunt *shunt, const ShuntLink *links, uint32_t last);

static inline bool shunt_is_settled(const Shunt *shunt) {
    return shunt->lower_bound >= shunt->length;
}

/* Tries every run, until it has met about `effort` states. It proves nothing on endless track. */
void shunt_search_exactly(Shunt *shunt, uint64_t effort);
/* Looks for a shorter solution among likely runs, from `width` states for each length and set of
 * headings. Returns whether a greater width would have seen more. */
bool shunt_search_beam(Shunt *shunt, uint32_t width);
/* Raises the lower bound by a search over the order of the vehicles in each section. If it is
 * `blind`, all wagons are taken as alike. Returns whether `effort` was enough. */
bool shunt_bound_by_order(Shunt *shunt, bool blind, uint64_t effort);

#endif
