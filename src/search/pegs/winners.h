/* Runs and plays on a two-valued board. Bitmaps find the positions that can be reached and can
 * still win, which are few, and a layered search counts its units among those alone. */
#ifndef LF_SEARCH_PEGS_WINNERS_H
#define LF_SEARCH_PEGS_WINNERS_H

#include "search/layered/layered.h"
#include "search/pegs/meeting.h"

/* `plan` is for the layered search, and has no pruners. */
Answer peg_shortest_in_units(const Task *task, Stepper *stepper, const GoalList *goals,
                             LayeredPlan plan);

#endif
