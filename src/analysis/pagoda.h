/* Pagoda functions: weights whose total no move raises, found by linear programming. */
#ifndef LF_ANALYSIS_PAGODA_H
#define LF_ANALYSIS_PAGODA_H

#include "analysis/outline.h"
#include "analysis/sums.h"

/* Writes small whole weights by which `position` is lighter than every position of the outline.
 * They have been checked exactly against every action. False if none were found. */
bool pagoda_against(Budget *budget, const Changes *changes, const Value *position,
                    const Outline *outline, int64_t *weights);

#endif
