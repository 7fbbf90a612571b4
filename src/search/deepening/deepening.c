#include "search/deepening/deepening.h"

#include "scale/estimate.h"
#include "search/deepening/errand.h"
#include "search/deepening/logbook.h"
#include "search/deepening/roots.h"

/* What starting an iteration and measuring a root cost, in the time of one position. */
enum { ITERATION_WORK = 500, ROOT_WORK = 300, GUESSED_GROWTH = 5 };
/* An iteration of so many positions is worth sharing or saving. One that was not expected to be is
 * begun again, if it passes the second figure. */
enum { LONG_ITERATION = 500000, LONGEST_SURPRISE = 4000000 };
/* In positions: an estimate is told from the first, and for each thread the second takes seconds.
 */
static const double WORTH_FORETELLING = 1e8;
static const double LONG_WAIT = 2e8;
/* About how many times fewer positions there are with groups that are one larger. */
static const double GAIN_PER_LEVEL = 4;

struct Deepening {
    const Course *course;
    Atlas *atlas;
    Root *roots;
    uint32_t measured_with; /* the level of the tables that the roots were measured on */
    Progress progress;
    uint64_t last_positions; /* of the last iteration, if it was on these tables */
    double outlook;          /* the best guess at the positions of the next */
    Logbook logbook;
    Arena *arena;
};

bool deepening_suits(const Slides *slides) {
    return slides && slides->exact && slides->graph.hole_count == 1 && slides->steps_are_units;
}

Deepening *deepening_new(Arena *arena, Shelf *shelf, const Course *course) {
    Deepening *deepening = ARENA_NEW(arena, Deepening, 1);
    Atlas *atlas = deepening ? shelf_atlas(shelf, &course->target, false) : NULL;
    Root *roots = atlas ? roots_new(arena, course, atlas_symmetries(atlas)) : NULL;
    if (!roots)
        return NULL;
    *deepening = (Deepening){.course = course, .atlas = atlas, .roots = roots, .arena = arena};
    return deepening;
}

void deepening_close(Deepening *deepening) {
    if (deepening)
        logbook_close(&deepening->logbook);
}

bool deepening_is_stuck(const Deepening *deepening) {
    return deepening->progress.length > MAX_DESCENT;
}

bool deepening_is_ahead_of(const Deepening *deepening, uint64_t max_positions) {
    return deepening->progress.round > max_positions;
}

static void charge(Deepening *deepening, uint64_t work) {
    deepening->progress.work += work;
    atlas_charge(deepening->atlas, (double)work);
}

static void raise_length(Progress *progress, uint32_t length) {
    if (length <= progress->length)
        return;
    progress->length = length;
    progress->bookmark = (Bookmark){0};
}

static bool measure_roots(Deepening *deepening) {
    uint32_t count = deepening->course->root_count;
    if (deepening->measured_with == atlas_level(deepening->atlas))
        return true;
    charge(deepening, (uint64_t)count * ROOT_WORK);
    if (!roots_measure(deepening->roots, count, deepening->arena,
                       atlas_estimator(deepening->atlas)))
        return false;
    deepening->measured_with = atlas_level(deepening->atlas);
    return true;
}

static bool write_moves(const Deepening *deepening, const Task *task, Answer *answer) {
    const Path *path = &deepening->progress.solution;
    const Course *course = deepening->course;
    const Space *space = task->space;
    uint32_t length = path->length;
    Move *moves = ARENA_NEW(task->results, Move, length);
    Move *legal = ARENA_NEW(deepening->arena, Move, space->max_moves);
    Value *state = arena_copy(deepening->arena, space->start, space->width, sizeof *state);
    Value *next = ARENA_NEW(deepening->arena, Value, space->width);
    if (!moves || deepening->arena->failed)
        return false;
    for (uint32_t i = 0; i < length; i++) {
        Cell hole =
            course->slides->cell_of[path->holes[course->backwards ? length - i - 1 : i + 1]];
        uint32_t count = space->list_moves(space, state, NO_CELL, legal);
        for (uint32_t j = 0; j < count; j++) {
            moves[i] = legal[j];
            space->apply(space, state, legal[j], next);
            if (next[hole] == EMPTY)
                break;
        }
        Value *before = state;
        state = next;
        next = before;
    }
    answer->moves = moves;
    answer->move_count = length;
    answer->has_moves = true;
    return true;
}

