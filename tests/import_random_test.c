/* Imported boards, on seeded random cases: the advice about goals, and damaged texts. */
#include "leapfrog.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

static size_t random_below(uint64_t *seed, size_t bound) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*seed >> 33) % bound;
}

static lf_puzzle *read_as(const char *text, const char *from) {
    lf_puzzle *puzzle =
        lf_puzzle_parse(NULL, &(lf_source){.text = text, .length = strlen(text), .from = from});
    assert_non_null(puzzle);
    return puzzle;
}

static void shuffle_tiles(uint64_t *seed, size_t columns, size_t cells, char *text) {
    char tiles[] = "012345678";
    for (size_t left = cells; left > 0; left--) {
        size_t chosen = random_below(seed, left);
        *text++ = tiles[chosen];
        tiles[chosen] = tiles[left - 1];
        *text++ = (left - 1) % columns == 0 ? '\n' : ' ';
    }
    *text = '\0';
}

static void the_other_goal_is_named_just_when_only_it_can_be_reached(void **state) {
    static const char *const formats[] = {"tiles", "tiles-blank-first"};
    static const size_t shapes[][2] = {{2, 4}, {2, 6}, {3, 6}, {4, 8}}; /* columns, cells */
    uint64_t seed = 1;
    size_t warnings = 0;
    lf_solver *solver = lf_solver_new(NULL, &(lf_options){.engine = LF_ENGINE_PLAIN});
    (void)state;
    for (size_t round = 0; round < 40; round++) {
        char text[32];
        bool solved[2];
        bool warned[2];
        shuffle_tiles(&seed, shapes[round % 4][0], shapes[round % 4][1], text);
        for (size_t i = 0; i < 2; i++) {
            lf_puzzle *puzzle = read_as(text, formats[i]);
            assert_null(lf_puzzle_error(puzzle));
            lf_result *result = lf_solve(solver, puzzle);
            solved[i] = lf_result_summary(result)->status == LF_SOLVED;
            warned[i] = lf_puzzle_warning(puzzle, 0) != NULL;
            lf_result_free(result);
            lf_puzzle_free(puzzle);
        }
        assert_int_equal(warned[0], !solved[0] && solved[1]);
        assert_int_equal(warned[1], solved[0] && !solved[1]);
        warnings += warned[0];
    }
    assert_true(warnings > 0);
    lf_solver_free(solver);
}

static void check_fault_is_in_the_text(const char *text, const char *from) {
    lf_puzzle *puzzle = read_as(text, from);
    const lf_diagnostic *error = lf_puzzle_error(puzzle);
    if (error && from && (error->line == 0 || !strstr(text, error->line_text)))
        fail_msg("'%s' does not point into:\n%s", error->message, text);
    if (error)
        assert_non_null(error->message);
    lf_puzzle_free(puzzle);
}

static void a_damaged_board_is_read_or_has_its_fault_shown(void **state) {
    static const char *const samples[][2] = {
        {"rush", "02 ooooooooBoooAABoooooooooooooooooooox 21"},
        {"rush", "..B.\nAAB.\n....\nCC.x"},
        {"tiles", "[[1,2,3],[4,5,6],[7,_,8]]\ngoal: 1 2 3 4 5 6 7 8 0"},
        {"tiles", "77 1 2 3 4 5 6 7 0 8 1 12,345"},
        {"tiles", "ABC\nD-E"},
        {"blocks", "#####\n#AAb#\n#b..#\n#####\n\n#####\n#bAA#\n#...#\n#####"},
        {"blocks", "AA AA b\n0 g g"},
        {"pegs", "  o\n o o\no . o"},
        {"pegs", " X\nX.X\n X"},
        {"xsb", " 4#\n##-_##\n#.$ @#\n#*####\n###"}};
    static const char marks[] = " \n\n#.-_0129AbgoxX@$*|,/;";
    uint64_t seed = 2;
    (void)state;
    for (size_t round = 0; round < 4000; round++) {
        const char *const *sample = samples[round % (sizeof samples / sizeof *samples)];
        char text[128];
        (void)snprintf(text, sizeof text, "%s", sample[1]);
        for (size_t slips = random_below(&seed, 3) + 1; slips > 0; slips--) {
            char *at = text + random_below(&seed, strlen(text));
            if (random_below(&seed, 3) == 0)
                memmove(at, at + 1, strlen(at));
            else
                *at = marks[random_below(&seed, sizeof marks - 1)];
        }
        check_fault_is_in_the_text(text, sample[0]);
        check_fault_is_in_the_text(text, NULL);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_other_goal_is_named_just_when_only_it_can_be_reached),
        cmocka_unit_test(a_damaged_board_is_read_or_has_its_fault_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
