/* Coordinates for a bare graph: the two slowest ways in which values can vary along its edges. On
 * a board they run along its length and its width. */
#ifndef LF_TOUR_FRONTIER_AXES_H
#define LF_TOUR_FRONTIER_AXES_H

#include "tour/frontier/graph.h"

typedef struct Axes {
    double *depth; /* the turn of each vertex in a breadth-first search from an outlying one */
    double *along, *across;
    uint8_t *colours; /* 1 and 2, differing along every edge if that can be */
} Axes;

/* False if the budget ran out. */
bool find_axes(Arena *arena, const Graph *graph, Axes *axes);

#endif
