/* The mirror images of a puzzle, found from its ground rules. */
#ifndef LF_ANALYSIS_SYMMETRY_H
#define LF_ANALYSIS_SYMMETRY_H

#include "analysis/goals.h"
#include "analysis/slides.h"

/* A group. Symmetry g turns a position with value v on cell c into one with value_maps[g][v] on
 * cell_maps[g][c], and takes moves to moves and counted units to counted units. The identity is
 * first, and no two have the same cell map.
 *
 * Only what the start's facts allow is looked at. Cells that never change add no symmetries: they
 * stay where they are, unless their pieces are relabelled. EMPTY is never relabelled. */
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
/* A subgroup of at most `most`. NULL when memory is out. */
const Symmetries *symmetries_at_most(Arena *arena, const Puzzle *puzzle,
                                     const Symmetries *symmetries, uint32_t most);

/* Writes the image of a position under symmetry g into another array. */
static inline void symmetry_apply(const Symmetries *symmetries, uint32_t g, const Puzzle *puzzle,
                                  const Value *position, Value *image) {
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        image[symmetries->cell_maps[g][cell]] = symmetries->value_maps[g][position[cell]];
}

static inline bool symmetry_fixes(const Symmetries *symmetries, uint32_t g, const Puzzle *puzzle,
                                  const Value *position) {
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        if (position[symmetries->cell_maps[g][cell]] != symmetries->value_maps[g][position[cell]])
            return false;
    return true;
}

/* Symmetries of a site graph, the identity first. */
typedef struct SiteMaps {
    uint32_t count;
    const uint8_t (*maps)[MAX_SITES];
} SiteMaps;

/* A group of at most `most` maps, in an order that depends only on the graph. The count is 0 when
 * memory is out. */
SiteMaps symmetries_of_graph(Arena *arena, const SiteGraph *graph, uint32_t most);

#endif
