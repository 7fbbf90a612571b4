/* Counting the Hamiltonian cycles of an undirected graph, one layer of states to a step. */
#ifndef LF_TOUR_FRONTIER_SWEEP_H
#define LF_TOUR_FRONTIER_SWEEP_H

#include "base/bigcount.h"
#include "tour/frontier/plan.h"

typedef struct Sweep {
    Arena *arena; /* for the count */
    const Plan *plan;
    double expected; /* a guess at the number of states in all layers */
    uint64_t effort; /* where not 0, the most states in all layers */
    uint64_t states, peak;
    BigCount cycles;
} Sweep;

/* False if the budget or the effort ran out. */
bool sweep_run(Sweep *sweep);

#endif
