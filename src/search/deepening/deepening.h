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
/* Call it before the arena is freed. NULL is allowed. */
void deepening_close(Deepening *deepening);
/* Goes on from where it stopped, or from `lower_bound` or what the work folder holds if that is
 * further. It checks the task's effort only between iterations, unless it is counting, which it may
 * be asked to do only when it has found a solution. */
Answer deepening_continue(Deepening *deepening, const Task *task, uint32_t lower_bound);

/* Whether it has resumed a run that had come to turns of more effort than this. It passes until
 * then, so that engines which take turns finish in the order that they would have. */
bool deepening_is_ahead_of(const Deepening *deepening, uint64_t max_positions);
/* Whether it has stopped for good, because the solutions are too long for it. */
bool deepening_is_stuck(const Deepening *deepening);

#endif
