/* Every position that a two-valued puzzle can reach, by depth in the metric `moves`. */
#ifndef LF_SEARCH_PEGS_CENSUS_H
#define LF_SEARCH_PEGS_CENSUS_H

#include "analysis/symmetry.h"
#include "search/pegs/stepper.h"
#include "search/task.h"

/* Up to the symmetries, which keep the start, unless they are NULL. One that proves large begins
 * again with the work folder and the team, if there is either (voyage.h). */
Answer peg_census(const Task *task, Stepper *stepper, const Symmetries *symmetries);

#endif
