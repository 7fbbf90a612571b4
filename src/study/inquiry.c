#include "study/inquiry.h"

#include "scale/crew.h"
#include "search/plain.h"
#include "study/pegs.h"

#include <string.h>

static const double FIRST_EFFORT = 2e5;
static const double EFFORT_GROWTH = 4;
/* A position costs a layered search about this much effort. */
static const double LAYERED_EFFORT = 6;
/* The layers' share of a round where tables are the better bet by far. */
static const double LONG_SHOT = 0.03;
static const double LEAST_EFFORT_BESIDE = 2e6;
static const double LEAST_EFFORT_TO_GUIDE_COUNT = 2e7;
/* Where the tables are good, IDA* counts with this many times the effort that found the length. */
static const double COUNTING_PATIENCE = 64;
static const double GLANCE = 4000; /* positions */

Answer answer_unsuited(const char *needs, Arena *results) {
    return (Answer){.status = LF_ERROR,
                    .reason =
                        arena_format(results, "the engine that was asked for needs %s", needs)};
}

static void refute(Inquiry *inquiry, const char *reason) {
    if (!reason || budget_limit(inquiry->task.budget) != LF_LIMIT_NONE)
        return;
    budget_explain(inquiry->task.budget, "No search is needed: the rules settle it.");
    inquiry->answer =
        (Answer){.status = LF_IMPOSSIBLE, .reason = reason, .marks = inquiry->survey.marks};
}

void inquiry_open(Inquiry *inquiry, Shelf *shelf, const Task *task) {
    *inquiry = (Inquiry){.arena = {.budget = task->budget}, .shelf = shelf, .task = *task};
    if (survey_begin(&inquiry->survey, &inquiry->arena, task->puzzle))
        refute(inquiry, survey_goals(&inquiry->survey, false, task->results));
}

bool inquiry_is_open(const Inquiry *inquiry) {
    return inquiry->answer.status == LF_UNKNOWN && !inquiry->task.results->failed &&
           inquiry->answer.lower_bound <= inquiry->task.max_length &&
           budget_limit(inquiry->task.budget) == LF_LIMIT_NONE;
}

void inquiry_close(Inquiry *inquiry) {
    deepening_close(inquiry->deepening);
    arena_free(&inquiry->arena);
}

static void learn(Inquiry *inquiry, Answer found) {
    found.lower_bound = MAX(found.lower_bound, inquiry->answer.lower_bound);
    inquiry->answer = found;
}

static uint64_t positions_for(double effort) {
    return effort < 1e18 ? (uint64_t)effort : ANY_EFFORT;
}

static void run_layers(Inquiry *inquiry, double positions, bool both_ends) {
    Task task = inquiry->task;
    task.max_positions = positions_for(positions);
    LayeredPlan plan = survey_plan(&inquiry->survey, &task, both_ends);
    plan.forward = survey_pruner(&inquiry->survey);
    if (budget_spent(task.budget))
        return;
    inquiry->layers_had_all = task.max_positions == ANY_EFFORT;
    if (task.max_positions == ANY_EFFORT)
        budget_explain(task.budget, "Layered search from %s.",
                       plan.goals ? "both ends, as the goal positions can be listed" : "the start");
    learn(inquiry, layered_search(&task, &plan));
    if (task.max_positions != ANY_EFFORT && inquiry->answer.status != LF_UNKNOWN)
        budget_explain(task.budget, "A layered search from %s was enough.",
                       plan.goals ? "both ends" : "the start");
}

static bool may_deepen(const Inquiry *inquiry) {
    return inquiry->task.space->is_plain_rules && deepening_suits(inquiry->survey.slides) &&
           !(inquiry->deepening && deepening_is_stuck(inquiry->deepening));
}

static bool may_guide(const Inquiry *inquiry) {
    return guided_suits(inquiry->survey.slides) && !inquiry->guided_overflowed;
}

static bool plan_course(Inquiry *inquiry) {
    Survey *survey = &inquiry->survey;
    /* What `rest` remembers cannot be run backwards. */
    bool any_way = inquiry->task.space->is_plain_rules || survey->goals.count == 1;
    return inquiry->course.target.token_count > 0 ||
           course_plan(&inquiry->course, &inquiry->arena, &inquiry->shelf->memo, survey->puzzle,
                       survey->slides, any_way ? &survey->goals : &(GoalList){0});
}

static bool begin_deepening(Inquiry *inquiry) {
    budget_explain(
        inquiry->task.budget,
        "IDA* with pattern tables, as there is one hole and any piece may take any step.");
    if (plan_course(inquiry))
        inquiry->deepening = deepening_new(&inquiry->arena, inquiry->shelf, &inquiry->course);
    return inquiry->deepening != NULL;
}

