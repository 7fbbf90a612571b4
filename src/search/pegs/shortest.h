/* A shortest solution of a two-valued puzzle, or the number of them, in the metric `moves`. */
#ifndef LF_SEARCH_PEGS_SHORTEST_H
#define LF_SEARCH_PEGS_SHORTEST_H

#include "search/pegs/meeting.h"

Answer peg_shortest(const Task *task, Stepper *stepper, const GoalList *goals);

#endif
