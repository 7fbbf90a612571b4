/* Makes one layer from others, in as much memory as there is.
 *
 * Each rank goes through its targets in batches. It fills a window on each source for a batch, and
 * runs the kernels on the windows as on any sets. What they make is kept for as long as that leaves
 * room for the windows, and after that is written a part at a time. */
#ifndef LF_SEARCH_PEGS_STRIDE_H
#define LF_SEARCH_PEGS_STRIDE_H

#include "search/pegs/orbits.h"
#include "search/pegs/targets.h"

/* Crew. The layer at that depth, by a recipe of moves, and its number of orbits. NULL when the
 * budget is out. */
PegLayer *peg_stride(const PegRecipe *recipe, Orbits *orbits, uint32_t depth, uint64_t *count);
/* Crew. The union of two. */
PegLayer *peg_stride_unite(PegLayer *const *pair);

#endif
