/* Where a layer of the sweep is kept: in parts, each holding one range of patterns.
 *
 * A part of the next layer is made from one short range of this layer for each move, and the ranges
 * rise with the parts. So a layer is written once in order, and read as a few rising streams. */
#ifndef LF_TOUR_FRONTIER_STORE_H
#define LF_TOUR_FRONTIER_STORE_H

#include "base/budget.h"

/* A state is 1 + limbs words: the number of its pairing, and its count, least significant first.
 * Those of patterns[i] are numbered starts[i] .. starts[i + 1] - 1. */
typedef struct Part {
    uint32_t pattern_count, limbs;
    uint64_t *patterns; /* rising */
    uint32_t *starts, *states;
} Part;

typedef struct Shelf {
    uint64_t first, last; /* patterns; they outlast the part */
    Part part;
} Shelf;

typedef struct Store {
    Budget *budget;
    size_t count;
    Shelf *shelves;
    uint64_t patterns, states; /* once sealed */
} Store;

/* These return false when memory is out. Threads may put parts at different indexes at once, which
 * rise with their patterns. A part is copied. */
bool store_open(Store *store, Budget *budget, size_t part_count);
bool store_put(Store *store, size_t index, const Part *part);
/* Ends the writing, and renumbers the parts without the empty ones. */
void store_seal(Store *store);

/* The first part that has a pattern at or above this one, or the number of parts. */
size_t store_seek(const Store *store, uint64_t pattern);
/* The part, or NULL if there is none or it has no pattern below `limit`. */
const Part *store_part(const Store *store, size_t index, uint64_t limit);
/* Says that the patterns from `from` to just below `limit` will not be read again. */
void store_release(Store *store, uint64_t from, uint64_t limit);
void store_free(Store *store);

/* How many of the part's patterns are below this one. */
uint32_t part_rank(const Part *part, uint64_t pattern);

#endif