static bool foretell(const Deepening *deepening, Budget *budget, uint32_t level, double positions) {
    if (positions < WORTH_FORETELLING)
        return true;
    double ranks = errand_ranks(budget, deepening->course);
    return estimate_tell(
        budget, (lf_estimate){.work = "the next iteration of IDA*",
                              .positions = positions,
                              .memory = atlas_peak_bytes(deepening->atlas, level) * ranks,
                              .disk = journal_is_wanted(budget) ? sizeof(Progress) : 0,
                              .is_long = positions >= LONG_WAIT * budget->options.threads * ranks});
}

/* Returns whether the tables have grown. */
static bool review_tables(Deepening *deepening, Budget *budget) {
    uint32_t present = atlas_level(deepening->atlas);
    uint32_t level =
        atlas_level_worth(deepening->atlas, (double)deepening->last_positions * GUESSED_GROWTH);
    double outlook = deepening->outlook / (level > present ? GAIN_PER_LEVEL : 1);
    if (!foretell(deepening, budget, level, outlook) || level == present ||
        !errand_raise_atlas(budget, deepening->course, deepening->atlas, level))
        return false;
    deepening->outlook = outlook;
    deepening->last_positions = 0;
    return true;
}

/* Settles the tables and the length for the next iteration. False if there is to be none. */
static bool prepare_iteration(Deepening *deepening, const Task *task, Answer *answer) {
    Progress *progress = &deepening->progress;
    do {
        if (!measure_roots(deepening))
            return false;
        uint32_t length =
            roots_next_length(deepening->roots, deepening->course->root_count, progress->length);
        if (length == ANY_LENGTH) {
            *answer = answer_out_of_reach();
            return false;
        }
        raise_length(progress, length);
        answer->lower_bound = length;
        if (length > task->max_length)
            return false;
    } while (review_tables(deepening, task->budget));
    return !deepening_is_stuck(deepening) && !budget_spent(task->budget);
}

/* Under `quick` it only ever has short turns. */
static bool wants_logbook(const Budget *budget) {
    return journal_is_wanted(budget) && !budget->options.quick;
}

static bool may_be_long(const Deepening *deepening, const Budget *budget) {
    return wants_logbook(budget) ||
           (!budget->options.quick && errand_ranks(budget, deepening->course) > 1);
}

static void begin_turn(Progress *progress, const Task *task) {
    bool counts = task->question == QUESTION_COUNT;
    /* Under a time limit, another engine's turn could take up the whole of every run. */
    if (counts || task->max_positions > progress->round || task->budget->deadline > 0)
        progress->spent = 0;
    if (!counts)
        progress->round = MAX(progress->round, task->max_positions);
}

/* Opens the logbook when the search has become worth it, and takes up what an earlier run saved if
 * that is further on. False when the budget is out. */
static bool recall(Deepening *deepening, const Task *task) {
    Progress *progress = &deepening->progress;
    Progress saved;
    if (deepening->logbook.journal || !wants_logbook(task->budget) ||
        progress->positions + progress->expected_positions < LONG_ITERATION)
        return true;
    if (!logbook_open(&deepening->logbook, task->budget, deepening->course, &saved))
        return false;
    if (saved.work == 0 || saved.length < progress->length || saved.stage < progress->stage)
        return true;
    atlas_charge(deepening->atlas, (double)(saved.work - MIN(saved.work, progress->work)));
    *progress = saved;
    deepening->last_positions = saved.expected_positions / GUESSED_GROWTH;
    deepening->outlook = (double)saved.expected_positions;
    begin_turn(progress, task);
    return true;
}

static void save_bookmark(void *context, const Bookmark *bookmark) {
    Deepening *deepening = context;
    deepening->progress.bookmark = *bookmark;
    logbook_update(&deepening->logbook, &deepening->progress);
}

static void descend_alone(Descent *descent, Atlas *atlas) {
    descent->automaton =
        atlas_automaton(atlas, descent->counts, atlas_automaton_effort(atlas, descent->counts));
    if (descent->automaton)
        descent_run(descent);
}

