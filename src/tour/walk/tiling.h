/* Covering a grid with copies of one part, and walking the tours that keep to them. */
#ifndef LF_TOUR_WALK_TILING_H
#define LF_TOUR_WALK_TILING_H

#include "tour/walk/errand.h"

typedef struct Spot {
    int32_t row, column;
} Spot;

typedef struct Tiler {
    Errand *errand;
    uint32_t part_count, part_size;
    Cell *cell_at; /* by row and column; NO_CELL in a hole */
    /* The distinct ways to turn the part, each in reading order and measured from its first cell.
     */
    Spot *poses;
    uint32_t pose_count;
    uint32_t *next_pose; /* for each part */
    Cell *cells;         /* of the parts, one after another */
    uint64_t *members, *covered;
    Region *parts;
    Strand *strands;
} Tiler;

/* False when memory is out. The parts divide the cells evenly. */
bool tiler_init(Arena *arena, Errand *errand, Tiler *tiler);
/* NO_CELL off the board. */
Cell tiler_cell(const Tiler *tiler, int64_t row, int64_t column);
/* Walks every cut in which this part, which holds the first cell, is one. */
WalkEnd walk_tilings(Tiler *tiler, const Cell *part);
/* Counts a node against the effort and the budget. */
WalkEnd tiler_tick(Tiler *tiler);

#endif
