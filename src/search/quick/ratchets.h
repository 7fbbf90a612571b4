/* Regions that pieces of some value can enter and never leave.
 *
 * The number in such a region only rises, so a position is dead once the region holds more than the
 * goal has room for. Under one-way rules this sees far more than facts do, since it counts. */
#ifndef LF_SEARCH_QUICK_RATCHETS_H
#define LF_SEARCH_QUICK_RATCHETS_H

#include "search/quick/aim.h"

/* A count for each of several regions. */
enum { LANES = 16 };
typedef int8_t Lanes __attribute__((vector_size(LANES)));

/* Those of one value. */
typedef struct Ratchets {
    Value value;
    uint32_t count;     /* of Lanes; the last is padded with empty regions */
    const Lanes *room;  /* how many pieces each region may end with */
    const Lanes *holds; /* 1 or 0; `count` of them for each cell */
} Ratchets;

/* The count is 0 if there are none, or when memory is out. */
Ratchets ratchets_find(Arena *arena, const Aim *aim, Value value);
/* Writes the room that is left in each region. */
void ratchets_measure(const Ratchets *ratchets, const Value *position, uint32_t cells,
                      Lanes *slack);
/* Adds to each cell's toll a price for the regions that it lies in. A region is dear if it has many
 * ways in and little room, since a search would otherwise squander that room early and be stuck
 * long after. The prices of a step come to `mean` on average. */
void ratchets_add_prices(const Ratchets *ratchets, Arena *arena, const Aim *aim, double mean,
                         int32_t *tolls);

#endif
