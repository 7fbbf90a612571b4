/* Laying out any graph. The same graph always gives the same picture. */
#ifndef LF_DRAW_UNTANGLE_H
#define LF_DRAW_UNTANGLE_H

#include "draw/placing.h"

typedef struct Tie {
    Cell from, to;
} Tie;

typedef struct Tangle {
    uint32_t cell_count, tie_count, line_count, pin_count;
    const Tie *ties;        /* no two join the same cells, and none joins a cell to itself */
    const GraphLine *lines; /* runs of ties, to be kept straight or round */
    const Pin *pins;        /* no two in one place */
    const Spot *hint;       /* NULL, or a drawing to try first, with ties about a unit long */
} Tangle;

/* The ties along some lines, each once. NULL when memory is out. */
const Tie *ties_of_lines(Arena *arena, const GraphLine *lines, uint32_t line_count,
                         uint32_t *tie_count);
/* For qsort and bsearch. */
int ties_compare(const void *a, const void *b);
/* Sorts ties and drops those that repeat. Gives how many are left. */
uint32_t ties_sort(Tie *ties, uint32_t count);

/* As place_graph. Parts that no tie joins stand side by side. */
Spot *untangle(Arena *arena, const Tangle *tangle);
/* The pairs of ties that cross. */
uint32_t untangle_crossings(const Tie *ties, uint32_t tie_count, const Spot *spots);
/* How far a spot is from the nearest point of the segment between two others. */
double untangle_clearance(Spot spot, Spot from, Spot to);

#endif
