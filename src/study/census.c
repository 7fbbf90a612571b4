#include "study/census.h"

#include "scale/estimate.h"
#include "scale/folder.h"
#include "scale/journal.h"
#include "search/bitmap/census.h"
#include "search/plain.h"
#include "study/inquiry.h"
#include "study/pegs.h"
#include "study/symmetric.h"

/* A bitmap costs the same however few of its positions can be reached, so the layers first get a
 * little time: one position for this many of its bytes. */
static const double BYTES_PER_TRIAL_POSITION = 6000;
enum { GLANCE = 2000, LONGEST_TRIAL = 4000000 };
/* A bitmap of this size takes some seconds in memory. */
static const double LONG_BITMAP_BYTES = 5e8;
/* Two halves are committed while a third is written. */
static const double DISK_FOR_A_BITMAP = 1.5;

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

static bool foretell_bitmap(Budget *budget, BitmapSize size) {
    return estimate_tell(
        budget, (lf_estimate){.work = "a bitmap census",
                              .positions = size.positions,
                              .at_most = true,
                              .memory = size.bitmap + size.tables * crew_available(budget, NULL),
                              .disk = size.bitmap * DISK_FOR_A_BITMAP,
                              .is_long = size.bitmap >= LONG_BITMAP_BYTES});
}

static Answer by_bitmap(const Task *task, const Survey *survey, BitmapSize size) {
    if (!foretell_bitmap(task->budget, size))
        return (Answer){0};
    Crew crew = crew_summon(task->budget, task->puzzle, JOB_FLOOD, NULL);
    Answer answer = bitmap_census(task, survey->slides, up_to(task, survey), &crew);
    crew_dismiss(&crew);
    return answer;
}

static bool bitmap_may_fit(const Task *task, BitmapSize size) {
    double share = size.bitmap / crew_available(task->budget, task->puzzle);
    return size.tables + (journal_is_wanted(task->budget) ? 0 : share) <=
           (double)budget_room(task->budget);
}

static Answer by_chosen_engine(const Task *task, Survey *survey) {
    Budget *budget = task->budget;
    BitmapSize size = bitmap_census_size(task->puzzle, survey->slides);
    bool suits = size.bitmap > 0 && bitmap_census_pays(task->puzzle, survey->slides);
    double bytes = suits ? size.bitmap + size.tables : 0;
    Answer answer = {0};
    if (try_layers(task, survey,
                   GLANCE + (uint64_t)MIN(bytes / BYTES_PER_TRIAL_POSITION, LONGEST_TRIAL),
                   &answer))
        return answer;
    if (suits && bitmap_may_fit(task, size)) {
        budget_explain(budget, "Bitmap census in %.0f bytes, as any piece may take any step.",
                       bytes);
        answer = by_bitmap(task, survey, size);
        if (answer.status == LF_SOLVED || !budget_forgive(budget, LF_LIMIT_MEMORY))
            return answer;
    }
    if (pegs_take_census(task, survey, &answer))
        return answer;
    /* Only now, as the pegs would have had a better one. It says what a work folder would do. */
    if (suits && !journal_is_wanted(budget) && !foretell_bitmap(budget, size))
        return (Answer){0};
    if (suits && journal_is_wanted(budget))
        folder_note(
            budget->folder,
            "The bitmap needs more memory even on disk, so a slower search takes its place.");
    budget_explain(budget, "Layered search, as %s.",
                   suits ? "a bitmap of all arrangements would not fit in memory"
                         : "the positions are not orders of varied pieces on a small graph");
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
    BitmapSize size = bitmap_census_size(task->puzzle, survey->slides);
    if (size.bitmap == 0)
        return answer_unsuited("steps that any piece may take, on a small board, and the metric "
                               "`moves`",
                               task->results);
    return by_bitmap(task, survey, size);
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
