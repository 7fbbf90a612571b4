/* What a census by bitmaps may take, from the rules alone. */
#ifndef LF_SEARCH_PEGS_FORECAST_H
#define LF_SEARCH_PEGS_FORECAST_H

#include "search/pegs/stepper.h"

/* It supposes that all of the start's class can be reached that has a number of pegs to which the
 * moves could lead, and so errs on the high side. `symmetry_count` may be 0. As estimate_tell. */
bool peg_foretell(const Stepper *stepper, uint32_t symmetry_count);

#endif
