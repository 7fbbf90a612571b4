#include "study/anytime.h"

#include "scale/journal.h"
#include "study/hunt.h"
#include "study/inquiry.h"
#include "study/pegs.h"
#include "study/rest.h"

/* Moments, as shares of the time limit. An exact search that is cut short may have to begin again,
 * so more than half of the time is kept for its last turn. */
static const double FIRST_LOOK = 0.015;
static const double SECOND_LOOK = 0.06;
static const double HUNT_ENDS = 0.42;
/* With a work folder, what the exact search does is kept for the next run, however far off a proof
 * is, and what the hunt does is not. So the first has one long turn. */
static const double SAVED_TURN_ENDS = 0.85;
/* A hunt has stalled when it has gone this many times as long as its last success took. */
static const double STALL = 8;
static const double LEAST_HUNT = 0.05;
/* How many times its last rise the exact search must lag behind a lower bound, or behind a
 * solution, to be given up. */
enum { BOUND_MARGIN = 4, SOLUTION_MARGIN = 16 };

/* Under `quick`, the exact search has this much effort to itself, and then the hunt gets a position
 * for so much of it. */
static const double OPENING_EFFORT = 8e5;
static const double EFFORT_PER_POSITION = 3;
/* One round may build tables for seconds, so the clock also ends the opening: after this long, or
 * after this share of a time limit. */
static const double LONGEST_OPENING = 0.25;
static const double QUICK_LOOK = 0.2;
/* Under `rest` the exact search cannot count its effort, and is timed instead. */
static const double EFFORT_PER_SECOND = 8e6;
enum { BRIEF_HUNT = 1000000 }; /* positions */

typedef struct {
    Shelf *shelf;
    const Task *task;
    Budget *budget;
    double deadline; /* the caller's */

    Inquiry inquiry;
    bool is_inquiring;
    bool exact_is_over; /* it has run out of memory */
    uint32_t reach;     /* its own lower bound */
    Hunt hunt;
    double improved_at; /* in seconds since the question was put */
    bool knows_distance;
    uint32_t distance;

    Answer answer;
} Anytime;

static Answer ask_exact(Shelf *shelf, const Task *task) {
    return task->puzzle->rest > 0 ? inquire_with_rest(shelf, task) : inquire(shelf, task);
}

static bool is_open(const Anytime *anytime) {
    return anytime->answer.status == LF_UNKNOWN && !anytime->task->results->failed &&
           !budget_spent(anytime->budget);
}

static void raise_bound(Anytime *anytime, uint32_t bound) {
    Answer *answer = &anytime->answer;
    answer->lower_bound = MAX(answer->lower_bound, bound);
    if (answer->has_moves && answer->lower_bound >= answer->length)
        answer_shortest(answer, answer->length);
}

static void offer_solution(Anytime *anytime, const Move *moves, uint32_t count, uint32_t length) {
    Answer *answer = &anytime->answer;
    if (answer->has_moves && answer->length < length)
        return;
    answer->has_moves = true;
    answer->moves = moves;
    answer->move_count = count;
    answer->length = length;
    answer->resting = anytime->task->puzzle->rest;
    raise_bound(anytime, 0);
}

static void measure_distance(Anytime *anytime) {
    if (anytime->knows_distance || anytime->answer.status != LF_UNKNOWN)
        return;
    anytime->knows_distance = true;
    anytime->distance = distance_bound(anytime->task);
    raise_bound(anytime, anytime->distance);
}

/* `until` is in seconds since the question was put; 0 leaves the deadline alone. */
static void begin_slice(Anytime *anytime, double until) {
    double end = anytime->budget->started + until;
    if (until > 0 && (anytime->deadline == 0 || end < anytime->deadline))
        anytime->budget->deadline = end;
}

static void end_slice(Anytime *anytime) {
    anytime->budget->deadline = anytime->deadline;
    budget_forgive(anytime->budget, LF_LIMIT_TIME);
}

static void close_inquiry(Anytime *anytime) {
    if (anytime->is_inquiring)
        inquiry_close(&anytime->inquiry);
    anytime->is_inquiring = false;
}

