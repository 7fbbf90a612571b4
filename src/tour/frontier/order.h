/* Choosing the order in which a sweep takes the vertices. */
#ifndef LF_TOUR_FRONTIER_ORDER_H
#define LF_TOUR_FRONTIER_ORDER_H

#include "tour/frontier/graph.h"

typedef struct SweepOrder {
    uint32_t *places;       /* of each vertex */
    const uint8_t *colours; /* 1 and 2, differing along every edge if that can be */
    double expected;        /* a guess at the number of states in all layers */
} SweepOrder;

/* Each hint gives every vertex a number to sort by; it is only one more candidate. `effort` is 0,
 * or the most states that the sweep will be allowed. False if the budget ran out. */
bool choose_sweep_order(Arena *arena, const Graph *graph, const double *const *hints,
                        size_t hint_count, uint64_t effort, SweepOrder *order);

/* To within a tenth, for an exponent that is not negative. */
double order_power_of_two(double exponent);

#endif
