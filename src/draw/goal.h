/* What a puzzle's goal looks like. */
#ifndef LF_DRAW_GOAL_H
#define LF_DRAW_GOAL_H

#include "view/report.h"

typedef struct GoalSketch {
    Names names;       /* with "?" wherever more than one thing will do; NULL if there is no goal */
    const char *words; /* sentences for what the board cannot show; may be empty */
} GoalSketch;

/* Of the first goal, where there are several. Running out of memory is left to be noticed in the
 * arena. */
GoalSketch goal_sketch(Arena *arena, const Puzzle *puzzle);

#endif