/* With `effort`, it stops after the first round that had so much. */
static Answer continue_inquiry(Anytime *anytime, const Task *task, double effort) {
    Inquiry *inquiry = &anytime->inquiry;
    bool fresh = !anytime->is_inquiring;
    if (fresh)
        inquiry_open(inquiry, anytime->shelf, task);
    anytime->is_inquiring = true;
    inquiry->task.max_length = task->max_length;
    inquiry->shares_effort = effort > 0;
    uint32_t rounds = 0;
    for (; inquiry_is_open(inquiry) && (effort == 0 || inquiry->effort < effort); rounds++)
        inquiry_run_round(inquiry);
    Answer answer = inquiry->answer;
    /* Analysis and some engines are tried only once, so if they were cut short it begins anew. */
    if (budget_limit(anytime->budget) == LF_LIMIT_TIME &&
        ((fresh && rounds <= 1) || !inquiry->survey.goals.complete))
        close_inquiry(anytime);
    return answer;
}

static void run_exact(Anytime *anytime, double until, double effort) {
    if (!is_open(anytime) || anytime->exact_is_over)
        return;
    Task task = *anytime->task;
    if (anytime->answer.has_moves)
        task.max_length = anytime->answer.length - 1;
    begin_slice(anytime, until);
    Answer found = task.puzzle->rest > 0 ? inquire_with_rest(anytime->shelf, &task)
                                         : continue_inquiry(anytime, &task, effort);
    end_slice(anytime);
    /* With a solution in hand, "impossible" can only mean within max_length. */
    if (found.status == LF_IMPOSSIBLE && anytime->answer.has_moves)
        found = (Answer){.lower_bound = anytime->answer.length};
    if (found.status != LF_UNKNOWN) {
        anytime->answer = found;
        return;
    }
    anytime->reach = MAX(anytime->reach, found.lower_bound);
    if (found.has_moves)
        offer_solution(anytime, found.moves, found.move_count, found.length);
    raise_bound(anytime, found.lower_bound);
    if (budget_forgive(anytime->budget, LF_LIMIT_MEMORY)) {
        budget_explain(anytime->budget, "The exact search has run out of memory.");
        anytime->exact_is_over = true;
        close_inquiry(anytime);
        shelf_trim(anytime->shelf, 0);
    }
}

static bool may_hunt(const Anytime *anytime) {
    return is_open(anytime) && !anytime->hunt.is_over;
}

static void step_hunt(Anytime *anytime) {
    const Trail *best = &anytime->hunt.best;
    if (anytime->hunt.positions == 0)
        budget_explain(anytime->budget, "Beam search, for a solution that need not be shortest.");
    if (!hunt_step(&anytime->hunt))
        return;
    uint32_t length = trail_length(best, anytime->task->puzzle);
    budget_explain(anytime->budget, "The beams have found a solution of length %u.",
                   (unsigned)length);
    anytime->improved_at = budget_elapsed(anytime->budget);
    offer_solution(anytime, best->moves, best->count, length);
}

/* Until there is a solution, or the hunt has looked at that many positions in all. */
static void hunt_for_any(Anytime *anytime, double positions) {
    const Hunt *hunt = &anytime->hunt;
    while (may_hunt(anytime) && !anytime->answer.has_moves && !hunt->is_cramped &&
           (double)hunt->positions < positions)
        step_hunt(anytime);
}

/* The engine for pegs has no rounds, so an inquiry that shares its effort leaves it out. */
static void try_pegs(Anytime *anytime, uint32_t max_length) {
    Task task = *anytime->task;
    Answer found = {0};
    task.max_length = max_length;
    if (!is_open(anytime) || !anytime->is_inquiring || anytime->answer.has_moves ||
        !pegs_find_shortest(&task, &anytime->inquiry.survey, &found))
        return;
    if (found.status != LF_UNKNOWN)
        anytime->answer = found;
    else
        raise_bound(anytime, found.lower_bound);
}

static void solve_quickly(Anytime *anytime) {
    Answer *answer = &anytime->answer;
    bool timed = anytime->task->puzzle->rest > 0;
    double effort = OPENING_EFFORT;
    double seconds = anytime->budget->options.seconds;
    double latest = seconds > 0 ? MIN(seconds * QUICK_LOOK, LONGEST_OPENING) : LONGEST_OPENING;
    while (is_open(anytime) && !answer->has_moves && !anytime->exact_is_over) {
        bool opening = effort == OPENING_EFFORT;
        bool alone = anytime->hunt.is_over || anytime->hunt.is_cramped;
        double until = timed ? budget_elapsed(anytime->budget) + effort / EFFORT_PER_SECOND : 0;
        until = opening ? latest : until;
        run_exact(anytime, alone ? 0 : until, alone ? 0 : effort);
        /* With no moves allowed, only its analysis is at work. */
        if (opening)
            try_pegs(anytime, 0);
        measure_distance(anytime);
        hunt_for_any(anytime, MAX(effort / EFFORT_PER_POSITION, BRIEF_HUNT));
        if (opening)
            try_pegs(anytime, ANY_LENGTH);
        effort *= 4;
    }
    hunt_for_any(anytime, (double)ANY_EFFORT);
    if (answer->has_moves)
        answer->status = LF_SOLVED;
}

