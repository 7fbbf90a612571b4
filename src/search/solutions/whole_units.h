/* A space in which no run or play can be cut in two.
 *
 * A shortest solution never cuts one, but a longer one would be counted again for each cut. */
#ifndef LF_SEARCH_SOLUTIONS_WHOLE_UNITS_H
#define LF_SEARCH_SOLUTIONS_WHOLE_UNITS_H

#include "model/space.h"

/* Its states also remember the last move, and its list of all moves has only those that begin
 * another unit. It is meant for units_expand. NULL when memory is out. */
const Space *space_of_whole_units(Arena *arena, const Space *inner);

#endif
