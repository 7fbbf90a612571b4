/* The goal of a planning task. STRIPS has only conjunctions, so any other goal becomes a path
 * through numbered stages, each step of which looks at one cell. */
#ifndef LF_VIEW_PDDL_GOAL_H
#define LF_VIEW_PDDL_GOAL_H

#include "view/pddl.h"

/* Moves are made only in the first. */
enum { PDDL_PLAYING, PDDL_SOLVED };
#define PDDL_TOO_LARGE "the puzzle is too large to write as PDDL: the limit is 64 MiB"
enum { PDDL_MOST_BYTES = 1 << 26 };

typedef struct PddlTask {
    const Puzzle *puzzle;
    const char **cells, **values; /* their names in PDDL */
    Text facts;                   /* the initial state */
    uint32_t stage_count;         /* 0 if the goal is a conjunction */
    const char *fault;
} PddlTask;

/* Writes the goal's atoms, and adds any facts and stages that they need to the task. */
void pddl_write_goal(PddlTask *task, Text *goal);

/* False once there is no point in writing more. */
static inline bool pddl_goes_on(PddlTask *task) {
    if (task->facts.length > PDDL_MOST_BYTES)
        task->fault = PDDL_TOO_LARGE;
    return !task->fault && !task->facts.arena->failed;
}

#endif