static void run_guided(Inquiry *inquiry, double effort) {
    if (!inquiry->guided && plan_course(inquiry))
        inquiry->guided = guided_new(&inquiry->arena, inquiry->shelf, &inquiry->course);
    if (!inquiry->guided)
        return;
    Task task = inquiry->task;
    LayeredPlan plan = survey_plan(&inquiry->survey, &task, inquiry->course.backwards);
    task.max_positions = positions_for(effort);
    if (inquiry->course.backwards && !plan.goals)
        inquiry->guided_overflowed = true;
    else
        learn(inquiry, guided_continue(inquiry->guided, &task, &plan, inquiry->answer.lower_bound));
}

/* A count needs the length first, which is found faster when ties may be pruned. */
static void run_deepening(Inquiry *inquiry, double effort) {
    if (!inquiry->deepening && !begin_deepening(inquiry))
        return;
    Task task = inquiry->task;
    task.max_positions = positions_for(effort);
    if (task.question == QUESTION_COUNT && inquiry->length_effort == 0) {
        task.question = QUESTION_SOLVE;
        Answer first = deepening_continue(inquiry->deepening, &task, inquiry->answer.lower_bound);
        inquiry->length_effort = first.status == LF_SOLVED ? effort : 0;
        learn(inquiry, first.status == LF_SOLVED ? (Answer){.lower_bound = first.length} : first);
        task.question = QUESTION_COUNT;
    }
    if (task.question == QUESTION_SOLVE || inquiry->length_effort > 0)
        learn(inquiry, deepening_continue(inquiry->deepening, &task, inquiry->answer.lower_bound));
}

static void list_goals_thoroughly(Inquiry *inquiry) {
    Survey *survey = &inquiry->survey;
    Arena *results = inquiry->task.results;
    refute(inquiry, survey_goals(survey, true, results));
    /* Where moves can be undone, a total that never rises never changes, and those are known. */
    if (inquiry_is_open(inquiry) && !inquiry->shares_effort && !survey->findings.only_counts &&
        !survey_plain_plan(survey, &inquiry->task, false).reversible)
        refute(inquiry, survey_weigh_goals(survey, results));
}

/* That a search found nothing is a poor reason, however small the puzzle. */
static void look_for_short_reason(Inquiry *inquiry) {
    Budget *budget = inquiry->task.budget;
    if (inquiry->answer.status != LF_IMPOSSIBLE || inquiry->survey.findings.refuted ||
        budget_limit(budget) != LF_LIMIT_NONE)
        return;
    const char *reason = survey_weigh_goals(&inquiry->survey, inquiry->task.results);
    if (reason) {
        inquiry->answer.reason = reason;
        inquiry->answer.marks = inquiry->survey.marks;
    }
    budget_forgive(budget, LF_LIMIT_MEMORY);
}

/* Tables have paid on this board before, as they have in the middle of a batch. */
static bool board_is_familiar(const Inquiry *inquiry) {
    return inquiry->shelf->atlases &&
           memcmp(&inquiry->shelf->memo.graph, &inquiry->survey.slides->graph, sizeof(SiteGraph)) ==
               0;
}

/* Whether tables are likely to pay. They know little about pieces that are alike. */
static bool tables_are_favourite(Inquiry *inquiry) {
    return (may_deepen(inquiry) || may_guide(inquiry)) && plan_course(inquiry) &&
           target_is_single(&inquiry->course.target);
}

/* Returns whether an engine ran out of memory, which leaves the others free to go on. */
static bool overflowed(Inquiry *inquiry) {
    return !inquiry->arena.failed && budget_forgive(inquiry->task.budget, LF_LIMIT_MEMORY);
}

/* IDA* visits solutions one by one, so a count that goes on for long is better in layers. */
static bool count_wants_layers(const Inquiry *inquiry, double effort) {
    double patience = target_is_single(&inquiry->course.target) ? COUNTING_PATIENCE : 0;
    return inquiry->length_effort > 0 && effort >= LEAST_EFFORT_TO_GUIDE_COUNT &&
           effort >= inquiry->length_effort * patience;
}

/* An earlier run has been through this round, and found nothing. */
static bool round_is_past(const Inquiry *inquiry) {
    return inquiry->deepening &&
           deepening_is_ahead_of(inquiry->deepening, positions_for(inquiry->effort));
}

/* Layers with a limit on their effort stay in this process. With none they may use all the ranks.
 */
static void run_last_resort(Inquiry *inquiry) {
    Budget *budget = inquiry->task.budget;
    if (!inquiry->layers_had_all && !inquiry->shares_effort &&
        crew_available(budget, inquiry->task.puzzle) > 1)
        run_layers(inquiry, (double)ANY_EFFORT, true);
    if (inquiry_is_open(inquiry))
        budget_stop(budget, LF_LIMIT_MEMORY);
}

