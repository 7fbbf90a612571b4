/* Errors and warnings: where the caret stands, and what is said. */
#include "base/text.h"
#include "base/utf8.h"
#include "lang/limits.h"
#include "support/parsing.h"

#include <string.h>

#define SLIDE "rule slide: any . -> . any\n"
#define ROW "start A B .\n"
#define GRAPH "board graph\ncells hall stairs attic\nstart A . .\n" SLIDE

/* In the text, a ^ stands before the character that the caret should be under. */
typedef struct Case {
    const char *text, *words;
} Case;

/* Takes the ^ out, and says where it was: at line 0 if there was none. */
static const char *unmark(Arena *arena, const char *marked, Place *place) {
    const char *caret = strchr(marked, '^');
    *place = (Place){0};
    if (!caret)
        return marked;
    const char *line = marked;
    place->line = 1;
    for (const char *at = marked; at < caret; at++) {
        if (*at == '\n') {
            place->line++;
            line = at + 1;
        }
    }
    place->column = (uint32_t)utf8_count(line, (size_t)(caret - line)) + 1;
    return arena_format(arena, "%.*s%s", (int)(caret - marked), marked, caret + 1);
}

static bool says(const Diagnostic *diagnostic, Place place, Case wanted) {
    const char *message = diagnostic ? diagnostic->message : NULL;
    if (message && strstr(message, wanted.words) && diagnostic->place.line == place.line &&
        diagnostic->place.column == place.column && (place.line > 0) == !!diagnostic->line_text)
        return true;
    print_error("%s\nwanted %u:%u: %s\n   got %u:%u: %s\n\n", wanted.text, place.line, place.column,
                wanted.words, message ? diagnostic->place.line : 0,
                message ? diagnostic->place.column : 0, message ? message : "nothing");
    return false;
}

static void check_errors(void **state, const Case *cases, size_t count) {
    bool all_right = true;
    for (size_t i = 0; i < count; i++) {
        Place place;
        const char *text = unmark(*state, cases[i].text, &place);
        Parsed parsed = try_input(*state, (ParseInput){.text = text});
        all_right = says(&parsed.error, place, cases[i]) && !parsed.puzzle && all_right;
    }
    assert_true(all_right);
}

