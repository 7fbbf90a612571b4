/* Finding, in a front's last layer, the states that finish the search. Both functions are
 * calls of the crew, and give every rank the same result. */
#ifndef LF_SEARCH_LAYERED_MEETING_H
#define LF_SEARCH_LAYERED_MEETING_H

#include "search/layered/front.h"

typedef enum { MEETING_UNKNOWN, MEETING_NONE, MEETING_FOUND } Meeting;

/* Looks for states in the last layers of both fronts or, if `backward` is NULL, for goals in the
 * last layer of `forward`. Writes the least such key, and adds up the solutions through them all
 * if the fronts are counting. With `prunes`, a state in both must also pass both pruners. */
Meeting find_meeting(Front *forward, Front *backward, bool prunes, uint64_t *least,
                     BigCount *solutions);

/* Writes the least key in the front's layer at `depth` that leads to `key`, or to an image of it,
 * in one unit. This costs as much as making the next layer did. False when the budget is out. */
bool scan_for_parent(Front *front, uint32_t depth, const uint64_t *key, uint64_t *parent);

#endif
