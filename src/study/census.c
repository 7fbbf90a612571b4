#include "study/census.h"

#include "search/bitmap/census.h"
#include "search/plain.h"
#include "study/inquiry.h"
#include "study/pegs.h"
#include "study/symmetric.h"

/* A bitmap costs the same however few of its positions can be reached, so the layers first get a
 * little time: one position for this many of its bytes. */
static const double BYTES_PER_TRIAL_POSITION = 6000;
enum { GLANCE = 2000 };

/* The symmetries that the census is to be reduced by, or NULL. */
static const Symmetries *up_to(const Task *task, const Survey *survey) {
    return task->budget->options.symmetry ? survey->of_start : NULL;
}

static Answer by_layers(const Task *task, Survey *survey, uint64_t max_positions) {
    Task limited = *task;
    limited.max_positions = max_positions;
    LayeredPlan plan = survey_plan(survey, &limited, false);
    plan.up_to = up_to(task, survey);
    return layered_search(&limited, &plan);
}

/* Whether a brief layered search has ended the matter, one way or another. */
static bool try_layers(const Task *task, Survey *survey, uint64_t max_positions, Answer *answer) {
    *answer = by_layers(task, survey, max_positions);
    budget_forgive(task->budget, LF_LIMIT_MEMORY);
    if (answer->status == LF_SOLVED)
        budget_explain(task->budget, "A layered search was enough.");
    return answer->status == LF_SOLVED || budget_spent(task->budget);
}

static Answer by_chosen_engine(const Task *task, Survey *survey) {
    Budget *budget = task->budget;
    double bytes = bitmap_census_bytes(task->puzzle, survey->slides);
    Answer answer = {0};
    if (bytes > 0 && !bitmap_census_pays(task->puzzle, survey->slides))
        bytes = 0;
    if (bytes == 0 || bytes > (double)budget_room(budget)) {
        if (try_layers(task, survey, GLANCE, &answer) || pegs_take_census(task, survey, &answer))
            return answer;
        budget_explain(budget, "Layered search, as %s.",
                       bytes == 0 ? "the positions are not orders of varied pieces on a small graph"
                                  : "a bitmap of all arrangements would not fit in memory");
        return by_layers(task, survey, ANY_EFFORT);
    }
    if (try_layers(task, survey, GLANCE + (uint64_t)(bytes / BYTES_PER_TRIAL_POSITION), &answer))
        return answer;
    budget_explain(budget, "Bitmap census in %.0f bytes, as any piece may take any step.", bytes);
    answer = bitmap_census(task, survey->slides, up_to(task, survey));
    if (!up_to(task, survey) || !budget_forgive(budget, LF_LIMIT_MEMORY))
        return answer;
    budget_explain(budget, "Layered search, as too many arrangements are their own mirror images.");
    return by_layers(task, survey, ANY_EFFORT);
}

static Answer by_named_engine(const Task *task, Survey *survey, lf_engine engine) {
    Answer answer = {0};
    if (pegs_take_census(task, survey, &answer))
        return answer;
    if (engine == LF_ENGINE_PLAIN)
        return up_to(task, survey)
                   ? answer_unsuited("a census that is not up to symmetry", task->results)
                   : plain_search(task);
    if (engine == LF_ENGINE_LAYERED)
        return by_layers(task, survey, ANY_EFFORT);
    if (engine != LF_ENGINE_BITMAP)
        return answer_unsuited("another question than a census", task->results);
    if (bitmap_census_bytes(task->puzzle, survey->slides) == 0)
        return answer_unsuited("steps that any piece may take, on a small board, and the metric "
                               "`moves`",
                               task->results);
    return bitmap_census(task, survey->slides, up_to(task, survey));
}

static Answer by_any_engine(const Task *task, Survey *survey) {
    lf_engine engine = task->budget->options.engine;
    Answer answer = {0};
    if (task->budget->options.symmetry) {
        survey->of_start = all_symmetries(task, survey->arena, &answer);
        if (!survey->of_start)
            return answer;
    }
    answer = engine == LF_ENGINE_AUTO ? by_chosen_engine(task, survey)
                                      : by_named_engine(task, survey, engine);
    if (up_to(task, survey))
        answer.symmetry_count = survey->of_start->count;
    return answer;
}

Answer take_census(const Task *task) {
    Arena arena = {.budget = task->budget};
    Survey survey;
    Answer answer = {0};
    if (survey_begin(&survey, &arena, task->puzzle))
        answer = by_any_engine(task, &survey);
    arena_free(&arena);
    answer.lower_bound = 0;
    return answer;
}
