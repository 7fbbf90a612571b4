/* Deciding where the layers are: in memory while they fit, on disk when they do not, and back in
 * memory when those that are still needed fit again. Both ends of a search move together.
 *
 * Functions that return bool give false when the budget is out. */
#ifndef LF_SEARCH_LAYERED_SPILL_H
#define LF_SEARCH_LAYERED_SPILL_H

#include "search/layered/front.h"

typedef struct Ends {
    Cellar cellar;
    Front fronts[2]; /* from the start, and from the goals */
    unsigned count;
    bool has_overflowed;
} Ends;

/* What a state takes in a store, on average. */
double spill_bytes_in_memory(const Front *front);

/* Crew. Makes the next layer of one of the fronts. */
bool spill_advance(Ends *ends, Front *front);
/* Crew. Sees that the archives have every layer that is still needed. */
bool spill_save(Ends *ends);
/* Crew. Makes ready for going back through the layers, after which no more can be made. */
bool spill_turn_back(Ends *ends);
/* Says that the layer will now be read, and then those before it. Thin layers on disk are brought
 * into memory many at a time. */
bool spill_recall(Front *front, uint32_t depth);
/* Frees the layers that are in memory. */
void spill_release(Front *front);

#endif