static void the_listed_slips_are_errors(void **state) {
    static const Case cases[] = {
        {"start F .\nrule s: ^f . -> . f", "'f' can never appear; did you mean 'F'?"},
        {ROW "rule s: ^C . -> . D\nrule t: D . -> . C", "the pieces are A B"},
        {ROW "group g = C D\nrule s: ^g . -> . g", "no member of the group 'g'"},
        {ROW "group black = A\nrule s: ^blak . -> . blak", "did you mean 'black'?"},
        {"start . .\nrule s: ^any . -> . any", "never a piece"},
        {ROW SLIDE "goal . ^b A", "'b' can never appear; did you mean 'B'?"},
        {ROW SLIDE "goal count ^C = 0", "'C' can never appear"},
        {ROW SLIDE "goal ^0 B A", "an empty cell is written '.'"},
        {ROW "rule ^knight: any . -> . any", "'rule move knight: ...'"},
        {ROW "rule ^Clockwise: any . -> . any", "is a direction"},
        {ROW "rule ^leap(1,2): any . -> . any", "is a direction"},
        {ROW "group ^A = B\n" SLIDE, "name of a piece"},
        {"group x ^B = any\n" ROW SLIDE, "name of a piece"},
        {ROW "  ^. . .\n" SLIDE, "both a word list and a picture"},
        {ROW "  ^# . #\n" SLIDE, "both a word list and a picture"},
        {ROW SLIDE "goal A on c1\n  ^and B on b1", "'and' is indented"},
        {"start\n  A B\n  . .\n" SLIDE "goal\n  ? ?\n  ? B\n  ^and A on a1", "'and' is indented"},
        {"start\n  AB..\n  ....\n  ^blocks\n" SLIDE, "'blocks' is indented"},
        {"start\n  A B .\n^# the middle\n  . . .\n" SLIDE, "a comment cannot stand"},
        {"start\n  A B .\n  ^# the middle\n  . . .\n" SLIDE, "a comment cannot stand"},
        {"start\n  ^# top\n  A B .\n  . . .\n" SLIDE, "a comment cannot stand"},
        {"start\n  A B . ^# top row\n  . . .\n" SLIDE, "a comment cannot stand"},
        {"start\n  A B . ^# top row\n  . . . # low row\n" SLIDE, "a comment cannot stand"},
        {"start\n  A # . ^# it's the top\n  . . .\n" SLIDE, "a comment cannot stand"},
        {"start\n  10 11 .\n  ^# the middle\n  . . .\n" SLIDE, "a comment cannot stand"},
        {"start\n  cat dog .\n  ^# the middle\n  . . .\n" SLIDE, "a comment cannot stand"},
        {"start\n  AAB\n  ^# gap\n  ...\n" SLIDE, "a comment cannot stand"},
        {"start\n  AAB\n  ^#bottom\n  ...\n" SLIDE, "a comment cannot stand"},
        {"start\n  AAB\n  ...\n  ^# Row 2\n" SLIDE, "a comment cannot stand"},
        {"start\n  A B .\n  ^# the middle\n  . . .\n" SLIDE "title In the middle", "a comment"},
        {"start W . W / . ^# . / B . B\n" SLIDE, "cuts the word list short"},
        {"board grid 3x3\nstart W . W . ^# . B . B\n" SLIDE, "cuts the word list short"},
        {"start A . ^# . B\n" SLIDE, "cuts the word list short"},
        {"start ^# A . / . . .\n" SLIDE, "cuts the word list short"},
        {"start cat dog / ^# pig\n" SLIDE, "cuts the word list short"},
        {"start A . / . B\ngoal A . / ^# B\n" SLIDE, "cuts the word list short"},
        {"board line 7\nstart ^F*3 T*3\n" SLIDE, "has 6 cells, but the board has 7"},
        {ROW SLIDE "goal ^A B . .", "has 4 cells, but the board has 3"},
        {"board line 3\nstart ^A - B .\n" SLIDE, "has 4 cells, but the board has 3"},
        {"start A B . / ^C .\n" SLIDE, "this row has 2 cells, but the first has 3"},
        {ROW SLIDE "goal A on ^a1 b1", "'on any'"},
        {"board line 3\n" ROW SLIDE "goal A on ^1..2", "'on all'"},
    };
    check_errors(state, cases, LENGTH_OF(cases));
}

static void misspelt_words_get_the_nearest_right_one(void **state) {
    static const Case cases[] = {
        {"^strat A .", "did you mean 'start'?"},
        {"^title: Frogs", "did you mean 'title'?"},
        {"board ^gird 3x3", "did you mean 'grid'?"},
        {"board ^3x3", "did you mean 'board grid 3x3'?"},
        {ROW "rule s ^rihgt: A . -> . A", "did you mean 'right'?"},
        {ROW "rule s ^knigt: A . -> . A", "did you mean 'knight'?"},
        {"board ring 3\n" ROW "rule s ^left: A . -> . A", "it has clockwise, anticlockwise"},
        {"board ring 3\n" ROW "rule s ^counterclockwise: A . -> . A", "mean 'anticlockwise'?"},
        {GRAPH "line hall ^stiars", "did you mean 'stairs'?"},
        {ROW SLIDE "goal A on ^C1", "did you mean 'c1'?"},
        {ROW SLIDE "goal A on ^3", "(a1 to c1)"},
        {ROW SLIDE "goal A on ^al a1 b1", "did you mean 'all'?"},
        {ROW SLIDE "goal A ^at c1", "did you mean 'on'?"},
        {ROW SLIDE "goal ^cuont A = 1", "did you mean 'count'?"},
        {ROW SLIDE "goal ^distnict a1 b1", "did you mean 'distinct'?"},
        {ROW SLIDE "metric ^play", "did you mean 'plays'?"},
        {ROW SLIDE "expect ^lenght 3", "did you mean 'length'?"},
        {ROW SLIDE "rest ^mots", "did you mean 'most'?"},
        {ROW SLIDE "fix ^a", "did you mean 'A'?"},
        {"let size = 2\nlet n = 1\nboard line {^szie}", "did you mean 'size'?"},
        {"let n = 2\nstart ^A*n .", "did you mean '{n}'?"},
    };
    check_errors(state, cases, LENGTH_OF(cases));
}

