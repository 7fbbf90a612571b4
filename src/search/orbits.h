/* The farthest positions of a census that takes mirror images as one. */
#ifndef LF_SEARCH_ORBITS_H
#define LF_SEARCH_ORBITS_H

#include "analysis/symmetry.h"
#include "search/task.h"

/* As answer_offer_farthest, but offers the first of the position's images in dictionary order, and
 * not if the answer has it already. `symmetries` may be NULL. `spare` is room for a position. */
bool answer_offer_orbit(const Task *task, Answer *answer, const Symmetries *symmetries,
                        const Value *position, Value *spare);

#endif
