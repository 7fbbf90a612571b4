/* How far each piece is from each cell, if no other piece were ever in its way. */
#ifndef LF_SEARCH_QUICK_TERRAIN_H
#define LF_SEARCH_QUICK_TERRAIN_H

#include "analysis/facts.h"

enum { NO_WAY = UINT16_MAX };

/* Values that no rule tells apart are of one kind. */
typedef struct Kind {
    Value example;
    bool conserved; /* no move changes how many there are */
    /* The fewest steps from a to b, or NO_WAY, at [b * cell_count + a]. For a kind that is not
     * conserved, these are the terrain's `nearness`. */
    const uint16_t *steps;
    /* Where no step can ever be taken back, the longest walk from each cell; otherwise NULL. */
    const uint16_t *heights;
    uint32_t steepest; /* the most height that one step loses */
} Kind;

typedef struct Terrain {
    const Puzzle *puzzle;
    const bool *usable; /* for each action: the start's facts allow it */
    uint32_t kind_count;
    Kind *kinds;
    uint16_t *kind_of;        /* for each value */
    const uint16_t *nearness; /* as Kind.steps, between cells that are neighbours in some rule */
    const uint64_t *singles;  /* for each value, the set of it alone */
} Terrain;

/* `facts` are those of the start of the puzzle, or of the puzzle that it is the reverse of, whose
 * actions are `forward`. NULL if the board is too large to chart, or when the budget is out. */
const Terrain *terrain_chart(Arena *arena, const Puzzle *puzzle, const Facts *facts,
                             const Action *forward);

static inline const Kind *terrain_kind(const Terrain *terrain, Value value) {
    return &terrain->kinds[terrain->kind_of[value]];
}

/* The steps that a value needs from each cell to `to`. */
static inline const uint16_t *steps_to(const Terrain *terrain, Value value, Cell to) {
    return terrain_kind(terrain, value)->steps + (size_t)to * terrain->puzzle->cell_count;
}

#endif
