/* What each statement means. */
#include "base/spelling.h"
#include "base/utf8.h"
#include "model/goal.h"
#include "support/parsing.h"

#include <string.h>

#define SLIDE "rule slide: any . -> . any\n"

static const Puzzle *with_slides(void **state, const char *text) {
    return accept_text(*state, arena_format(*state, "%s\n" SLIDE, text));
}

static const char *start_of(void **state, const char *text) {
    return describe_start(*state, with_slides(state, text));
}

static const char *first_moves(void **state, const char *text) {
    const Puzzle *puzzle = accept_text(*state, text);
    return describe_moves(*state, puzzle, puzzle->start);
}

static bool starts_at_goal(void **state, const char *start, const char *goal) {
    const Puzzle *puzzle = with_slides(state, arena_format(*state, "%s\n%s", start, goal));
    return puzzle_is_goal(puzzle, puzzle->start);
}

static void text_may_come_from_any_editor(void **state) {
    const Puzzle *puzzle = accept_text(*state, "\xef\xbb\xbf# A comment\r\n"
                                               "RULE\tslide Right:\tAny . -> . ANY\r\n"
                                               "  # an indented comment\r\n"
                                               "\r\n"
                                               "Start  # the picture follows\r\n"
                                               "# and here it is\r\n"
                                               "\tA a\r\n"
                                               "\t. .  \r\n"
                                               "Metric PLAYS");
    assert_string_equal(describe_start(*state, puzzle), "a2=A b2=a a1=. b1=.");
    assert_int_equal(puzzle->value_count, 3);
    assert_int_equal(puzzle->metric, LF_METRIC_PLAYS);
    assert_int_equal(puzzle->goal_count, 0);
}

static void remarks_are_free_text(void **state) {
    const Puzzle *puzzle = with_slides(state, "start A .\n"
                                              "title  It's {n} * 3: fine!  # not this\n"
                                              "note One,\n  and two.\nnote Three.");
    assert_string_equal(puzzle->title, "It's {n} * 3: fine!");
    assert_null(puzzle->source);
    assert_string_equal(puzzle->note, "One, and two. Three.");
}

