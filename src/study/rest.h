/* Puzzles in which some pieces, of the solver's choosing, must never move. */
#ifndef LF_STUDY_REST_H
#define LF_STUDY_REST_H

#include "search/deepening/atlas.h"
#include "search/task.h"

/* Answers the task under its puzzle's `rest`. The task's space is that of the plain rules. */
Answer inquire_with_rest(Shelf *shelf, const Task *task);

#endif