static void bad_text_is_refused(void **state) {
    static const Case cases[] = {
        {"", "the puzzle is empty"},
        {"# nothing\n\n", "the puzzle is empty"},
        {"title x^", "no start"},
        {"start A .^", "no rule"},
        {"  ^start A .\n" SLIDE, "indented"},
        {"start\n^A . .", "must be indented"},
        {SLIDE "  ^A . .", "takes no picture"},
        {"note one\n  ^rule s: A . -> . A", "'rule' is indented"},
        {ROW "^start B .", "already given on line 1"},
        {"title \xc3\xa9 \xc0\xaf", "line 1 holds invalid UTF-8"},
        {"title ^\x1b[1m", "control character"},
        {"start A^\xc2\x9b.", "control character (0x9B)"},
        {"start ^A,B .", "not commas"},
        {"start ^FF.TT", "put a space"},
        {"start ♞ ^K! .", "cannot be the name of a piece"},
        {"start A ^? .", "cannot stand in a start"},
        {"start^", "expected a position"},
        {"start A ^* 3", "without spaces"},
        {"start ^A..D", "whole number"},
        {"start\n  ^A*2 .", "belong in a word list"},
    };
    check_errors(state, cases, LENGTH_OF(cases));
    Parsed parsed = parse_puzzle(*state, &(ParseInput){.text = "start A\0B", .length = 9});
    assert_true(says(&parsed.error, (Place){0}, (Case){"", "line 1 holds a zero byte"}));
}

static void bad_formulas_are_refused(void **state) {
    static const Case cases[] = {
        {"let n ^3", "expected '='"},
        {"let ^3 = 3", "name of a parameter"},
        {"let n = 1\nlet ^n = 2", "already declared on line 1"},
        {"let n = 1 +^", "expected a number"},
        {"let n = 1^.5", "whole numbers"},
        {"let n = ^(1 + 2", "not closed"},
        {"let n = 1 ^/ 0", "division by zero"},
        {"let n = 1 ^% (2 - 2)", "division by zero"},
        {"let n = ^99999999999999999999", "too large"},
        {"let n = 9223372036854775807 ^+ 1", "too large"},
        {"let n = 4294967296 ^* 4294967296", "too large"},
        {"let n = (-9223372036854775807 - 1) ^/ -1", "too large"},
        {"board line {^n}\nlet n = 3", "before its 'let' on line 2"},
        {"board line ^{3", "not closed"},
        {"start ^A*{1-2} .", "at least 0, not -1"},
    };
    check_errors(state, cases, LENGTH_OF(cases));
}

static void bad_boards_and_positions_are_refused(void **state) {
    static const Case cases[] = {
        {"board grid ^5 x 4", "'board grid 5x4'"},
        {"board grid ^0x4", "at least 1"},
        {"board ring^", "expected the number of cells"},
        {"board line 3 ^4", "unexpected '4'"},
        {"board line 3\n  ^. . .", "only 'board grid' takes a picture"},
        {"board ^grid 3x3\n  ..\n  ..", "its picture is 2x2"},
        {"board grid\n  . ^A", "go in 'start'"},
        {"start ^- -", "no cells"},
        {"^cells a b", "needs 'board graph'"},
        {"^line 7", "'board line 7'"},
        {"board ^graph\nstart A .", "needs a list of cells"},
        {"board graph\ncells a b ^a", "listed twice"},
        {GRAPH "line ^hall", "at least two"},
        {GRAPH "line hall ^hall", "joined to itself"},
        {GRAPH "loop hall stairs attic ^hall", "closes by itself"},
        {GRAPH "^blocks", "cannot slide on a graph"},
        {"board ring 4\nblocks\nstart ^A . A .\n" SLIDE, "no front or back"},
        {"board grid 3x2\nstart A B / ^C D / E .", "3 columns and 2 rows"},
        {"board triangle 2\nstart\n  A ^B\n  .", "the triangle's"},
        {"start\n  10 11 12\n  ^13 .", "every row needs the same number"},
        {"start\n\to o o\n^  o .", "tabs"},
        {"start A - .\n" SLIDE "goal . ^. A", "no cell at b1"},
        {ROW SLIDE "goal A ^- B", "has a cell b1"},
        {"start A - .\n" SLIDE "goal A on ^b1", "gap in the board"},
    };
    check_errors(state, cases, LENGTH_OF(cases));
}

