/* A census from a front's layers, in which one key may stand for several positions. */
#ifndef LF_SEARCH_LAYERED_TALLY_H
#define LF_SEARCH_LAYERED_TALLY_H

#include "search/layered/front.h"

/* Both count up to the symmetries `up_to`, which include the front's mirrors, unless that is NULL.
 * Both are calls of the crew, and return false when the budget is out. */

/* The number of positions in the last layer. */
bool tally_layer(Front *front, const Symmetries *up_to, uint64_t *positions);
/* Offers the answer those in the layer before the last. */
bool tally_farthest(Front *front, const Symmetries *up_to, Answer *answer);

#endif
