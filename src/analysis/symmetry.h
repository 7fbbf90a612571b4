/* The mirror images of a puzzle, found from its ground rules. */
#ifndef LF_ANALYSIS_SYMMETRY_H
#define LF_ANALYSIS_SYMMETRY_H

#include "analysis/goals.h"
#include "analysis/slides.h"

/* A group. Symmetry g turns a position with value v on cell c into one with value_maps[g][v] on
 * cell_maps[g][c], and takes moves to moves and counted units to counted units. The identity is
 * first, and no two have the same cell map. */
typedef struct Symmetries {
    uint32_t count;
    bool complete; /* it is the whole group, not only a subgroup */
    const Cell *const *cell_maps;
    const Value *const *value_maps;
} Symmetries;

/* Those that keep the rules and the start; at most `most` of them. NULL when memory is out. */
const Symmetries *symmetries_of_start(Arena *arena, const Puzzle *puzzle, uint32_t most);
/* Those of them that also take goals to goals. `goals` need not be complete. */
const Symmetries *symmetries_keeping_goal(Arena *arena, const Puzzle *puzzle,
                                          const Symmetries *symmetries, const GoalList *goals);

/* Symmetries of a site graph, the identity first. */
typedef struct SiteMaps {
    uint32_t count;
    const uint8_t (*maps)[MAX_SITES];
} SiteMaps;

/* A group of at most `most` maps, in an order that depends only on the graph. The count is 0 when
 * memory is out. */
SiteMaps symmetries_of_graph(Arena *arena, const SiteGraph *graph, uint32_t most);

#endif
