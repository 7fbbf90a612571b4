/* A search for any solution, and then for shorter ones, that proves nothing about them.
 *
 * It works in steps, each a batch of beams that run side by side. What a step does depends only on
 * the steps before it, and not on the threads or the clock. */
#ifndef LF_SEARCH_QUICK_QUICK_H
#define LF_SEARCH_QUICK_QUICK_H

#include "analysis/goals.h"
#include "search/quick/trail.h"

/* What analysis knows. All of it must outlive the search. */
typedef struct QuickPlan {
    const Puzzle *puzzle;   /* whose `rest` is not looked at */
    const Facts *facts;     /* of the start */
    const GoalList *goals;  /* which need not be complete */
    const Puzzle *reversed; /* may be NULL */
    bool reversible;
} QuickPlan;

typedef struct Quick Quick;

/* `head_start` is the number of times that the beams are widened at once. NULL if the board is too
 * large, or when the budget is out. */
Quick *quick_new(Budget *budget, const QuickPlan *plan, uint32_t head_start);
/* NULL is allowed. */
void quick_free(Quick *quick);

/* A step that the budget cuts short keeps what its finished beams found. */
void quick_step(Quick *quick);
/* The shortest solution so far, valid until the next step. */
const Trail *quick_best(const Quick *quick);
/* How many positions have been looked at. */
uint64_t quick_positions(const Quick *quick);
/* Whether memory has kept the beams from widening for some time now. */
bool quick_is_cramped(const Quick *quick);

/* No solution is shorter. 0 if the board is too large, or when the budget is out. */
uint32_t quick_lower_bound(Budget *budget, const QuickPlan *plan);

#endif
