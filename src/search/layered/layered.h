/* Breadth-first search on packed states, a layer at a time, from one end or from both. */
#ifndef LF_SEARCH_LAYERED_LAYERED_H
#define LF_SEARCH_LAYERED_LAYERED_H

#include "analysis/symmetry.h"
#include "scale/crew.h"
#include "search/layered/pruner.h"
#include "search/task.h"

/* All-zero is a search from the start that knows nothing about the rules. */
typedef struct LayeredPlan {
    const Puzzle *reversed; /* the rules run backwards, if they can be */
    bool reversible;        /* every move can be undone */
    /* Run backwards, one play may put captured pieces back in countless ways, so such plays are
     * followed only where `backward` prunes them move by move. */
    bool backward_is_wild;
    const GoalList *goals; /* to search from these too; needs `reversed` and plain rules */
    bool only_from_goals;  /* the start's end stays where it is */
    Pruner forward, backward;
    bool prunes_meetings; /* the pruners also judge the states where the two ends meet */
    /* To search only one of each set of images under these. They keep the goal, unless it is a
     * census, and the pruners let through every image of what they must let through. No answer
     * changes, but for the choice of a solution. */
    const Symmetries *symmetries;
    const Symmetries *up_to; /* a census counts images under these, which include those, as one */
} LayeredPlan;

/* With a work folder, any search may spill to it. One with no limit on its effort, plain rules, and
 * no pruner but pruner_by_weight also resumes from it, and is shared among the ranks. */
Answer layered_search(const Task *task, const LayeredPlan *plan);
/* A follower's part in that. The plan says what the rules are like, and the brief says the rest. */
void layered_follow(Crew *crew, Packet *brief, Task task, LayeredPlan plan);

#endif
