#include "study/survey.h"

#include "analysis/parity.h"
#include "analysis/reverse.h"
#include "search/layered/mirrors.h"

#include <string.h>

enum { FEW_GOALS = 64, MANY_GOALS = 50000, MOST_GOAL_CELLS = 1 << 22 };
/* A search of fewer positions than this is over before symmetries would have repaid the finding. */
enum { POSITIONS_FOR_SYMMETRY = 10000 };
/* The goal may keep few of the start's symmetries, so more are listed than can be used. */
enum { SYMMETRIES_LISTED = 1024, SYMMETRY_CELLS_LISTED = 1 << 16 };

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

LayeredPlan survey_plain_plan(Survey *survey, const Task *task, bool both_ends) {
    if (!survey->knows_reverse) {
        survey->knows_reverse = true;
        survey->plan.reversed = reverse_rules(survey->arena, survey->puzzle);
        survey->plan.reversible =
            rules_are_reversible(task->budget, survey->puzzle, survey->plan.reversed);
        survey->plan.backward_is_wild = survey->puzzle->metric != LF_METRIC_MOVES &&
                                        !survey->plan.reversible && !survey->slides &&
                                        !survey->puzzle->blocks;
    }
    LayeredPlan plan = survey->plan;
    if (both_ends && plan.reversed && survey->goals.complete && task->space->is_plain_rules)
        plan.goals = &survey->goals;
    return plan;
}

static const Symmetries *keep_useful(Survey *survey, const Symmetries *symmetries) {
    if (symmetries)
        symmetries = symmetries_at_most(survey->arena, survey->puzzle, symmetries,
                                        mirrors_worth_having(survey->puzzle));
    if (symmetries && symmetries->count > 1)
        budget_explain(survey->arena->budget, "Layers keep one of every %u mirror images.",
                       (unsigned)symmetries->count);
    return symmetries;
}

static const Symmetries *useful_symmetries(Survey *survey, Question question) {
    const Puzzle *puzzle = survey->puzzle;
    if (!survey->of_start && mirrors_worth_having(puzzle) > 1)
        survey->of_start = symmetries_of_start(
            survey->arena, puzzle,
            MIN((uint32_t)SYMMETRIES_LISTED, SYMMETRY_CELLS_LISTED / puzzle->cell_count + 1));
    if (!survey->of_start)
        return NULL;
    if (question == QUESTION_CENSUS) {
        if (!survey->for_census)
            survey->for_census = keep_useful(survey, survey->of_start);
        return survey->for_census;
    }
    if (!survey->for_goals || survey->for_listed_goals != survey->goals.complete)
        survey->for_goals =
            keep_useful(survey, symmetries_keeping_goal(survey->arena, puzzle, survey->of_start,
                                                        &survey->goals));
    survey->for_listed_goals = survey->goals.complete;
    return survey->for_goals;
}

LayeredPlan survey_plan(Survey *survey, const Task *task, bool both_ends) {
    LayeredPlan plan = survey_plain_plan(survey, task, both_ends);
    if (budget_allows(task->budget, LF_SHORTCUT_SYMMETRY) && task->space->is_plain_rules &&
        task->max_positions >= POSITIONS_FOR_SYMMETRY)
        plan.symmetries = useful_symmetries(survey, task->question);
    return plan;
}
