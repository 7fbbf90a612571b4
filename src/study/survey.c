#include "study/survey.h"

#include "analysis/reasons.h"
#include "analysis/reverse.h"
#include "search/layered/mirrors.h"

/* A search of fewer positions than this is over before symmetries would have repaid the finding. */
enum { POSITIONS_FOR_SYMMETRY = 10000 };
/* The goal may keep few of the start's symmetries, so more are listed than can be used. */
enum { SYMMETRIES_LISTED = 1024, SYMMETRY_CELLS_LISTED = 1 << 16 };

/* Where any piece may wander anywhere and back, no cell can weigh more than another. */
static bool pieces_roam_freely(const Slides *slides) {
    if (!slides || !slides->exact || !graph_is_undirected(&slides->graph))
        return false;
    uint64_t all = bits_below(slides->graph.site_count);
    return all != 0 && graph_spread(&slides->graph, 1, all) == all;
}

bool survey_begin(Survey *survey, Arena *arena, const Puzzle *puzzle) {
    *survey = (Survey){.arena = arena, .puzzle = puzzle, .facts = facts_new(arena, puzzle)};
    if (!survey->facts)
        return false;
    facts_derive(survey->facts, puzzle->start);
    survey->slides = slides_find(arena, puzzle, survey->facts);
    survey->findings =
        (Findings){.arena = arena,
                   .puzzle = puzzle,
                   .facts = survey->facts,
                   .goals = &survey->goals,
                   .by_parity = budget_allows(arena->budget, LF_SHORTCUT_PARITY),
                   .by_supply = budget_allows(arena->budget, LF_SHORTCUT_DEAD_POSITIONS),
                   .only_counts = pieces_roam_freely(survey->slides)};
    return !arena->failed;
}

static const char *scrutinise(Survey *survey, Scrutiny scrutiny, Arena *results) {
    if (!findings_extend(&survey->findings, scrutiny))
        return NULL;
    Explanation explanation = explain_findings(&survey->findings, results);
    survey->marks = explanation.marks;
    return explanation.reason;
}

const char *survey_goals(Survey *survey, bool thoroughly, Arena *results) {
    return scrutinise(survey, thoroughly ? SCRUTINY_COLOURINGS : SCRUTINY_BRIEF, results);
}

const char *survey_weigh_goals(Survey *survey, Arena *results) {
    return scrutinise(survey, SCRUTINY_WEIGHTS, results);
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

Pruner survey_pruner(Survey *survey) {
    const Findings *findings = &survey->findings;
    if (!survey->knows_scales && findings->by_supply && findings->done == SCRUTINY_WEIGHTS) {
        survey->knows_scales = true;
        survey->scales = scales_find(findings);
        if (survey->scales.count > 0)
            budget_explain(
                survey->arena->budget,
                "Layers drop positions that are too light by any of %u weight functions.",
                (unsigned)survey->scales.count);
    }
    return pruner_by_weight(&survey->scales);
}