static void take_stock(Deepening *deepening, const Descent *descent) {
    Progress *progress = &deepening->progress;
    /* What lies before the bookmark is counted when the iteration ends. */
    uint64_t kept = descent->finished ? 0 : MIN(progress->bookmark.positions, descent->positions);
    /* How far the threads overshoot a solution is chance, and must not steer what follows. */
    bool cut_short = !descent->counts && descent->solutions > 0;
    uint64_t before = deepening->last_positions;
    uint64_t size = cut_short ? before * GUESSED_GROWTH / 2 : descent->positions;
    double growth = before > 0 ? (double)size / (double)before : GUESSED_GROWTH;
    if (descent->finished && !cut_short)
        deepening->outlook = (double)size * MIN(growth, 2 * GUESSED_GROWTH);
    deepening->last_positions = size;
    progress->spent += descent->positions - kept + ITERATION_WORK;
    progress->positions += descent->positions - kept;
    progress->expected_positions =
        MAX(size * GUESSED_GROWTH, descent->finished ? 0 : progress->expected_positions);
    charge(deepening, size - kept + ITERATION_WORK);
}

static void record_outcome(Deepening *deepening, const Descent *descent) {
    Progress *progress = &deepening->progress;
    if (descent->solutions == 0) {
        raise_length(progress, progress->length + 1);
        logbook_update(&deepening->logbook, progress);
        return;
    }
    progress->stage = descent->counts ? STAGE_COUNTED : STAGE_FOUND;
    progress->bookmark = (Bookmark){.solutions = descent->counts ? descent->solutions : 0};
    if (!descent->counts)
        progress->solution = descent->solution;
    logbook_conclude(&deepening->logbook, progress);
}

/* Returns whether to go on. */
static bool iterate(Deepening *deepening, const Task *task) {
    Progress *progress = &deepening->progress;
    bool counts = task->question == QUESTION_COUNT;
    uint64_t allowed = counts ? task->max_positions : ANY_EFFORT;
    bool may_be = may_be_long(deepening, task->budget);
    bool is_long = may_be && progress->expected_positions >= LONG_ITERATION;
    bool is_trial = may_be && !is_long && allowed > LONGEST_SURPRISE;
    Descent descent = {.budget = task->budget,
                       .course = deepening->course,
                       .estimator = atlas_estimator(deepening->atlas),
                       .roots = deepening->roots,
                       .root_count = deepening->course->root_count,
                       .length = progress->length,
                       .counts = counts,
                       .max_positions = is_trial ? LONGEST_SURPRISE : allowed,
                       .expected_positions = progress->expected_positions,
                       .earlier_positions = progress->positions,
                       .bookmark = progress->bookmark,
                       .on_bookmark = save_bookmark,
                       .context = deepening};
    (is_long ? errand_descend : descend_alone)(&descent, deepening->atlas);
    if (is_trial && !descent.finished) {
        progress->expected_positions = (uint64_t)LONGEST_SURPRISE * GUESSED_GROWTH;
        return budget_limit(task->budget) == LF_LIMIT_NONE;
    }
    take_stock(deepening, &descent);
    if (descent.finished)
        record_outcome(deepening, &descent);
    return descent.finished;
}

static bool has_answer(const Deepening *deepening, const Task *task) {
    return deepening->progress.stage >=
           (task->question == QUESTION_COUNT ? STAGE_COUNTED : STAGE_FOUND);
}

static void give_answer(const Deepening *deepening, const Task *task, Answer *answer) {
    const Progress *progress = &deepening->progress;
    budget_explain(task->budget, "IDA* looked at %.0f positions.", (double)progress->positions);
    if (task->question == QUESTION_COUNT
            ? big_add_small(task->results, &answer->solutions, progress->bookmark.solutions)
            : write_moves(deepening, task, answer))
        answer_shortest(answer, progress->length);
}

Answer deepening_continue(Deepening *deepening, const Task *task, uint32_t lower_bound) {
    Progress *progress = &deepening->progress;
    Answer answer = {0};
    raise_length(progress, lower_bound);
    begin_turn(progress, task);
    while (has_answer(deepening, task) || recall(deepening, task)) {
        answer.lower_bound = progress->length;
        if (deepening_is_ahead_of(deepening, task->max_positions))
            break;
        if (has_answer(deepening, task)) {
            if (progress->length <= task->max_length)
                give_answer(deepening, task, &answer);
            break;
        }
        if (!prepare_iteration(deepening, task, &answer) ||
            progress->spent >= task->max_positions || !iterate(deepening, task))
            break;
    }
    return answer;
}
