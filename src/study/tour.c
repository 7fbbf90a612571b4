#include "study/tour.h"

#include "analysis/tour_obstacle.h"
#include "study/tour_symmetric.h"
#include "tour/find/find.h"
#include "tour/frontier/frontier.h"
#include "tour/longest/longest.h"
#include "tour/walk/walk.h"

/* About a millisecond of walking, which settles the smallest boards. */
enum { GLANCE_NODES = 20000, GLANCE_MOST_CELLS = 100 };
/* A frontier that stays this small shows that there is no tour sooner than clauses would. */
enum { BRIEF_FRONTIER_STATES = 2000000 };

static bool is_over(const TourTask *task, const Answer *answer) {
    /* An engine that needs less memory may still succeed. */
    if (answer->status == LF_UNKNOWN)
        budget_forgive(task->budget, LF_LIMIT_MEMORY);
    return answer->status != LF_UNKNOWN || budget_spent(task->budget);
}

static Answer refute(const TourTask *task, bool thorough) {
    if (task->tour != task->puzzle->tour || !budget_allows(task->budget, LF_SHORTCUT_PARITY))
        return (Answer){0};
    return refute_tour(task->budget, task->results, task->puzzle, thorough);
}

static TourTask with_effort(const TourTask *task, uint64_t effort) {
    TourTask limited = *task;
    limited.effort = effort;
    return limited;
}

static Answer refute_at_once(const TourTask *task) {
    return refute(task, false);
}

static Answer refute_thoroughly(const TourTask *task) {
    return refute(task, true);
}

static Answer glance(const TourTask *task) {
    TourTask brief = with_effort(task, GLANCE_NODES);
    return task->puzzle->cell_count <= GLANCE_MOST_CELLS ? walk_find(&brief) : (Answer){0};
}

static Answer try_repair(const TourTask *task) {
    return repair_suits(task->tour) ? repair_find(task) : (Answer){0};
}

static Answer refute_by_frontier(const TourTask *task) {
    TourTask brief = with_effort(task, BRIEF_FRONTIER_STATES);
    Answer counted = frontier_suits(task->tour) ? frontier_count(&brief) : (Answer){0};
    return counted.status == LF_IMPOSSIBLE ? counted : (Answer){0};
}

static Answer try_clauses(const TourTask *task) {
    return clauses_suit(task->tour) ? clauses_find(task) : (Answer){0};
}

static bool wants_plain(const TourTask *task) {
    return task->budget->options.engine == LF_ENGINE_PLAIN;
}

static Answer find_tour(const TourTask *task) {
    static Answer (*const attempts[])(const TourTask *) = {
        refute_at_once, glance, try_repair, refute_thoroughly, refute_by_frontier, try_clauses};
    for (size_t i = 0; i < LENGTH_OF(attempts) && !wants_plain(task); i++) {
        Answer answer = attempts[i](task);
        if (is_over(task, &answer))
            return answer;
    }
    return walk_find(task);
}

Answer count_tours(const TourTask *task) {
    if (task->tour->aim != AIM_COVER)
        return longest_count(task);
    Answer refuted = refute_at_once(task);
    if (is_over(task, &refuted))
        return refuted;
    return frontier_suits(task->tour) && !wants_plain(task) ? frontier_count(task)
                                                            : walk_count(task);
}

Answer list_tours(const TourTask *task, TourListener listener) {
    if (task->tour->aim != AIM_COVER)
        return longest_list(task, listener);
    /* A walk is slow to see that there is nothing to list. */
    Answer first = find_tour(task);
    return first.status == LF_SOLVED ? walk_list(task, listener) : first;
}

/* A reason that a person can follow is worth more than "the search found none". */
static Answer explain_absence(const TourTask *task, Answer answer) {
    if (task->tour->aim == AIM_COVER && !answer.marks) {
        Answer refuted = refute_thoroughly(task);
        if (refuted.status == LF_IMPOSSIBLE)
            return refuted;
    }
    if (!answer.reason)
        answer.reason = "A complete search found none.";
    return answer;
}

static Answer pass_referee(const TourTask *task, Answer answer) {
    TourFault fault = judge_itinerary(task->results, task->puzzle, answer.itinerary);
    if (fault.reason)
        return (Answer){.status = LF_ERROR,
                        .reason = arena_format(task->results,
                                               "a fault in Leapfrog: the tour that it found breaks "
                                               "the rules; please report this (%s)",
                                               fault.reason)};
    return task->results->failed ? (Answer){0} : answer;
}

static Answer refusal(const char *reason) {
    return (Answer){.status = LF_ERROR, .reason = reason};
}

Answer ask_of_tour(const TourTask *task, Question question) {
    const lf_options *options = &task->budget->options;
    if (question == QUESTION_CENSUS)
        return refusal("a tour has no positions to take a census of; `count` gives the number of "
                       "tours");
    if (options->engine != LF_ENGINE_AUTO && options->engine != LF_ENGINE_PLAIN)
        return refusal("that engine is for moving puzzles; a tour takes only `auto` or `plain`");
    Answer answer = question == QUESTION_COUNT     ? count_tours(task)
                    : task->tour->aim == AIM_COVER ? find_tour(task)
                                                   : longest_find(task);
    if (answer.status == LF_IMPOSSIBLE)
        return explain_absence(task, answer);
    if (question == QUESTION_COUNT && answer.status == LF_SOLVED && options->symmetry) {
        Answer classes = reduce_tours_by_symmetry(task, answer);
        classes.itinerary = answer.itinerary;
        classes.optimal = answer.optimal;
        answer = classes;
    }
    return answer.itinerary.count > 0 ? pass_referee(task, answer) : answer;
}
