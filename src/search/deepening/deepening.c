#include "search/deepening/deepening.h"

#include "search/deepening/descent.h"

/* What starting an iteration and measuring a root cost, in the time of one position. */
enum { ITERATION_WORK = 500, ROOT_WORK = 300, GUESSED_GROWTH = 5 };

struct Deepening {
    const Course *course;
    Atlas *atlas;
    Root *roots;
    Cursor *cursors;
    uint32_t measured_with;  /* the generation of the tables that the roots were measured on */
    uint32_t length;         /* the next to try */
    uint64_t positions;      /* in all */
    uint64_t last_positions; /* of the last iteration, if it was on these tables */
    uint64_t expected_positions;
    Arena *arena;
};

bool deepening_suits(const Slides *slides) {
    return slides && slides->exact && slides->graph.hole_count == 1 && slides->steps_are_units;
}

/* Whether the symmetry turns the position into itself, once tokens are renamed after their homes.
 */
static bool keeps_layout(const Target *target, const uint8_t *map, const uint8_t *layout) {
    for (uint32_t site = 0; site < target->graph.site_count; site++)
        if (sites_mapped(target_home(target, layout[site]), map) !=
                target_home(target, layout[map[site]]) ||
            (layout[site] == NO_TOKEN) != (layout[map[site]] == NO_TOKEN))
            return false;
    return true;
}

/* Of first moves that mirror each other, only the earliest can begin the first solution. */
static uint64_t unlike_first_moves(const Deepening *deepening, const uint8_t *layout) {
    const Target *target = &deepening->course->target;
    const SiteMaps *symmetries = atlas_symmetries(deepening->atlas);
    uint64_t moves = UINT64_MAX;
    if (!deepening->course->is_exact || !target_is_single(target))
        return moves;
    for (uint32_t i = 1; i < symmetries->count; i++)
        if (keeps_layout(target, symmetries->maps[i], layout))
            for (uint32_t site = 0; site < target->graph.site_count; site++)
                if (symmetries->maps[i][site] < site)
                    moves &= ~bit_at(site);
    return moves;
}

Deepening *deepening_new(Arena *arena, Shelf *shelf, const Course *course) {
    Deepening *deepening = ARENA_NEW(arena, Deepening, 1);
    Root *roots = ARENA_NEW(arena, Root, course->root_count);
    Atlas *atlas = deepening && roots ? shelf_atlas(shelf, &course->target, false) : NULL;
    if (!atlas)
        return NULL;
    *deepening = (Deepening){.course = course, .atlas = atlas, .roots = roots, .arena = arena};
    for (uint32_t i = 0; i < course->root_count; i++) {
        course_layout(course, course->roots + (size_t)i * course->puzzle->cell_count,
                      roots[i].layout);
        roots[i].parity = target_parity(&course->target, roots[i].layout);
        roots[i].first_moves = unlike_first_moves(deepening, roots[i].layout);
    }
    return deepening;
}

bool deepening_is_stuck(const Deepening *deepening) {
    return deepening->length > MAX_DESCENT;
}

static bool measure_roots(Deepening *deepening) {
    const Estimator *estimator = atlas_estimator(deepening->atlas);
    uint32_t count = deepening->course->root_count;
    size_t parts = (size_t)estimator->view_count * estimator->groups_per_view;
    if (deepening->measured_with == atlas_generation(deepening->atlas))
        return true;
    deepening->cursors = ARENA_NEW(deepening->arena, Cursor, parts * count);
    for (uint32_t i = 0; deepening->cursors && i < count; i++) {
        Root *root = &deepening->roots[i];
        root->cursors = deepening->cursors + i * parts;
        root->estimate = estimator_measure(estimator, root->layout, root->cursors, root->sums);
    }
    atlas_charge(deepening->atlas, (double)count * ROOT_WORK);
    if (deepening->cursors)
        deepening->measured_with = atlas_generation(deepening->atlas);
    return deepening->cursors != NULL;
}