static void bad_rules_and_goals_are_refused(void **state) {
    static const Case cases[] = {
        {ROW "rule ^slide A . -> . A", "expected ':'"},
        {ROW "rule ^: A . -> . A", "needs a name"},
        {ROW "rule s: ^A . > . A", "expected '->'"},
        {ROW "rule s: A ^# . -> . # A", "cuts the rule short"},
        {ROW "rule s: A . -> . A ^-> A .", "only one '->'"},
        {ROW "rule s: A . ->^", "both sides"},
        {ROW "rule s: A B . -> ^. A", "left side has 3 cells and the right has 2"},
        {ROW "rule s: A ^- -> - A", "missing cell"},
        {ROW "rule s: any ^any . -> . any any", "'group x y = any'"},
        {ROW "rule s: any . -> any ^any", "twice on one side"},
        {ROW "rule s: . . -> . ^any", "not on the left"},
        {ROW "rule s: ? . -> . ^?", "in the same place"},
        {ROW "rule s ^leap(1): A . -> . A", "two distances"},
        {ROW "rule s ^leap(0,0): A . -> . A", "goes nowhere"},
        {ROW "blocks\nrule s: ^A B . -> . B A", "'X . -> . X'"},
        {ROW "rule s: ^g . -> . g\ngroup g = A", "before it is declared on line 3"},
        {ROW "group h = ^g\ngroup g = A", "before it is declared on line 3"},
        {ROW "group g = A\ngroup ^g = B", "already declared on line 2"},
        {ROW "group ^any = A", "already the group"},
        {ROW "group ^g A B", "expected a name, '='"},
        {ROW "group g = A ^.", "is neither"},
        {ROW SLIDE "fix^", "expected the pieces"},
        {ROW SLIDE "rest ^1 2", "use 'fix'"},
        {ROW SLIDE "^and A on a1", "did you mean 'goal'?"},
        {ROW SLIDE "goal A on a1 ^and B on b1", "new line with 'and'"},
        {ROW SLIDE "goal ^A B on all a1 b1", "one piece"},
        {ROW SLIDE "goal count A ^< 1", "is not a comparison"},
        {ROW SLIDE "goal count A ^== 1", "=, <= or >="},
        {ROW SLIDE "goal distinct a1 ^a1", "listed twice"},
        {ROW SLIDE "goal around a1 b1 c1: ^A B", "3 cells but 2 words"},
        {ROW SLIDE "goal ^around a1 b1 A B", "expected ':'"},
        {ROW SLIDE "goal ^chain right A B", "expected ':'"},
        {ROW SLIDE "expect length ^1,23", "whole number"},
        {ROW SLIDE "expect length^", "expected a number"},
        {ROW SLIDE "claim impossible ^1", "unexpected '1'"},
        {ROW SLIDE "solution^", "expected moves"},
        {"start 1 2 ^0\n" SLIDE, "did you mean '.'?"},
    };
    check_errors(state, cases, LENGTH_OF(cases));
}

static const char *repeated(void **state, const char *head, const char *part, unsigned times) {
    Text text = {.arena = *state};
    text_add(&text, head);
    while (times-- > 0)
        text_add(&text, part);
    return text_string(&text);
}

static void each_limit_is_a_clear_refusal(void **state) {
    const Case cases[] = {
        {"board grid ^1000x1000", "the limit is 65536"},
        {"board line ^99999999999999999999999", "too large"},
        {"start ^o*1000000000", "too large"},
        {"start ^1..2000000000", "too many words"},
        {"start ^1..20000", "too many names"},
        {"blocks\nstart ^A*20000 .\n" SLIDE, "the blocks are too large"},
        {ROW "rule s: ^A*300 -> .*300", "the rule is too long"},
        {ROW SLIDE "goal chain: ^A*2000", "the chain is too long"},
        {"board grid 256x256\nstart o*65535 .\nrule ^s: o*200 . -> . o*200", "too large"},
        {repeated(state, "start ^", "x", MAX_NAME_BYTES + 1), "the name is too long"},
        {repeated(state, repeated(state, ROW "rule s ^", "up ", MAX_DIRECTION_WORDS), "up:", 1),
         "too many directions"},
        {repeated(state, repeated(state, "let n = ", "(", MAX_NESTING), "^(", 1), "nested"},
        {repeated(state, repeated(state, ROW, SLIDE, MAX_RULES), "^" SLIDE, 1), "too many rules"},
        {repeated(state, "", "# sixteen bytes\n", MAX_TEXT_BYTES / 16 + 1), "the text is too long"},
    };
    check_errors(state, cases, LENGTH_OF(cases));
}

