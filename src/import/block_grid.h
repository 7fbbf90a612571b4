/* A grid of labels, in which neighbours with one label are a block. */
#ifndef LF_IMPORT_BLOCK_GRID_H
#define LF_IMPORT_BLOCK_GRID_H

#include "import/boards.h"

enum { MOST_GRID_SIDE = 64, MOST_LABELS = 256 };
enum { GRID_WALL, GRID_EMPTY, FIRST_LABEL };

typedef struct BlockLabels {
    Slice names[MOST_LABELS]; /* from FIRST_LABEL; each is its first place in the text */
    size_t count;             /* begin with FIRST_LABEL */
} BlockLabels;

typedef struct BlockGrid {
    uint8_t cells[MOST_GRID_SIDE][MOST_GRID_SIDE];
    size_t rows, columns; /* rows is 0 if there was no grid */
    Slice first_row;
} BlockGrid;

/* Takes the next grid off the front: rows as far as an empty line or a heading such as `goal:`. */
bool block_grid_read(Import *import, Slice *rest, BlockLabels *labels, BlockGrid *grid);

#endif
