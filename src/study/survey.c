#include "study/survey.h"

#include "analysis/parity.h"
#include "analysis/reverse.h"

#include <string.h>

enum { FEW_GOALS = 64, MANY_GOALS = 50000, MOST_GOAL_CELLS = 1 << 22 };

bool survey_begin(Survey *survey, Arena *arena, const Puzzle *puzzle) {
    *survey = (Survey){.arena = arena, .puzzle = puzzle, .facts = facts_new(arena, puzzle)};
    if (!survey->facts)
        return false;
    facts_derive(survey->facts, puzzle->start);
    survey->slides = slides_find(arena, puzzle, survey->facts);
    return !arena->failed;
}

static const char *apply_parity(Survey *survey, Arena *results) {
    const Puzzle *puzzle = survey->puzzle;
    GoalList *goals = &survey->goals;
    Parity *parity = parity_find(survey->arena, puzzle, survey->facts);
    if (!parity)
        return NULL;
    uint32_t listed = goals->count;
    goals->count = 0;
    for (uint32_t i = 0; i < listed; i++)
        if (parity_allows(parity, goal_position(goals, puzzle, i)))
            memmove(goal_position(goals, puzzle, goals->count++), goal_position(goals, puzzle, i),
                    puzzle->cell_count * sizeof(Value));
    return goals->count == 0 ? parity_explain(parity, results, goals->positions, listed) : NULL;
}

const char *survey_goals(Survey *survey, bool thoroughly, Arena *results) {
    const Puzzle *puzzle = survey->puzzle;
    const Budget *budget = survey->arena->budget;
    if (survey->goals_are_final)
        return NULL;
    bool may_refute = budget_allows(budget, LF_SHORTCUT_DEAD_POSITIONS);
    if (may_refute && !facts_allow_goal(survey->facts))
        return facts_explain(survey->facts, results);
    uint32_t most = thoroughly ? MIN((uint32_t)MANY_GOALS, MOST_GOAL_CELLS / puzzle->cell_count + 1)
                               : FEW_GOALS;
    survey->goals = list_goals(survey->arena, puzzle, survey->facts, most);
    /* The list knows nothing of how a block's cells hang together, so a long one would be junk. */
    survey->goals_are_final = survey->goals.complete || thoroughly || puzzle->blocks;
    if (!survey->goals.complete)
        return NULL;
    if (survey->goals.count == 0)
        return may_refute ? "No arrangement of the pieces that there can be, on cells that they "
                            "can get to, meets the goal."
                          : NULL;
    return budget_allows(budget, LF_SHORTCUT_PARITY) ? apply_parity(survey, results) : NULL;
}

LayeredPlan survey_plan(Survey *survey, const Task *task, bool both_ends) {
    if (!survey->knows_reverse) {
        survey->knows_reverse = true;
        survey->plan.reversed = reverse_rules(survey->arena, survey->puzzle);
        survey->plan.reversible =
            rules_are_reversible(task->budget, survey->puzzle, survey->plan.reversed);
    }
    LayeredPlan plan = survey->plan;
    if (both_ends && plan.reversed && survey->goals.complete && task->space->is_plain_rules)
        plan.goals = &survey->goals;
    return plan;
}
