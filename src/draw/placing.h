/* Where the cells of a graph are drawn. */
#ifndef LF_DRAW_PLACING_H
#define LF_DRAW_PLACING_H

#include "model/puzzle.h"

/* In units of the least distance between two cells, with y growing downwards. */
typedef struct Spot {
    double x, y;
} Spot;

/* A spot for each cell of a `board graph`: the user's own, or else a layout that keeps its lines
 * straight and uncrossed where it can. The least x and y are 0. NULL when memory is out. */
const Spot *place_graph(Arena *arena, const Puzzle *puzzle);

#endif