/* Whether the exact search, whose bound rose by `rise` when its time was last multiplied by four,
 * is far from `length`. */
static bool is_out_of_reach(const Anytime *anytime, uint32_t rise, uint32_t length,
                            uint32_t margin) {
    uint32_t gap = length - MIN(length, anytime->reach);
    return gap > length / 4 && gap > margin * (rise + 2);
}

/* With no solution in hand, the exact search may yet run out of positions, however low its bound.
 * A solution that is still shrinking may be far too long to judge by, hence the wide margin, but
 * then the hunt is also well worth its time. */
static bool exact_is_hopeless(const Anytime *anytime, uint32_t rise) {
    if (anytime->exact_is_over)
        return true;
    if (!anytime->answer.has_moves)
        return false;
    if (anytime->reach > 0 && is_out_of_reach(anytime, rise, anytime->distance, BOUND_MARGIN))
        return true;
    return is_out_of_reach(anytime, rise, anytime->answer.length, SOLUTION_MARGIN) &&
           anytime->improved_at > budget_elapsed(anytime->budget) / 2;
}

static void hunt_for_a_share(Anytime *anytime) {
    double seconds = anytime->budget->options.seconds;
    double began = budget_elapsed(anytime->budget);
    bool stalled = false;
    begin_slice(anytime, seconds * HUNT_ENDS);
    while (may_hunt(anytime) && !stalled && !anytime->exact_is_over) {
        step_hunt(anytime);
        double patience = MAX((anytime->improved_at - began) * STALL, seconds * LEAST_HUNT);
        stalled = anytime->answer.has_moves && budget_elapsed(anytime->budget) - began > patience;
    }
    end_slice(anytime);
}

static void solve_in_time(Anytime *anytime) {
    double seconds = anytime->budget->options.seconds;
    run_exact(anytime, seconds * FIRST_LOOK, 0);
    uint32_t first_reach = anytime->reach;
    run_exact(anytime, seconds * SECOND_LOOK, 0);
    uint32_t rise = anytime->reach - first_reach;
    measure_distance(anytime);
    hunt_for_a_share(anytime);
    if (may_hunt(anytime) && !anytime->exact_is_over && exact_is_hopeless(anytime, rise))
        budget_explain(anytime->budget, "A proof is out of reach, so the beams go on.");
    while (may_hunt(anytime) && exact_is_hopeless(anytime, rise))
        step_hunt(anytime);
    run_exact(anytime, 0, 0);
    while (may_hunt(anytime))
        step_hunt(anytime);
}

static void solve_by_instalments(Anytime *anytime) {
    run_exact(anytime, anytime->budget->options.seconds * SAVED_TURN_ENDS, 0);
    measure_distance(anytime);
    while (may_hunt(anytime))
        step_hunt(anytime);
    run_exact(anytime, 0, 0);
}

static void solve_at_leisure(Anytime *anytime) {
    run_exact(anytime, 0, 0);
    measure_distance(anytime);
    while (may_hunt(anytime) && !anytime->hunt.is_cramped && anytime->hunt.positions < BRIEF_HUNT)
        step_hunt(anytime);
}

Answer solve_anytime(Shelf *shelf, const Task *task) {
    Budget *budget = task->budget;
    /* Under `rest most`, no list of moves is a solution until it is proved that no more can rest.
     */
    if (budget->options.engine != LF_ENGINE_AUTO || task->puzzle->rest == REST_MOST)
        return ask_exact(shelf, task);
    Anytime anytime = {.shelf = shelf,
                       .task = task,
                       .budget = budget,
                       .deadline = budget->deadline,
                       .hunt = {.task = task}};
    /* Without a clock, a timed turn would never end. */
    if (budget->options.quick && (budget->host.now || task->puzzle->rest == 0))
        solve_quickly(&anytime);
    else if (budget->deadline > 0 && budget->host.now)
        (journal_is_wanted(budget) ? solve_by_instalments : solve_in_time)(&anytime);
    else
        solve_at_leisure(&anytime);
    close_inquiry(&anytime);
    hunt_close(&anytime.hunt);
    measure_distance(&anytime);
    if (anytime.answer.status == LF_UNKNOWN && !budget_spent(budget))
        budget_stop(budget, LF_LIMIT_MEMORY);
    return anytime.answer;
}
