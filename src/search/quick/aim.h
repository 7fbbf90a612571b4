/* One goal, seen from one position: what each cell may hold, and where each piece must go. */
#ifndef LF_SEARCH_QUICK_AIM_H
#define LF_SEARCH_QUICK_AIM_H

#include "search/quick/terrain.h"

typedef struct Aim {
    const Terrain *terrain;
    const Value *start;
    const Goal *goal;
    const uint64_t *allowed; /* a set for each cell: what the goal's CONDITION_ALLs let it hold */
    /* For each value, how many the start has, and how many cells allow nothing else. */
    const uint32_t *supply, *need;
} Aim;

/* False when memory is out. */
bool aim_take(Aim *aim, Arena *arena, const Terrain *terrain, const Value *start, const Goal *goal);
/* The goal of being exactly `position`. NULL when memory is out. */
const Goal *goal_of_position(Arena *arena, const Terrain *terrain, const Value *position);

static inline ValueSet aim_allowed(const Aim *aim, Cell cell) {
    return aim->allowed + (size_t)cell * aim->terrain->puzzle->set_words;
}

static inline bool aim_allows(const Aim *aim, Cell cell, Value value) {
    return bitset_has(aim_allowed(aim, cell), value);
}

/* Whether the cell allows this value and no other. */
bool aim_needs(const Aim *aim, Cell cell, Value value);
/* Whether every piece of this value has to end on a cell that needs it. */
bool aim_places_all(const Aim *aim, Value value);
/* Writes the steps from each cell to the nearest where the value may end, or NO_WAY. */
void aim_steps_home(const Aim *aim, Value value, uint16_t *steps);

#endif
