/* The symmetries of a tour: those of the board that keep its terms, forwards or backwards. */
#ifndef LF_ANALYSIS_TOUR_SYMMETRY_H
#define LF_ANALYSIS_TOUR_SYMMETRY_H

#include "analysis/group.h"
#include "model/tour.h"

/* On a grid they are its turns and reflections, although the steps may have more; on any other
 * board, all that the steps have. Not `complete` if there are too many, or the build has no bliss.
 */
Group tour_symmetries(Arena *arena, const Puzzle *puzzle);

/* Whether the tour's solutions, run backwards, are solutions. */
bool tour_is_reversible(const Tour *tour);

/* The place of a permutation in the group, or the group's count if it is no member. */
uint32_t place_in_group(const Group *group, const Cell *image, uint32_t cell_count);

#endif
