/* Breadth-first search on packed states, a layer at a time, from one end or from both. */
#ifndef LF_SEARCH_LAYERED_LAYERED_H
#define LF_SEARCH_LAYERED_LAYERED_H

#include "analysis/goals.h"
#include "search/layered/pruner.h"
#include "search/task.h"

/* All-zero is a search from the start that knows nothing about the rules. */
typedef struct LayeredPlan {
    const Puzzle *reversed; /* the rules run backwards, if they can be */
    bool reversible;        /* every move can be undone */
    const GoalList *goals;  /* to search from these too; needs `reversed` and plain rules */
    bool only_from_goals;   /* the start's end stays where it is */
    Pruner forward, backward;
} LayeredPlan;

Answer layered_search(const Task *task, const LayeredPlan *plan);

#endif
