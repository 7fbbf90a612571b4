/* Counting the Hamiltonian cycles of an undirected graph, one layer of states to a step. */
#ifndef LF_TOUR_FRONTIER_SWEEP_H
#define LF_TOUR_FRONTIER_SWEEP_H

#include "base/bigcount.h"
#include "scale/crew.h"
#include "tour/frontier/plan.h"

typedef struct Sweep {
    Arena *arena; /* for the count */
    uint64_t key; /* the same for any two graphs that differ only in order, or in useless edges */
    Graph graph;
    Plan plan;
    bool is_split;   /* each cell is three vertices */
    double expected; /* a guess at the number of states in all layers */
    uint64_t effort; /* where not 0, the most states in all layers */
    uint32_t steps;  /* taken so far */
    uint64_t states, peak;
    BigCount cycles;
} Sweep;

/* Crew. If it `saves`, it goes on from whatever the work folder has, with the graph and the plan
 * that were used then. False if the budget or the effort ran out. */
bool sweep_run(Sweep *sweep, Crew *crew, bool saves);

#endif