static void formulas_round_down(void **state) {
    static const char *const cases[][2] = {
        {"2+3*4", "14"},    {"(2+3) * 4", "20"}, {"10-3-2", "5"},   {"7/2", "3"},
        {"10 + -7/2", "6"}, {"10 + 7/-2", "6"},  {"-7%3", "2"},     {"10 + 7%-3", "8"},
        {"n*m + n", "15"},  {"100/10/5", "2"},   {"-(n - m)", "1"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        const char *text = arena_format(
            *state, "start A .\nlet n = 3\nlet m = {n+1}\nexpect length {%s}", cases[i][0]);
        assert_string_equal(with_slides(state, text)->assertions[0].text, cases[i][1]);
    }
}

static void settings_override_parameters_and_what_follows_from_them(void **state) {
    const Setting settings[] = {{"n", 9}, {"n", 2}};
    ParseInput input = {.text = "let n = 1\nlet m = n + 1\nboard grid {m}x{n}\n"
                                "start p{n}*{n} {m}..1 .\nmetric runs\n" SLIDE,
                        .settings = settings,
                        .setting_count = 2,
                        .metric = LF_METRIC_PLAYS};
    const Puzzle *puzzle = accept_input(*state, input).puzzle;
    assert_string_equal(describe_start(*state, puzzle), "a2=p2 b2=p2 c2=3 a1=2 b1=1 c1=.");
    assert_int_equal(puzzle->metric, LF_METRIC_PLAYS);
}

static void word_lists_fill_the_cells_in_order(void **state) {
    assert_string_equal(start_of(state, "start F*2 T*0 . 2..1"), "a1=F b1=F c1=. d1=2 e1=1");
    assert_string_equal(start_of(state, "start AB -/. C"), "a2=AB a1=. b1=C");
    assert_string_equal(start_of(state, "start A B . # . is the gap"), "a1=A b1=B c1=.");
    assert_string_equal(start_of(state, "board grid 1x2\nstart A . # 2"), "a2=A a1=.");
    assert_string_equal(start_of(state, "board line 2\nstart ♞ ."), "1=♞ 2=.");
    assert_string_equal(start_of(state, "board ring 3\nstart A - ."), "1=A 3=.");
    assert_string_equal(start_of(state, "board triangle 2\nstart A / B ."), "1=A 2=B 3=.");
    assert_string_equal(start_of(state, "start A . .\ncells hall 2..1\nboard graph"),
                        "hall=A 2=. 1=.");
    const Puzzle *wide = with_slides(state, "start A .*702");
    assert_string_equal(wide->cells[26].name, "aa1");
    assert_string_equal(wide->cells[702].name, "aaa1");
}

static void pictures_are_split_and_placed(void **state) {
    static const char *const cases[][2] = {
        {"start\n  AB\n  #.", "a2=A b2=B b1=."},
        {"start\n  AB  .\n   C  10", "a2=AB b2=. a1=C b1=10"},
        {"start\n  A   B\n  . .", "a2=A b2=B a1=. b1=."},
        {"start\n    o\n  o . o\n    o", "b3=o a2=o b2=. c2=o b1=o"},
        {"start\n   o\n  o.o", "b2=o a1=o b1=. c1=o"},
        {"start\n  o   o\n  o . o", "a2=o c2=o a1=o b1=. c1=o"},
        {"start\n  A\n  B .   C", "a2=A a1=B b1=. d1=C"},
        {"start\n  A B  C\n    .", "a2=A b2=B c2=C b1=."},
        {"start\n   A B\n  . . .", "b2=A d2=B a1=. c1=. e1=."},
        {"start\n  ♞é\n   .", "a2=♞ b2=é b1=."},
        {"start\n  e\xcc\x81.", "a1=é b1=."},
        {"start\n  ###\n  #A.", "b1=A c1=."},
        {"start\n  #abc\n  ....", "b2=a c2=b d2=c a1=. b1=. c1=. d1=."},
        {"start\n  # cat\n  . .\ngoal cat on a1", "b2=cat a1=. b1=."},
        {"start\n  # cat dog\n  . pig .", "b2=cat c2=dog a1=. b1=pig c1=."},
        {"start\n  # W1 W2\n  . . .", "b2=W1 c2=W2 a1=. b1=. c1=."},
        {"start\n  and\n  let", "a2=a b2=n c2=d a1=l b1=e c1=t"},
        {"start\n  rest line\n  note .", "a2=rest b2=line a1=note b1=."},
        {"let n = 12\nstart\n  {n - 1} .", "a1=11 b1=."},
        {"board triangle 2\nstart\n    10\n  11  .", "1=10 2=11 3=."},
        {"board line 3\nstart\n  A.B", "1=A 2=. 3=B"},
        {"board grid\n  .#\n  ..\nstart A B .", "a2=A a1=B b1=."},
        {"board grid\n  .#\n  ..\nstart A - / B .", "a2=A a1=B b1=."},
        {"board grid\n  ###\n  #..\nstart\n  A .", "b1=A c1=."},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++)
        assert_string_equal(start_of(state, cases[i][0]), cases[i][1]);
}

static void directions_mean_what_they_say(void **state) {
    static const char *const on_grid[][2] = {
        {"", "b2-c2 b2-a2 b2-b1 b2-b3"},    {"up", "b2-b3"},
        {"down-left right", "b2-a1 b2-c2"}, {"diagonal", "b2-c1 b2-a3 b2-a1 b2-c3"},
        {"knight", "b2-d1 b2-d3"},          {"leap(2, {1-1})", "b2-d2"},
    };
    for (size_t i = 0; i < LENGTH_OF(on_grid); i++) {
        const char *text = arena_format(
            *state, "board grid 4x3\nstart .*5 A .*6\nrule r %s: A . -> . A", on_grid[i][0]);
        assert_string_equal(first_moves(state, text), on_grid[i][1]);
    }
    assert_string_equal(
        first_moves(state, "board ring 4\nstart A . . .\nrule r anticlockwise: A . -> . A"), "1-4");
    assert_string_equal(first_moves(state, "board triangle 4\nstart .*4 A .*5\n" SLIDE),
                        "5-6 5-4 5-8 5-3 5-9 5-2");
    assert_string_equal(first_moves(state, "board graph\ncells a b c\nloop a c b\nstart A . .\n"
                                           "rule r backward: A . -> . A"),
                        "a-b");
}

static void the_mover_says_how_a_move_is_written(void **state) {
    static const char *const cases[][3] = {
        {"o o .", "o o . -> . . o", "1-3"}, {"o o .", "o o . -> . o o", "1-3"},
        {". o P", "o P -> P o", "2-3"},     {"P o .", "P o . -> . P o", "1-2"},
        {"P o .", "P o . -> P . o", "2-3"}, {"P o .", "P o . -> . . .", "1-3"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        const char *text = arena_format(*state, "board line 3\nstart %s\nrule r right:%s",
                                        cases[i][0], cases[i][1]);
        assert_string_equal(first_moves(state, text), cases[i][2]);
    }
}

static void groups_nest_and_any_takes_in_later_pieces(void **state) {
    assert_string_equal(first_moves(state, "board line 6\nstart A . B . C .\ngroup g = A\n"
                                           "group h k = g C\nrule r right: k . -> . k"),
                        "1-2 5-6");
    const Puzzle *puzzle = with_slides(state, "start . .\nrule put: . -> o\ngoal o o");
    assert_string_equal(describe_moves(*state, puzzle, (Value[]){1, EMPTY}), "b1-b1 a1-b1");
}

static void a_fixed_piece_may_be_jumped_but_not_moved_or_taken(void **state) {
    assert_string_equal(first_moves(state, "board line 4\nstart . A B .\ngroup x y = any\nfix B\n"
                                           "rule jump: x y . -> . y x\nrule take: x y . -> . . x"),
                        "2-4");
}

static void rest_is_a_number_or_most(void **state) {
    assert_int_equal(with_slides(state, "start A .")->rest, 0);
    assert_int_equal(with_slides(state, "start A .\nrest {1+1}")->rest, 2);
    assert_int_equal(with_slides(state, "start A .\nrest Most")->rest, REST_MOST);
}

static void a_block_moves_whole_and_is_followed_by_its_first_cell(void **state) {
    assert_string_equal(first_moves(state, "blocks\nstart\n  .A.\n  AAb\n  ...\n" SLIDE),
                        "b3-b2 c2-c1 c2-c3");
    assert_string_equal(first_moves(state, "blocks\nboard ring 4\nstart A . . A\n" SLIDE),
                        "4-1 4-3");
}

static void goal_conditions_hold_when_they_should(void **state) {
    static const char start[] = "start A B - / A . C\ngroup g = B C";
    static const char *const holding[] = {
        "goal A B - / A . C",
        "goal A B A . C",
        "goal\n  ?g?\n  A.g",
        "goal\n  ? g\n  A . g",
        "goal\n  ? any -\n  A . any",
        "goal . on b1",
        "goal g on any a1 c1",
        "goal A on all a1 a2",
        "goal count A=2",
        "goal count g >= 2",
        "goal count . <= 1",
        "goal distinct a2 b2 c1",
        "goal around a2 b2 c1: C A B",
        "goal chain: A A B",
        "goal chain down-right: B C",
        "goal A on c1\ngoal A on a1\nand C on c1",
    };
    static const char *const failing[] = {
        "goal A B A any C",
        "goal g on all a1 c1",
        "goal count A = 1",
        "goal count any >= 5",
        "goal distinct a1 a2",
        "goal distinct a1 b1",
        "goal around a2 b2 c1: C B A",
        "goal chain up-left: B C",
        "goal A on a1\nmetric moves\nand A on c1",
    };
    for (size_t i = 0; i < LENGTH_OF(holding); i++)
        if (!starts_at_goal(state, start, holding[i]))
            fail_msg("should hold: %s", holding[i]);
    for (size_t i = 0; i < LENGTH_OF(failing); i++)
        if (starts_at_goal(state, start, failing[i]))
            fail_msg("should not hold: %s", failing[i]);
}

static void a_piece_may_be_named_like_a_condition(void **state) {
    assert_true(starts_at_goal(state, "start off on .", "goal off on ."));
    assert_true(starts_at_goal(state, "start off on .", "goal on on b1"));
    assert_true(starts_at_goal(state, "start off on .", "goal count on = 1"));
    assert_true(starts_at_goal(state, "start counter*2 .", "goal counter*2 ."));
    assert_true(starts_at_goal(state, "start count .", "goal count ."));
    assert_true(starts_at_goal(state, "start count .", "goal count count = 1"));
}

static void assertions_keep_their_order_and_their_digits(void **state) {
    const Puzzle *puzzle =
        with_slides(state, "start A .\nexpect solutions 123,456,789,012,345,678,901,234\n"
                           "claim length 007\nexpect positions 0\nclaim impossible\n"
                           "solution (a1-b1, # there\n  b1-a1)");
    static const Assertion wanted[] = {
        {ASSERT_SOLUTIONS, false, "123456789012345678901234", {2, 1}, false},
        {ASSERT_LENGTH, true, "7", {3, 1}, false},
        {ASSERT_POSITIONS, false, "0", {4, 1}, false},
        {ASSERT_IMPOSSIBLE, true, "", {5, 1}, false},
        {ASSERT_SOLUTION, false, "(a1-b1, b1-a1)", {6, 1}, false},
    };
    assert_int_equal(puzzle->assertion_count, LENGTH_OF(wanted));
    for (size_t i = 0; i < LENGTH_OF(wanted); i++) {
        assert_int_equal(puzzle->assertions[i].kind, wanted[i].kind);
        assert_int_equal(puzzle->assertions[i].is_claim, wanted[i].is_claim);
        assert_string_equal(puzzle->assertions[i].text, wanted[i].text);
        assert_int_equal(puzzle->assertions[i].place.line, wanted[i].place.line);
    }
}

static void a_given_start_keeps_the_board_and_the_values(void **state) {
    ParseInput input = {.text = "start 1 - / 10 2 / . .\n" SLIDE, .start = ". 2 . 1 10"};
    const Puzzle *puzzle = accept_input(*state, input).puzzle;
    assert_string_equal(describe_start(*state, puzzle), "a3=. a2=2 b2=. a1=1 b1=10");
    assert_memory_equal(puzzle->start, ((Value[]){0, 2, 0, 1, 3}), 5 * sizeof(Value));
    input.text = "board line 5\n" SLIDE;
    assert_int_equal(accept_input(*state, input).puzzle->cell_count, 5);
}

static void a_given_start_may_leave_rules_unused(void **state) {
    ParseInput input = {.text = "start F . T\nrule f right: F . -> . F\nrule t left: T . -> . T\n"
                                "fix T\ngoal F on c1",
                        .start = "F . ."};
    Parsed parsed = accept_input(*state, input);
    assert_int_equal(parsed.warning_count, 0);
    assert_string_equal(describe_moves(*state, parsed.puzzle, NULL), "a1-b1 b1-c1");
}

static void large_boards_take_little_memory(void **state) {
    Arena *arena = *state;
    assert_int_equal(
        with_slides(state, "board line 10000\nstart 1..9999 .\ngoal . 1..9999")->action_count,
        2 * 9999);
    assert_true(arena->budget->used < (size_t)64 << 20);
}

static void the_nearest_word_is_near(void **state) {
    (void)state;
    static const char *const words[] = {"line", NULL, "Lime", "diagonal", "A", "start"};
    assert_string_equal(nearest_word("lime", words, LENGTH_OF(words)), "Lime");
    assert_string_equal(nearest_word("lien", words, LENGTH_OF(words)), "line");
    assert_string_equal(nearest_word("diag", words, LENGTH_OF(words)), "diagonal");
    assert_null(nearest_word("B", words, LENGTH_OF(words)));
    assert_null(nearest_word("finish", words, LENGTH_OF(words)));
}

static void text_is_measured_in_characters_and_columns(void **state) {
    (void)state;
    static const char text[] = "e\xcc\x81♞蛙🐸\xff";
    assert_int_equal(utf8_count(text, strlen(text)), 6);
    assert_int_equal(utf8_width(text, strlen(text)), 7);
    assert_int_equal(utf8_offset(text, strlen(text), 3), 6);
    uint32_t character = 0;
    assert_int_equal(utf8_decode("\xed\xa0\x80", 3, &character), 0);
    assert_int_equal(utf8_decode("\xe2\x99", 2, &character), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(text_may_come_from_any_editor),
        ARENA_TEST(remarks_are_free_text),
        ARENA_TEST(formulas_round_down),
        ARENA_TEST(settings_override_parameters_and_what_follows_from_them),
        ARENA_TEST(word_lists_fill_the_cells_in_order),
        ARENA_TEST(pictures_are_split_and_placed),
        ARENA_TEST(directions_mean_what_they_say),
        ARENA_TEST(the_mover_says_how_a_move_is_written),
        ARENA_TEST(groups_nest_and_any_takes_in_later_pieces),
        ARENA_TEST(a_fixed_piece_may_be_jumped_but_not_moved_or_taken),
        ARENA_TEST(rest_is_a_number_or_most),
        ARENA_TEST(a_block_moves_whole_and_is_followed_by_its_first_cell),
        ARENA_TEST(goal_conditions_hold_when_they_should),
        ARENA_TEST(a_piece_may_be_named_like_a_condition),
        ARENA_TEST(assertions_keep_their_order_and_their_digits),
        ARENA_TEST(a_given_start_keeps_the_board_and_the_values),
        ARENA_TEST(a_given_start_may_leave_rules_unused),
        ARENA_TEST(large_boards_take_little_memory),
        cmocka_unit_test(the_nearest_word_is_near),
        cmocka_unit_test(text_is_measured_in_characters_and_columns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
