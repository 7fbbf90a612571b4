/* Pieces that step along a single track cannot pass one another. The track is a path or a cycle of
 * the graph of moves, however it lies on the board. */
#ifndef LF_ANALYSIS_ORDER_H
#define LF_ANALYSIS_ORDER_H

#include "analysis/argument.h"
#include "analysis/outline.h"

typedef struct Tracks {
    uint32_t count;
    Argument *orders;
} Tracks;

/* `facts` are the start's. Finds none when memory is out. */
Tracks tracks_find(Arena *arena, const Puzzle *puzzle, const Facts *facts);

/* Whether no position of the outline has the start's order. `spare` has room for a number for each
 * cell. */
bool order_excludes(const Puzzle *puzzle, const Argument *order, const Outline *outline,
                    int64_t *spare);

#endif
