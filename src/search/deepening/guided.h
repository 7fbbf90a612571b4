/* A layered search that pattern tables keep narrow, repeated with a rising bound.
 *
 * With several holes, moves commute, and IDA* would meet each position in countless orders. Layers
 * meet it once, and add up the ways, so they also count solutions that are too many to visit. */
#ifndef LF_SEARCH_DEEPENING_GUIDED_H
#define LF_SEARCH_DEEPENING_GUIDED_H

#include "search/deepening/atlas.h"
#include "search/layered/layered.h"

typedef struct Guided Guided;

/* `slides` may be NULL. */
bool guided_suits(const Slides *slides);
/* It lives in the arena. NULL when the budget is out. */
Guided *guided_new(Arena *arena, Shelf *shelf, const Course *course);
/* As deepening_continue, but it checks the task's effort only between iterations. `plan` searches
 * from both ends if the course runs backwards. */
Answer guided_continue(Guided *guided, const Task *task, const LayeredPlan *plan,
                       uint32_t lower_bound);

#endif
