/* Goals that are conditions, as a list of positions. */
#ifndef LF_ANALYSIS_GOALS_H
#define LF_ANALYSIS_GOALS_H

#include "analysis/facts.h"

typedef struct GoalList {
    bool complete; /* if not, there were too many to list, and the list is empty */
    uint32_t count;
    Value *positions; /* one after another */
} GoalList;

/* Lists the positions that meet a goal, leaving out only those that the start's `facts` or the
 * supply of pieces rule out. Gives up beyond `most` positions, or when they are too hard to find.
 */
GoalList list_goals(Arena *arena, const Puzzle *puzzle, const Facts *facts, uint32_t most);

static inline Value *goal_position(const GoalList *goals, const Puzzle *puzzle, uint32_t index) {
    return goals->positions + (size_t)index * puzzle->cell_count;
}

#endif
