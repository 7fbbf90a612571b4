/* The graph of a puzzle's moves: cells are joined where a move or a tour's step goes between them.
 */
#ifndef LF_DRAW_STRING_GRAPH_H
#define LF_DRAW_STRING_GRAPH_H

#include "draw/untangle.h"

typedef struct MoveGraph {
    uint32_t cell_count, tie_count;
    const Tie *ties;
    const bool *is_one_way; /* for each tie: no move goes from its `to` to its `from` */
} MoveGraph;

/* Returns NULL, or else why the puzzle has no such graph. */
const char *move_graph_make(Arena *arena, const Puzzle *puzzle, MoveGraph *graph);
/* The name of the piece that starts on a cell, or NULL. */
const char *move_graph_piece(const Puzzle *puzzle, Cell cell);

#endif
