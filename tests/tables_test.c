/* Pattern tables of every size, and IDA* on them, against the referee. */
#include "search/deepening/atlas.h"
#include "search/deepening/descent.h"
#include "search/plain.h"
#include "study/survey.h"
#include "support/parsing.h"
#include "support/random_slides.h"

#include <stdlib.h>

typedef struct {
    Arena *arena;
    Course course;
    const SiteMaps *symmetries;
    Answer truth;
    unsigned compared;
} Trial;

static Answer count_plainly(Arena *arena, const Puzzle *puzzle) {
    return plain_search(&(Task){.budget = arena->budget,
                                .results = arena,
                                .puzzle = puzzle,
                                .space = space_of_rules(arena, puzzle, 0),
                                .question = QUESTION_COUNT,
                                .max_length = ANY_LENGTH,
                                .max_positions = ANY_EFFORT});
}

static uint64_t count_by_descent(const Trial *trial, const Estimator *estimator, const Root *roots,
                                 uint32_t effort, bool keep_ties) {
    Descent descent = {
        .budget = trial->arena->budget,
        .course = &trial->course,
        .estimator = estimator,
        .automaton = automaton_build(trial->arena, &trial->course.target.graph, effort, keep_ties),
        .roots = roots,
        .root_count = trial->course.root_count,
        .length = trial->truth.length,
        .counts = true,
        .max_positions = ANY_EFFORT};
    descent_run(&descent);
    assert_true(descent.finished);
    return descent.solutions;
}

static void check_estimator(const Trial *trial, const Estimator *estimator, bool is_complete) {
    const Course *course = &trial->course;
    Root *roots = ARENA_NEW(trial->arena, Root, course->root_count);
    uint32_t least = OUT_OF_REACH;
    for (uint32_t i = 0; i < course->root_count; i++) {
        Root *root = &roots[i];
        course_layout(course, course->roots + (size_t)i * course->puzzle->cell_count, root->layout);
        root->cursors = ARENA_NEW(trial->arena, Cursor, NO_GROUP);
        root->estimate = estimator_measure(estimator, root->layout, root->cursors, root->sums);
        root->parity = target_parity(&course->target, root->layout);
        root->first_moves = UINT64_MAX;
        least = MIN(least, root->estimate);
    }
    uint32_t distance = trial->truth.status == LF_SOLVED ? trial->truth.length : OUT_OF_REACH;
    assert_in_range(least, is_complete ? distance : 0, distance);
    if (distance > least + 10 || distance == OUT_OF_REACH)
        return;
    uint64_t solutions = trial->truth.solutions.limbs[0];
    assert_int_equal(count_by_descent(trial, estimator, roots, 0, true), solutions);
    assert_int_equal(count_by_descent(trial, estimator, roots, 2000, true), solutions);
    assert_in_range(count_by_descent(trial, estimator, roots, 2000, false), 1, solutions);
}

static void check_levels(Trial *trial, bool random_access) {
    const Target *target = &trial->course.target;
    for (uint32_t level = 1; level <= target->token_count; level++) {
        Grouping grouping;
        if (!grouping_sketch(&grouping, target, level))
            continue;
        grouping_improve(&grouping, target);
        Estimator estimator;
        assert_true(estimator_build(&estimator, trial->arena->budget, target, &grouping,
                                    trial->symmetries, random_access));
        check_estimator(trial, &estimator, level == target->token_count && trial->course.is_exact);
        estimator_free(&estimator);
        trial->compared++;
    }
}

static void check_puzzle_text(Trial *trial, const char *text) {
    Arena *arena = trial->arena;
    const Puzzle *puzzle = accept_text(arena, text);
    Survey survey;
    Shelf shelf = {.budget = arena->budget};
    assert_true(survey_begin(&survey, arena, puzzle));
    if (survey_goals(&survey, true, arena) || !survey.slides ||
        survey.slides->graph.hole_count > 1 || !survey.slides->steps_are_units)
        return;
    assert_true(
        course_plan(&trial->course, arena, &shelf.memo, puzzle, survey.slides, &survey.goals));
    trial->truth = count_plainly(arena, puzzle);
    trial->symmetries = atlas_symmetries(shelf_atlas(&shelf, &trial->course.target, false));
    check_levels(trial, false);
    check_levels(trial, true);
    shelf_trim(&shelf, 0);
}

static void tables_never_overestimate_and_lose_no_solution(void **state) {
    Trial trial = {.arena = *state};
    for (uint64_t seed = 1000; seed < 1120; seed++) {
        char text[1024];
        random_slides_text(seed, text, sizeof text);
        check_puzzle_text(&trial, text);
        arena_free(trial.arena);
    }
    assert_true(trial.compared > 400);
}

/* With nine pieces a block is too big for flat turns. */
static void big_blocks_turn_by_segments(void **state) {
    Trial trial = {.arena = *state};
    check_puzzle_text(&trial, "board grid 5x2\nstart 2 7 4 9 5 / 1 6 . 3 8\ngoal 1..9 .\n"
                              "rule slide: any . -> . any\n");
    check_puzzle_text(&trial, "board ring 10\nstart . 3 1 2 7 5 4 9 6 8\ngoal . 1..9\n"
                              "group x y = any\nrule slide: x . -> . x\n"
                              "rule jump: x y . -> . y x\n");
    assert_int_equal(trial.compared, 2 * 2 * 9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(tables_never_overestimate_and_lose_no_solution),
        ARENA_TEST(big_blocks_turn_by_segments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