/* Beside IDA* it stays in memory. It would otherwise fill the disk in time, and so end both. */
static void run_long_shot(Inquiry *inquiry, double effort) {
    Budget *budget = inquiry->task.budget;
    struct Folder *folder = budget->folder;
    budget->folder = may_deepen(inquiry) ? NULL : folder;
    run_layers(inquiry, effort * LONG_SHOT / LAYERED_EFFORT, true);
    budget->folder = folder;
}

static void run_table_engines(Inquiry *inquiry, double effort) {
    if (may_deepen(inquiry))
        run_deepening(inquiry, effort);
    bool wants_layers = !may_deepen(inquiry) || count_wants_layers(inquiry, effort);
    if (inquiry_is_open(inquiry) && may_guide(inquiry) && wants_layers) {
        run_guided(inquiry, effort);
        inquiry->guided_overflowed |= overflowed(inquiry);
    }
}

static void run_chosen_engines(Inquiry *inquiry) {
    bool first = inquiry->effort == 0;
    double effort = inquiry->effort = first ? FIRST_EFFORT : inquiry->effort * EFFORT_GROWTH;
    /* A glance answers a small puzzle before anything dearer is prepared. */
    if (first && !(may_deepen(inquiry) && board_is_familiar(inquiry)))
        run_layers(inquiry, GLANCE, true);
    if (inquiry_is_open(inquiry))
        list_goals_thoroughly(inquiry);
    if (!inquiry_is_open(inquiry))
        return;
    if (first && !inquiry->shares_effort &&
        pegs_find_shortest(&inquiry->task, &inquiry->survey, &inquiry->answer))
        return;
    bool favourite = tables_are_favourite(inquiry);
    bool has_tables = may_deepen(inquiry) || may_guide(inquiry);
    bool tables_now =
        favourite || (has_tables && (inquiry->survey.slides->exact || inquiry->layers_overflowed));
    if (tables_now)
        run_table_engines(inquiry, effort);
    else if (inquiry->layers_overflowed)
        run_last_resort(inquiry);
    /* Plain layers are the safety net: they finish on any puzzle with few enough positions. */
    if (!inquiry_is_open(inquiry) || inquiry->layers_overflowed || round_is_past(inquiry) ||
        (favourite && effort < LEAST_EFFORT_BESIDE))
        return;
    if (favourite)
        run_long_shot(inquiry, effort);
    else
        run_layers(inquiry,
                   tables_now || inquiry->shares_effort ? effort / LAYERED_EFFORT
                                                        : (double)ANY_EFFORT,
                   true);
    inquiry->layers_overflowed = overflowed(inquiry);
}

static void run_named_engine(Inquiry *inquiry, lf_engine engine) {
    Arena *results = inquiry->task.results;
    list_goals_thoroughly(inquiry);
    if (!inquiry_is_open(inquiry))
        return;
    if (engine == LF_ENGINE_LAYERED) {
        run_layers(inquiry, (double)ANY_EFFORT, false);
    } else if (engine == LF_ENGINE_BOTH_ENDS) {
        if (survey_plan(&inquiry->survey, &inquiry->task, true).goals)
            run_layers(inquiry, (double)ANY_EFFORT, true);
        else
            inquiry->answer = answer_unsuited(
                "rules that can be run backwards, goal positions that can be listed, and no `rest`",
                results);
    } else if (engine == LF_ENGINE_DEEPENING) {
        if (may_deepen(inquiry))
            run_deepening(inquiry, (double)ANY_EFFORT);
        else
            inquiry->answer = answer_unsuited("one hole, steps that any piece may take, the metric "
                                              "`moves`, and a solution of at most 1000 of them",
                                              results);
    } else if (engine == LF_ENGINE_GUIDED) {
        if (may_guide(inquiry))
            run_guided(inquiry, (double)ANY_EFFORT);
        else
            inquiry->answer = answer_unsuited(
                "moves that each take one piece to a hole, and the metric `moves`", results);
    } else if (!pegs_find_shortest(&inquiry->task, &inquiry->survey, &inquiry->answer)) {
        inquiry->answer = answer_unsuited("another question", results);
    }
}

void inquiry_run_round(Inquiry *inquiry) {
    lf_engine engine = inquiry->task.budget->options.engine;
    if (engine == LF_ENGINE_AUTO)
        run_chosen_engines(inquiry);
    else
        run_named_engine(inquiry, engine);
}

Answer inquire(Shelf *shelf, const Task *task) {
    if (task->budget->options.engine == LF_ENGINE_PLAIN)
        return plain_search(task);
    Inquiry inquiry;
    inquiry_open(&inquiry, shelf, task);
    while (inquiry_is_open(&inquiry))
        inquiry_run_round(&inquiry);
    look_for_short_reason(&inquiry);
    inquiry_close(&inquiry);
    return inquiry.answer;
}
