/* A breadth-first search that keeps only the most promising positions of each layer. */
#ifndef LF_SEARCH_QUICK_BEAM_H
#define LF_SEARCH_QUICK_BEAM_H

#include "search/layered/packed_rules.h"
#include "search/quick/lore.h"
#include "search/quick/trail.h"

/* The rules in one direction, prepared for searching. Threads may share it. */
typedef struct Heading {
    const Terrain *terrain;
    const Space *space;
    Codec codec;
    const PackedRules *rules;
    const Cell *cell_at; /* for each bit of a key */
} Heading;

/* NULL if `terrain` is, or when memory is out. */
const Heading *heading_new(Arena *arena, const Terrain *terrain);

typedef struct Style {
    uint32_t width;
    Taste taste;
    bool asks_facts; /* whether each position is worth the cost of a test for being dead */
    Focus focus;
    int32_t trust; /* in the lore */
    uint64_t seed; /* breaks ties */
} Style;

/* One search, on one thread. */
typedef struct Leg {
    const Heading *heading;
    const Value *start;
    const Goal *goal;
    uint32_t max_length;
    Style style;
    Pupil *pupil; /* may be NULL */
    unsigned worker;
    uint64_t positions; /* those that were looked at are added */
} Leg;

/* The trail is put in `arena`. Finding none proves nothing. */
Trail beam_search(Leg *leg, Arena *arena);
/* About how much memory a beam needs for each unit of its width, to go that deep. */
size_t beam_bytes(const Heading *heading, uint32_t depth);

#endif