static void doubtful_rules_get_a_warning(void **state) {
    static const Case cases[] = {
        {"start F .\nrule s: F . -> . ^f",
         "only on the right side of this rule; did you mean 'F'?"},
        {"start . T\nrule s left: . ^T -> T .", "'T' travels against the rule's direction"},
        {ROW "rule ^s: A . -> A .", "changes nothing"},
        {ROW "rule ^s up: A . -> . A", "fits nowhere"},
        {"start A B\nrule ^s: A . -> . A", "needs an empty cell"},
        {ROW SLIDE "group g = A ^b", "did you mean 'B'?"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        Place place;
        const char *text = unmark(*state, cases[i].text, &place);
        Parsed parsed = accept_input(*state, (ParseInput){.text = text});
        assert_true(says(parsed.warnings, place, cases[i]));
        assert_int_equal(parsed.warning_count, 1);
    }
}

static void sound_rules_get_none(void **state) {
    static const char *const texts[] = {
        "start . .\nrule place: . . -> . o\ngoal count o = 1",
        "start A .\nrule crown: A . -> . K\nrule move: K . -> . K",
        "start . T\nrule s: . T -> T .",
        "start . T\nrule s horizontal: . T -> T .",
    };
    for (size_t i = 0; i < LENGTH_OF(texts); i++)
        assert_int_equal(accept_input(*state, (ParseInput){.text = texts[i]}).warning_count, 0);
}

static void a_bad_start_option_is_pointed_at(void **state) {
    static const Case cases[] = {
        {"1 2 3 ^0", "did you mean '.'"},
        {"^_ 1 2 3", "did you mean '.'"},
        {"^1 2 .", "has 3 cells, but the board has 4"},
        {"^123.", "put a space"},
        {"1 2 3 ^-", "has a cell b1"},
        {"^", "expected a position"},
    };
    ParseInput input = {.text = "start 1 2 / 3 .\ngoal . 3 / 2 1\n" SLIDE};
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        Place place;
        input.start = unmark(*state, cases[i].text, &place);
        Parsed parsed = try_input(*state, input);
        assert_true(says(&parsed.error, place, cases[i]));
        assert_true(parsed.error.in_start_option);
        assert_string_equal(parsed.error.line_text, input.start);
    }
    input.start = "1 2 2 .";
    Parsed parsed = try_input(*state, input);
    assert_true(says(&parsed.error, (Place){2, 8}, (Case){input.start, "'3' can never appear"}));
    assert_false(parsed.error.in_start_option);
}

static void only_a_declared_parameter_can_be_set(void **state) {
    ParseInput input = {.text = "let size = 1\nlet m = 1\n" ROW SLIDE,
                        .settings = &(Setting){"Size", 2},
                        .setting_count = 1};
    Parsed parsed = try_input(*state, input);
    assert_true(says(&parsed.error, (Place){0}, (Case){input.text, "did you mean 'size'?"}));
    input.text = ROW SLIDE;
    parsed = try_input(*state, input);
    assert_true(says(&parsed.error, (Place){0}, (Case){input.text, "has no parameters"}));
}

static void the_caret_covers_the_word_in_characters(void **state) {
    Parsed parsed = try_input(*state, (ParseInput){.text = "start é ée .\r\n" SLIDE "goal é éé ."});
    assert_int_equal(parsed.error.place.line, 3);
    assert_int_equal(parsed.error.place.column, 8);
    assert_int_equal(parsed.error.width, 2);
    assert_string_equal(parsed.error.line_text, "goal é éé .");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(the_listed_slips_are_errors),
        ARENA_TEST(misspelt_words_get_the_nearest_right_one),
        ARENA_TEST(bad_text_is_refused),
        ARENA_TEST(bad_formulas_are_refused),
        ARENA_TEST(bad_boards_and_positions_are_refused),
        ARENA_TEST(bad_rules_and_goals_are_refused),
        ARENA_TEST(each_limit_is_a_clear_refusal),
        ARENA_TEST(doubtful_rules_get_a_warning),
        ARENA_TEST(sound_rules_get_none),
        ARENA_TEST(a_bad_start_option_is_pointed_at),
        ARENA_TEST(only_a_declared_parameter_can_be_set),
        ARENA_TEST(the_caret_covers_the_word_in_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
