/* The public header, used as a program would use it. */
#include "leapfrog.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static const char TOADS[] = "let n = 2\n"
                            "board line {2*n+1}\n"
                            "start F*{n} . T*{n}\n"
                            "goal T*{n} . F*{n}\n"
                            "rule slide right: F . -> . F\n"
                            "rule jump right: F T . -> . T F\n"
                            "rule slide left: T . -> . T\n"
                            "rule jump left: T F . -> . F T\n"
                            "expect length {n*n+2*n}\n"
                            "expect solutions 2\n"
                            "claim length 99\n"
                            "claim positions 1\n";

static lf_puzzle *parse(const lf_host *host, lf_source source) {
    source.text = source.text ? source.text : TOADS;
    source.length = strlen(source.text);
    return lf_puzzle_parse(host, &source);
}

typedef struct {
    char text[4096];
} Sheet;

static void keep(void *context, const char *bytes, size_t length) {
    Sheet *sheet = context;
    assert_true(length < sizeof sheet->text);
    memcpy(sheet->text, bytes, length);
    sheet->text[length] = '\0';
}

static void a_solution_outlives_its_solver_and_replays(void **state) {
    (void)state;
    lf_puzzle *puzzle =
        parse(NULL, (lf_source){.settings = &(lf_setting){"n", 3}, .setting_count = 1});
    assert_null(lf_puzzle_error(puzzle));
    lf_solver *solver = lf_solver_new(NULL, NULL);
    lf_result *solved = lf_solve(solver, puzzle);
    lf_solver_free(solver);
    const lf_summary *summary = lf_result_summary(solved);
    assert_int_equal(summary->status, LF_SOLVED);
    assert_int_equal(summary->metric, LF_METRIC_MOVES);
    assert_int_equal(summary->length, 15);
    assert_int_equal(summary->move_count, 15);
    assert_true(summary->optimal && summary->goal);
    assert_string_equal(lf_result_move(solved, 0)->to, "4");
    assert_string_equal(lf_result_move(solved, 1)->rule, "jump");
    assert_null(lf_result_move(solved, 15));

    char moves[15 * 4 + 1] = "";
    memset(moves, ' ', sizeof moves - 1);
    for (size_t i = 0; i < 15; i++)
        memcpy(moves + 4 * i, lf_result_move(solved, i)->text, 3);
    lf_result *replayed = lf_replay(puzzle, moves);
    assert_int_equal(lf_result_summary(replayed)->status, LF_SOLVED);
    lf_result_free(replayed);
    lf_result_free(solved);
    lf_puzzle_free(puzzle);
}

static void one_solver_answers_each_kind_of_question(void **state) {
    (void)state;
    lf_solver *solver = lf_solver_new(NULL, NULL);
    lf_puzzle *puzzle = parse(NULL, (lf_source){0});
    lf_puzzle *stuck = parse(NULL, (lf_source){.start = ". F F T T"});
    lf_result *results[] = {lf_count(solver, puzzle), lf_census(solver, puzzle),
                            lf_test(solver, puzzle), lf_solve(solver, stuck),
                            lf_count(solver, stuck)};

    assert_string_equal(lf_result_summary(results[0])->solutions, "2");
    assert_int_equal(lf_result_summary(results[0])->length, 8);

    assert_int_equal(lf_result_summary(results[1])->positions, 23);
    assert_int_equal(lf_result_summary(results[1])->depth_count, 9);
    assert_int_equal(lf_result_summary(results[1])->depths[1], 2);
    assert_string_equal(lf_result_farthest(results[1], 0), "T T . F F");
    assert_null(lf_result_farthest(results[1], 1));

    assert_int_equal(lf_result_summary(results[2])->status, LF_SOLVED);
    assert_int_equal(lf_result_check(results[2], 0)->verdict, LF_VERDICT_CONFIRMED);
    assert_int_equal(lf_result_check(results[2], 2)->verdict, LF_VERDICT_BEATEN);
    assert_int_equal(lf_result_check(results[2], 3)->verdict, LF_VERDICT_REFUTED);
    assert_int_equal(lf_result_check(results[2], 3)->line, 12);
    assert_null(lf_result_check(results[2], 4));

    assert_int_equal(lf_result_summary(results[3])->status, LF_IMPOSSIBLE);
    assert_non_null(lf_result_summary(results[3])->reason);
    assert_int_equal(lf_result_summary(results[4])->status, LF_SOLVED);
    assert_string_equal(lf_result_summary(results[4])->solutions, "0");

    for (size_t i = 0; i < sizeof results / sizeof results[0]; i++)
        lf_result_free(results[i]);
    lf_puzzle_free(stuck);
    lf_puzzle_free(puzzle);
    lf_solver_free(solver);
}

