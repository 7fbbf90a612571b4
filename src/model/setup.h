/* Puzzles without moves: pieces to arrange on a board, or shapes to place on it. A solution is one
 * position. */
#ifndef LF_MODEL_SETUP_H
#define LF_MODEL_SETUP_H

#include "model/puzzle.h"

/* No pair may have a member of sets[0] on its first cell and a member of sets[1] on its second. */
typedef struct Separation {
    ValueSet sets[2];
    uint32_t pair_count;
    const Cell *pairs; /* two different cells for each */
} Separation;

typedef struct Spot {
    uint32_t column, row;
} Spot;

/* A shape that lies one way up. Its spots are in reading order, and touch row 0 and column 0. */
typedef struct Figure {
    uint32_t shape; /* which of Setup.copies it counts towards */
    uint32_t size;
    const Spot *spots;
} Figure;

typedef struct SideRange {
    uint32_t least, most;
} SideRange;

typedef struct Rectangles {
    SideRange width, height;
    bool squares, oblongs;
    bool turned; /* the width and the height may change places */
} Rectangles;

#define ANY_COPIES UINT32_MAX

/* With no shapes, the pieces of Puzzle.start are put on the board in every way that keeps the
 * separations, and meets a goal if there is any. With shapes, the cells of each copy that is placed
 * share a value; values are given out from 1, in the order of the copies' first cells. */
typedef struct Setup {
    uint32_t separation_count;
    const Separation *separations;

    uint32_t shape_count;
    const uint32_t *copies; /* of each shape */
    bool covers;            /* no cell is left empty */
    uint32_t figure_count;
    const Figure *figures; /* all different */
    /* In place of the figures, where all that is placed is one rectangle. */
    const Rectangles *lone_rectangle;
} Setup;

static inline bool side_in_range(SideRange range, uint32_t side) {
    return range.least <= side && side <= range.most;
}

static inline bool rectangles_allow(const Rectangles *kind, uint32_t width, uint32_t height) {
    return (width == height ? kind->squares : kind->oblongs) &&
           ((side_in_range(kind->width, width) && side_in_range(kind->height, height)) ||
            (kind->turned && side_in_range(kind->width, height) &&
             side_in_range(kind->height, width)));
}

/* What a solution is called, in the singular. */
static inline const char *setup_noun(const Setup *setup) {
    return setup->shape_count > 0 ? "placement" : "arrangement";
}

/* The cell, or NO_CELL, at each place of a grid in reading order. NULL when memory is out. */
const Cell *setup_cell_map(Arena *arena, const Puzzle *puzzle);

/* The plain referee: why the position is no solution, in a sentence, or NULL if it is one. Running
 * out of memory is left to be noticed in the arena. */
const char *setup_judge(Arena *arena, const Puzzle *puzzle, const Value *position);

#endif
