/* An iteration of IDA* that is stopped and taken up again, with other tables, automata and threads
 * each time, against one that runs straight through. */
#include "search/deepening/roots.h"
#include "search/plain.h"
#include "study/survey.h"
#include "support/parsing.h"

#include <string.h>

enum { LEVELS = 2 };

typedef struct {
    Arena *arena;
    Course course;
    Answer truth;
    Estimator estimators[LEVELS];
    Root *roots[LEVELS];
    uint64_t seed;
} Trial;

static void run_in_turn(void *context, unsigned workers,
                        void (*job)(void *argument, unsigned worker), void *argument) {
    (void)context;
    for (unsigned worker = 0; worker < workers; worker++)
        job(argument, worker);
}

static Descent plan_descent(Trial *trial, bool counts) {
    uint32_t level = random_below(&trial->seed, LEVELS);
    uint32_t effort = random_below(&trial->seed, 2) ? 1 : 500;
    trial->arena->budget->options.threads = 1 + random_below(&trial->seed, 3);
    return (Descent){.budget = trial->arena->budget,
                     .course = &trial->course,
                     .estimator = &trial->estimators[level],
                     .automaton =
                         automaton_build(trial->arena, &trial->course.target.graph, effort, counts),
                     .roots = trial->roots[level],
                     .root_count = trial->course.root_count,
                     .length = trial->truth.length,
                     .counts = counts,
                     .max_positions = ANY_EFFORT,
                     .expected_positions = random_below(&trial->seed, 100000)};
}

/* Returns how often it stopped. */
static unsigned descend_in_pieces(Trial *trial, bool counts, Descent *last) {
    Crew crew = crew_of_one(trial->arena->budget);
    Bookmark bookmark = {0};
    for (unsigned stops = 0;; stops++) {
        *last = plan_descent(trial, counts);
        last->max_positions = 1;
        last->bookmark = bookmark;
        last->crew = &crew;
        descent_run(last);
        last->crew = NULL;
        assert_int_equal(budget_limit(crew.budget), LF_LIMIT_NONE);
        if (last->finished)
            return stops;
        assert_true(last->bookmark.solutions >= bookmark.solutions);
        bookmark = last->bookmark;
    }
}

static void build_tables(Trial *trial, const SiteMaps *symmetries) {
    const Course *course = &trial->course;
    for (uint32_t i = 0; i < LEVELS; i++) {
        Grouping grouping;
        assert_true(grouping_sketch(&grouping, &course->target, i + 1));
        assert_true(estimator_build(&trial->estimators[i], trial->arena->budget, &course->target,
                                    &grouping, symmetries, false));
        trial->roots[i] = roots_new(trial->arena, course, symmetries);
        assert_true(roots_measure(trial->roots[i], course->root_count, trial->arena,
                                  &trial->estimators[i]));
    }
}

static void compare_descents(Trial *trial) {
    Descent whole = plan_descent(trial, false);
    Descent pieces;
    unsigned stops = 0;
    descent_run(&whole);
    assert_true(whole.finished);
    assert_int_equal(whole.solution.length, trial->truth.length);
    for (unsigned i = 0; i < 3; i++) {
        stops += descend_in_pieces(trial, false, &pieces);
        assert_int_equal(pieces.solution.root, whole.solution.root);
        assert_memory_equal(pieces.solution.holes, whole.solution.holes, whole.length + 1);
        stops += descend_in_pieces(trial, true, &pieces);
        assert_int_equal(pieces.solutions, trial->truth.solutions.limbs[0]);
    }
    assert_true(stops > 6);
}

static void check_puzzle_text(Arena *arena, const char *text, uint32_t roots) {
    const Puzzle *puzzle = accept_text(arena, text);
    Trial trial = {.arena = arena, .seed = strlen(text)};
    Shelf shelf = {.budget = arena->budget};
    Survey survey;
    arena->budget->host.run = run_in_turn;
    assert_true(survey_begin(&survey, arena, puzzle));
    assert_null(survey_goals(&survey, true, arena));
    assert_true(
        course_plan(&trial.course, arena, &shelf.memo, puzzle, survey.slides, &survey.goals));
    assert_int_equal(trial.course.root_count, roots);
    trial.truth = plain_search(&(Task){.budget = arena->budget,
                                       .results = arena,
                                       .puzzle = puzzle,
                                       .space = space_of_rules(arena, puzzle, 0),
                                       .question = QUESTION_COUNT,
                                       .max_length = ANY_LENGTH,
                                       .max_positions = ANY_EFFORT});
    assert_int_equal(trial.truth.status, LF_SOLVED);
    build_tables(&trial, atlas_symmetries(shelf_atlas(&shelf, &trial.course.target, false)));
    compare_descents(&trial);
    for (uint32_t i = 0; i < LEVELS; i++)
        estimator_free(&trial.estimators[i]);
    shelf_trim(&shelf, 0);
}

#define SLIDES "rule slide: any . -> . any\n"

static void towards_one_goal(void **state) {
    check_puzzle_text(*state, "board grid 4x2\nstart . 7 2 1 4 3 6 5\ngoal 1..7 .\n" SLIDES, 1);
}

static void from_several_goals(void **state) {
    check_puzzle_text(*state,
                      "board grid 4x2\nstart . 7 2 1 4 3 6 5\ngoal 1..7 .\n"
                      "goal 1 2 3 4 5 6 . 7\ngoal 1 2 3 . 5 6 7 4\n" SLIDES,
                      3);
}

static void with_pieces_that_are_alike(void **state) {
    check_puzzle_text(*state,
                      "board grid 6x2\nstart A A A B B B / A A . B B B\n"
                      "goal B B B A A A / B B B . A A\n" SLIDES,
                      1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(towards_one_goal),
        ARENA_TEST(from_several_goals),
        ARENA_TEST(with_pieces_that_are_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
