/* IDA* with pattern tables, for puzzles with one hole in which any piece may take any step. It can
 * be stopped and taken up again, so that other methods may have their turn. */
#ifndef LF_SEARCH_DEEPENING_DEEPENING_H
#define LF_SEARCH_DEEPENING_DEEPENING_H

#include "search/deepening/atlas.h"
#include "search/task.h"

typedef struct Deepening Deepening;

/* `slides` may be NULL. */
bool deepening_suits(const Slides *slides);
/* It lives in the arena. NULL when the budget is out. */
Deepening *deepening_new(Arena *arena, Shelf *shelf, const Course *course);
/* Goes on from where it stopped, or from `lower_bound` if that is further. It checks the task's
 * effort only between iterations, unless it is counting. */
Answer deepening_continue(Deepening *deepening, const Task *task, uint32_t lower_bound);

/* Whether it has stopped for good, because the solutions are too long for it. */
bool deepening_is_stuck(const Deepening *deepening);

#endif
