/* What any tour must satisfy, in the terms that arguments against one are put in.
 *
 * A strand whose cells are known is seen as one circuit through them all. An open strand is closed
 * by one more node, the outside, which is a step from each cell where it might end. The direction
 * of steps is ignored, and so is every term but the first and last cells, so where there is no such
 * circuit there is no tour. */
#ifndef LF_MODEL_TOUR_CIRCUIT_H
#define LF_MODEL_TOUR_CIRCUIT_H

#include "model/tour.h"

typedef enum { STEP_OPEN, STEP_TAKEN, STEP_BARRED } StepState;

typedef enum {
    CLASH_NONE,
    CLASH_STARVED,    /* a node is left with fewer than two steps */
    CLASH_OVERLOADED, /* a node must take three */
    CLASH_SHORT       /* the steps taken close a circuit that leaves out some node */
} Clash;

typedef struct CircuitNode {
    uint32_t live, taken; /* steps not barred, and steps taken */
    /* At an end of a chain of taken steps: its other end, and its number of nodes. */
    uint32_t far_end, chain_size;
    bool is_member, is_waiting;
} CircuitNode;

typedef struct Circuit {
    Links links;   /* two-way, in no order; its nodes are the cells and then the outside */
    Cell outside;  /* a member only if the strand is open */
    uint32_t size; /* members; at least 3 */
    CircuitNode *nodes;
    const uint32_t *reverse; /* of each link */
    uint8_t *states;         /* of each link */
    Clash clash;
    Cell clash_at;
    Cell *waiting;
    uint32_t waiting_count;
} Circuit;

/* False if the strand's cells are not known or are too few, or if memory is out. */
bool circuit_of_strand(Circuit *circuit, Arena *arena, const Tour *tour, uint32_t strand);
/* A copy whose steps can be decided separately. False when memory is out. */
bool circuit_copy(Circuit *copy, Arena *arena, const Circuit *circuit);
/* Takes or bars an open step from `node`. */
void circuit_decide(Circuit *circuit, Cell node, uint32_t link, StepState state);
/* Takes both steps of a node that has only two; bars the others of one that has taken two, and any
 * that would close a short circuit; and so on, to the end. False if that leads to a clash. */
bool circuit_settle(Circuit *circuit);

typedef struct CutCount {
    uint32_t size;   /* members in the cut */
    uint32_t inner;  /* steps taken between them */
    uint32_t pieces; /* that the other members fall into, joined by steps not barred */
} CutCount;

/* `in_cut` has a flag for each node. `pieces` gets a number from 1 for each member outside the cut,
 * and `stack` is as large. */
CutCount circuit_cut(const Circuit *circuit, const bool *in_cut, uint32_t *pieces, Cell *stack);

/* Taking k nodes out of a circuit leaves k stretches, less one for each step between two of them.
 */
static inline bool cut_refutes(CutCount cut) {
    return cut.size == 0 ? cut.pieces > 1 : cut.pieces + cut.inner > cut.size;
}

/* 0 or 1 for each cell of a two-way graph, so that each step changes it. NULL if that cannot be
 * done, or if memory is out. */
const uint8_t *colour_in_two(Arena *arena, const Links *links);

/* A sentence on why the strands cannot share out the cells, by their sizes and regions alone. NULL
 * if they may, or if memory is out. */
const char *tour_lacks_room(Arena *arena, const Puzzle *puzzle);
/* Likewise, on why a single tour cannot have one of its motions. */
const char *tour_lacks_symmetry(Arena *arena, const Puzzle *puzzle);

#endif
