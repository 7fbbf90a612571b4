/* Why a board has no tour, where a short argument shows it. */
#ifndef LF_ANALYSIS_TOUR_OBSTACLE_H
#define LF_ANALYSIS_TOUR_OBSTACLE_H

#include "model/answer.h"

/* LF_IMPOSSIBLE with a reason and marks, or else LF_UNKNOWN. It takes time in proportion to the
 * board unless `thorough`, which is for when a first try has found no tour. */
Answer refute_tour(Budget *budget, Arena *results, const Puzzle *puzzle, bool thorough);

#endif
