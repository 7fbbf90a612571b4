/* Advice and the designer's questions, against the plain search on seeded random puzzles. */
#include "leapfrog.h"
#include "support/parsing.h"
#include "support/random_puzzle.h"

#include <stdio.h>
#include <string.h>

enum { SEEDS = 60, MOST_STEPS = 400 };

typedef void Check(lf_solver *solver, const lf_puzzle *puzzle, const char *text);

static lf_puzzle *parse(const char *text, const char *start) {
    return lf_puzzle_parse(NULL,
                           &(lf_source){.text = text, .length = strlen(text), .start = start});
}

static lf_summary solve_plainly(const char *text, const char *start) {
    lf_solver *solver = lf_solver_new(NULL, &(lf_options){.engine = LF_ENGINE_PLAIN});
    lf_puzzle *puzzle = parse(text, start);
    lf_result *result = lf_solve(solver, puzzle);
    lf_summary summary = *lf_result_summary(result);
    lf_result_free(result);
    lf_puzzle_free(puzzle);
    lf_solver_free(solver);
    return summary;
}

static void check_each_puzzle(Check *check) {
    lf_solver *solver = lf_solver_new(NULL, &(lf_options){.memory = 8 << 20});
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        char text[RANDOM_PUZZLE_BYTES];
        random_puzzle_text(seed, text, sizeof text);
        lf_puzzle *puzzle = parse(text, NULL);
        check(solver, puzzle, text);
        lf_puzzle_free(puzzle);
    }
    lf_solver_free(solver);
}

static void follow_hints(lf_solver *solver, const lf_puzzle *puzzle, const char *text) {
    lf_summary best = solve_plainly(text, NULL);
    char moves[MOST_STEPS * 32] = "";
    bool is_over = false;
    for (int step = 0; !is_over; step++) {
        assert_true(step < MOST_STEPS);
        lf_result *advice = lf_advise(solver, puzzle, moves);
        const lf_summary *summary = lf_result_summary(advice);
        assert_int_equal(summary->status, best.status);
        assert_int_equal(summary->length, best.length);
        is_over = summary->goal || summary->status != LF_SOLVED;
        if (!is_over) {
            const lf_choice *first = lf_result_choice(advice, 0);
            assert_int_equal(first->effect, LF_EFFECT_KEEPS);
            best.length -= first->move.counts;
            size_t used = strlen(moves);
            assert_true(snprintf(moves + used, sizeof moves - used, " %s", first->move.text) > 0);
        }
        lf_result_free(advice);
    }
}

static void solve_first_start(lf_result *result, const char *text) {
    const lf_summary *summary = lf_result_summary(result);
    if (summary->status == LF_SOLVED) {
        lf_summary solved = solve_plainly(text, lf_result_farthest(result, 0));
        assert_int_equal(solved.status, LF_SOLVED);
        assert_int_equal(solved.length, summary->length);
    }
    lf_result_free(result);
}

static void check_starts(lf_solver *solver, const lf_puzzle *puzzle, const char *text) {
    lf_summary own = solve_plainly(text, NULL);
    lf_result *hardest = lf_hardest(solver, puzzle);
    if (lf_result_summary(hardest)->status == LF_SOLVED && own.status == LF_SOLVED) {
        assert_true(lf_result_summary(hardest)->length >= own.length);
        lf_result *drawn = lf_scramble(solver, puzzle, &(lf_scrambling){.distance = own.length});
        assert_int_equal(lf_result_summary(drawn)->status, LF_SOLVED);
        solve_first_start(drawn, text);
    }
    solve_first_start(hardest, text);
}

static void first_hints_win_in_the_minimum(void **state) {
    (void)state;
    check_each_puzzle(follow_hints);
}

static void starts_are_as_far_as_is_said(void **state) {
    (void)state;
    check_each_puzzle(check_starts);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(first_hints_win_in_the_minimum),
                                       cmocka_unit_test(starts_are_as_far_as_is_said)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