static void an_error_says_which_text_it_is_in(void **state) {
    (void)state;
    lf_puzzle *misspelt = parse(NULL, (lf_source){.text = "title T\nbord line 3\n", .name = "t"});
    lf_result *result = lf_replay(misspelt, "1-2");
    const lf_diagnostic *error = lf_result_summary(result)->error;
    assert_int_equal(lf_result_summary(result)->status, LF_ERROR);
    assert_int_equal(error->origin, LF_ORIGIN_PUZZLE);
    Sheet sheet = {""};
    assert_true(lf_write_result(&(lf_output){.write = keep, .context = &sheet}, result));
    assert_non_null(strstr(sheet.text, "t:2:1: error: "));
    assert_non_null(strstr(sheet.text, "\n    2 | bord line 3\n      | ^^^^\n"));
    lf_result_free(result);
    lf_puzzle_free(misspelt);

    lf_puzzle *short_start = parse(NULL, (lf_source){.start = "F . T"});
    assert_int_equal(lf_puzzle_error(short_start)->origin, LF_ORIGIN_START);
    lf_puzzle_free(short_start);

    lf_puzzle *puzzle = parse(NULL, (lf_source){0});
    result = lf_replay(puzzle, "2-x");
    assert_int_equal(lf_result_summary(result)->error->origin, LF_ORIGIN_MOVES);
    lf_result_free(result);
    lf_puzzle_free(puzzle);
}

static void json_is_escaped_and_always_valid_utf8(void **state) {
    (void)state;
    Sheet sheet = {""};
    lf_output output = {.write = keep, .context = &sheet, .format = LF_FORMAT_JSON};
    lf_diagnostic error = {.message = "\"a\\b\"\t\xff\u00e9", .line = 2, .column = 3};
    assert_true(lf_write_diagnostic(&output, &error));
    assert_string_equal(sheet.text, "{\"status\": \"error\", \"message\": "
                                    "\"\\\"a\\\\b\\\"\\u0009\\ufffd\u00e9\", "
                                    "\"line\": 2, \"column\": 3}\n");
}

static void the_caret_allows_for_wide_characters_and_tabs(void **state) {
    (void)state;
    Sheet sheet = {""};
    lf_diagnostic warning = {.message = "odd",
                             .is_warning = true,
                             .line = 7,
                             .column = 3,
                             .width = 2,
                             .line_text = "\u86d9\t\u86d9x y"};
    assert_true(lf_write_diagnostic(&(lf_output){.write = keep, .context = &sheet}, &warning));
    assert_string_equal(sheet.text, "7:3: warning: odd\n"
                                    "    7 | \u86d9 \u86d9x y\n"
                                    "      |    ^^^\n");
}

static void every_built_in_puzzle_parses_without_a_warning(void **state) {
    (void)state;
    assert_non_null(lf_library_text("four-frogs"));
    assert_null(lf_library_text("no-such-puzzle"));
    for (size_t i = 0; lf_library_name(i); i++) {
        lf_puzzle *puzzle = parse(NULL, (lf_source){.text = lf_library_text(lf_library_name(i))});
        assert_non_null(puzzle);
        assert_null(lf_puzzle_error(puzzle));
        assert_null(lf_puzzle_warning(puzzle, 0));
        lf_puzzle_free(puzzle);
    }
}

/* A host whose memory runs out after a set number of allocations. */
typedef struct {
    size_t allowed, bytes_held;
    bool refused;
} Ration;

static void *allocate(void *context, size_t size) {
    Ration *ration = context;
    if (ration->allowed == 0) {
        ration->refused = true;
        return NULL;
    }
    ration->allowed--;
    ration->bytes_held += size;
    void *memory = aligned_alloc(64, size);
    return memory ? memset(memory, 0, size) : NULL;
}

static void release(void *context, void *memory, size_t size) {
    ((Ration *)context)->bytes_held -= size;
    free(memory);
}

static lf_result *replay_a_solution(lf_solver *solver, const lf_puzzle *puzzle) {
    (void)solver;
    return lf_replay(puzzle, "F T 5-4 3-5 1-3 2-1 4-2 3-4");
}

static void running_out_of_memory_anywhere_is_a_status(void **state) {
    (void)state;
    lf_result *(*const questions[])(lf_solver *, const lf_puzzle *) = {
        lf_solve, lf_count, lf_census, lf_test, replay_a_solution};
    for (size_t i = 0; i < sizeof questions / sizeof questions[0]; i++) {
        Ration ration = {.refused = true};
        for (size_t allowed = 0; ration.refused; allowed++) {
            ration = (Ration){.allowed = allowed};
            lf_host host = {.context = &ration, .allocate = allocate, .release = release};
            lf_puzzle *puzzle = parse(&host, (lf_source){0});
            lf_solver *solver = lf_solver_new(&host, NULL);
            lf_result *result = questions[i](solver, puzzle);
            const lf_summary *summary = lf_result_summary(result);
            assert_true(summary->status == LF_SOLVED ||
                        (ration.refused && summary->status == LF_UNKNOWN &&
                         summary->limit == LF_LIMIT_MEMORY));
            Sheet sheet = {""};
            bool written = lf_write_result(&(lf_output){.write = keep, .context = &sheet}, result);
            assert_true(written ? sheet.text[0] != '\0' : ration.refused && sheet.text[0] == '\0');
            lf_result_free(result);
            lf_solver_free(solver);
            lf_puzzle_free(puzzle);
            assert_int_equal(ration.bytes_held, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_solution_outlives_its_solver_and_replays),
        cmocka_unit_test(one_solver_answers_each_kind_of_question),
        cmocka_unit_test(an_error_says_which_text_it_is_in),
        cmocka_unit_test(json_is_escaped_and_always_valid_utf8),
        cmocka_unit_test(the_caret_allows_for_wide_characters_and_tabs),
        cmocka_unit_test(every_built_in_puzzle_parses_without_a_warning),
        cmocka_unit_test(running_out_of_memory_anywhere_is_a_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
