/* All that analysis finds out about one puzzle, gathered for choosing and feeding an engine. */
#ifndef LF_STUDY_SURVEY_H
#define LF_STUDY_SURVEY_H

#include "analysis/scales.h"
#include "analysis/slides.h"
#include "search/layered/layered.h"

typedef struct Survey {
    Arena *arena;
    const Puzzle *puzzle;
    Facts *facts;         /* of the start */
    const Slides *slides; /* NULL if the puzzle is not of that kind */
    GoalList goals;       /* less any that an invariant excludes */
    Findings findings;
    const char *const *marks; /* those of the last reason that was returned */
    bool knows_scales;
    Scales scales;
    bool knows_reverse;
    LayeredPlan plan;
    /* Each is NULL until it is wanted. The last two are groups that are worth searching with. */
    const Symmetries *of_start, *for_census, *for_goals;
    bool for_listed_goals; /* the goals had been listed when `for_goals` was found */
} Survey;

/* False when memory is out. */
bool survey_begin(Survey *survey, Arena *arena, const Puzzle *puzzle);
/* Lists the goal positions, briefly or thoroughly. Returns why none can be reached, in the arena
 * `results`, or NULL if some may be. */
const char *survey_goals(Survey *survey, bool thoroughly, Arena *results);
/* The same, but more than thoroughly: it also looks for weight functions, which takes milliseconds.
 */
const char *survey_weigh_goals(Survey *survey, Arena *results);
/* How to run a layered search for the task; from both ends if that is wanted and possible. */
LayeredPlan survey_plan(Survey *survey, const Task *task, bool both_ends);
/* The same with no symmetries, for a search whose goals or pruners would not respect them. */
LayeredPlan survey_plain_plan(Survey *survey, const Task *task, bool both_ends);
/* Drops positions that are too light to reach a goal. It does nothing until the goals have been
 * weighed. It respects every symmetry that keeps the goal, as the images of the dead are dead. */
Pruner survey_pruner(Survey *survey);

#endif