/* Raises the length to the least that some root allows. False if all are out of reach. */
static bool raise_length(Deepening *deepening) {
    uint32_t least = ANY_LENGTH;
    for (uint32_t i = 0; i < deepening->course->root_count; i++) {
        const Root *root = &deepening->roots[i];
        uint32_t length = MAX(root->estimate, deepening->length);
        length += root->parity != LENGTH_EITHER && root->parity != length % 2;
        if (root->estimate != OUT_OF_REACH)
            least = MIN(least, length);
    }
    if (least != ANY_LENGTH)
        deepening->length = least;
    return least != ANY_LENGTH;
}

static bool write_moves(const Deepening *deepening, const Descent *descent, const Task *task,
                        Answer *answer) {
    const Course *course = deepening->course;
    const Space *space = task->space;
    uint32_t length = descent->length;
    Move *moves = ARENA_NEW(task->results, Move, length);
    Move *legal = ARENA_NEW(deepening->arena, Move, space->max_moves);
    Value *state = arena_copy(deepening->arena, space->start, space->width, sizeof *state);
    Value *next = ARENA_NEW(deepening->arena, Value, space->width);
    if (!moves || deepening->arena->failed)
        return false;
    for (uint32_t i = 0; i < length; i++) {
        Cell hole =
            course->slides->cell_of[descent->holes[course->backwards ? length - i - 1 : i + 1]];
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

/* Settles the tables and the length for the next iteration. False if there is to be none. */
static bool prepare_iteration(Deepening *deepening, const Task *task, Answer *answer) {
    for (;;) {
        if (!measure_roots(deepening))
            return false;
        bool in_reach = raise_length(deepening);
        answer->lower_bound = deepening->length;
        if (!in_reach) {
            *answer = answer_out_of_reach();
            return false;
        }
        if (deepening->length > task->max_length)
            return false;
        double expected = (double)deepening->last_positions * GUESSED_GROWTH;
        if (!atlas_grow(deepening->atlas, expected))
            return !deepening_is_stuck(deepening) && !budget_spent(task->budget);
        deepening->last_positions = 0;
    }
}

Answer deepening_continue(Deepening *deepening, const Task *task, uint32_t lower_bound) {
    Answer answer = {0};
    bool counts = task->question == QUESTION_COUNT;
    uint64_t spent = 0;
    deepening->length = MAX(deepening->length, lower_bound);
    while (prepare_iteration(deepening, task, &answer) && spent < task->max_positions) {
        Descent descent = {.budget = task->budget,
                           .course = deepening->course,
                           .estimator = atlas_estimator(deepening->atlas),
                           .automaton = atlas_automaton(deepening->atlas, counts),
                           .roots = deepening->roots,
                           .root_count = deepening->course->root_count,
                           .length = deepening->length,
                           .counts = counts,
                           .max_positions = counts ? task->max_positions : ANY_EFFORT,
                           .expected_positions = deepening->expected_positions,
                           .earlier_positions = deepening->positions};
        if (descent.automaton)
            descent_run(&descent);
        spent += descent.positions + ITERATION_WORK;
        deepening->positions += descent.positions;
        /* How far the threads overshoot a solution is chance, and must not steer what follows. */
        bool cut_short = !counts && descent.solutions > 0;
        deepening->last_positions =
            cut_short ? deepening->last_positions * GUESSED_GROWTH / 2 : descent.positions;
        deepening->expected_positions = deepening->last_positions * GUESSED_GROWTH;
        atlas_charge(deepening->atlas, (double)deepening->last_positions + ITERATION_WORK);
        if (!descent.finished)
            break;
        if (descent.solutions > 0) {
            budget_explain(task->budget, "IDA* looked at %.0f positions.",
                           (double)deepening->positions);
            if (counts ? big_add_small(task->results, &answer.solutions, descent.solutions)
                       : write_moves(deepening, &descent, task, &answer))
                answer_shortest(&answer, descent.length);
            break;
        }
        deepening->length++;
    }
    return answer;
}
