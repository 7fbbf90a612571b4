#include "study/pegs.h"

#include "search/pegs/census.h"
#include "search/pegs/shortest.h"
#include "search/pegs/winners.h"
#include "study/inquiry.h"

static bool is_named(const Task *task) {
    return task->budget->options.engine == LF_ENGINE_PEGS;
}

static bool is_allowed(const Task *task) {
    return is_named(task) || task->budget->options.engine == LF_ENGINE_AUTO;
}

static bool decline(const Task *task, Answer *answer, const char *needs) {
    if (is_named(task))
        *answer = answer_unsuited(needs, task->results);
    return is_named(task);
}

/* For runs and plays the bitmaps only weed out positions that cannot win, and there may be none of
 * those unless each move uses something up. */
static bool is_promising(const Task *task, const PegRules *rules) {
    return task->puzzle->metric == LF_METRIC_MOVES || rules->grade != 0;
}

static Answer run_engine(const Task *task, Survey *survey, Stepper *stepper) {
    budget_explain(task->budget,
                   "Bitmaps of 2^%u positions, as %u cells change and each has two values.",
                   (unsigned)stepper->rules->rank, (unsigned)stepper->rules->site_count);
    if (task->question == QUESTION_CENSUS)
        return peg_census(task, stepper, task->budget->options.symmetry ? survey->of_start : NULL);
    if (task->puzzle->metric == LF_METRIC_MOVES)
        return peg_shortest(task, stepper, &survey->goals);
    return peg_shortest_in_units(task, stepper, &survey->goals, survey_plan(survey, task, true));
}

static bool try_engine(const Task *task, Survey *survey, Answer *answer) {
    Budget *budget = task->budget;
    Arena arena = {.budget = budget};
    Stepper stepper = {.budget = budget};
    const PegRules *rules = peg_rules_find(&arena, task->puzzle, survey->facts);
    bool suits = rules && (is_named(task) || is_promising(task, rules)) &&
                 stepper_begin(&stepper, &arena, rules, !is_named(task));
    Answer found = suits ? run_engine(task, survey, &stepper) : (Answer){0};
    stepper_free(&stepper);
    arena_free(&arena);
    if (!suits && budget_limit(budget) == LF_LIMIT_NONE)
        return decline(task, answer,
                       "at most 64 cells that change, two values to each, and short rules");
    if (found.status == LF_UNKNOWN && !is_named(task) && !survey->arena->failed &&
        (stepper.too_sparse || budget_forgive(budget, LF_LIMIT_MEMORY))) {
        budget_explain(budget, "The bitmaps %s.",
                       stepper.too_sparse ? "are too sparse to pay" : "do not fit in memory");
        return false;
    }
    *answer = found;
    return true;
}

bool pegs_take_census(const Task *task, Survey *survey, Answer *answer) {
    if (!is_allowed(task))
        return false;
    if (task->puzzle->metric != LF_METRIC_MOVES)
        return decline(task, answer, "the metric `moves` for a census");
    return try_engine(task, survey, answer);
}

bool pegs_find_shortest(const Task *task, Survey *survey, Answer *answer) {
    if (!is_allowed(task))
        return false;
    if (!survey->goals.complete || !task->space->is_plain_rules)
        return decline(task, answer, "goal positions that can be listed, and no `rest`");
    return try_engine(task, survey, answer);
}
