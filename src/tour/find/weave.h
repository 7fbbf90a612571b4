/* One circuit or path through all the cells of a two-way graph, by a heuristic. Each function
 * returns false if it gave up, or if the budget ran out. */
#ifndef LF_TOUR_FIND_WEAVE_H
#define LF_TOUR_FIND_WEAVE_H

#include "model/tour.h"

typedef struct Loom {
    Budget *budget;
    uint64_t seed;
    uint64_t work; /* steps looked at, in all calls so far */
    /* A call gives up after this much work without progress for each cell, or sooner. */
    uint32_t patience;
    bool thins_ends; /* on a large board, consider only some of the cells where a path may end */
} Loom;

bool weave_circuit(Loom *loom, const Links *links, Cell *order);

enum { MAY_BEGIN = 1, MAY_END = 2 };
/* `ends` has those flags for each cell. */
bool weave_path(Loom *loom, const Links *links, const uint8_t *ends, Cell *order);

#endif
