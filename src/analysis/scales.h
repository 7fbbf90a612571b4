/* Weight functions for pruning: a position lighter than every goal position is dead, since no move
 * makes it heavier.
 *
 * A puzzle that can be solved has no function that condemns its start. So they are sought for
 * positions met in random play, and kept if they condemn a fair share of the others too. */
#ifndef LF_ANALYSIS_SCALES_H
#define LF_ANALYSIS_SCALES_H

#include "analysis/findings.h"

enum { MOST_SCALES = 8 };

/* The functions lie side by side, to be added up together. Those not in use are all zero. */
typedef struct Scales {
    const Puzzle *puzzle;
    uint32_t count;
    int32_t (*weights)[MOST_SCALES]; /* laid out as an argument's */
    int32_t needed[MOST_SCALES];
} Scales;

/* The findings have been taken as far as weights. The count is 0 if no function is useful, or when
 * the budget is out. */
Scales scales_find(const Findings *findings);

bool scales_allow(const Scales *scales, const Value *position);

#endif
