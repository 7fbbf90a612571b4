/* Solving such that a limit, or a wish for speed, still leaves a good answer. */
#ifndef LF_STUDY_ANYTIME_H
#define LF_STUDY_ANYTIME_H

#include "search/deepening/atlas.h"
#include "search/task.h"

/* Answers a QUESTION_SOLVE, sharing the budget between the exact search and a heuristic one. With
 * no time limit, no `quick` and enough memory, it is the exact search alone. */
Answer solve_anytime(Shelf *shelf, const Task *task);

#endif
