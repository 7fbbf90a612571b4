/* Arrangements and placements, against trying every position on the plain referee. */
#include "base/text.h"
#include "study/setup.h"
#include "support/parsing.h"

#include <stdlib.h>
#include <string.h>

#define PICK(seed, array) (array)[random_below((seed), LENGTH_OF(array))]

enum { MOST_CELLS = 8 };

typedef struct Trial {
    Budget *budget;
    const Puzzle *puzzle;
    Value position[MOST_CELLS];
    uint32_t left[MOST_CELLS + 1];
    uint64_t count, digest;
} Trial;

static bool tally(void *context, const Value *position) {
    Trial *trial = context;
    trial->count++;
    trial->digest += hash_bytes(position, trial->puzzle->cell_count * sizeof *position);
    return true;
}

/* Every order of the pieces; or every way to share cells among copies numbered as they come. */
static void try_all(Trial *trial, Cell cell, Value highest) {
    const Puzzle *puzzle = trial->puzzle;
    if (cell == puzzle->cell_count) {
        Arena scratch = {.budget = trial->budget};
        if (!setup_judge(&scratch, puzzle, trial->position))
            tally(trial, trial->position);
        arena_free(&scratch);
        return;
    }
    for (Value value = 0; value < puzzle->value_count; value++) {
        if (puzzle->setup->shape_count > 0 ? value > highest + 1 : trial->left[value] == 0)
            continue;
        trial->left[value]--;
        trial->position[cell] = value;
        try_all(trial, cell + 1, (Value)MAX(highest, value));
        trial->left[value]++;
    }
}

static uint64_t count_of(Arena *arena, const Puzzle *puzzle) {
    Answer answer = ask_of_setup(arena->budget, arena, puzzle, QUESTION_COUNT);
    assert_true(answer.status == LF_SOLVED || answer.status == LF_IMPOSSIBLE);
    return strtoull(big_decimal(arena, &answer.solutions), NULL, 10);
}

/* Returns whether there is a solution. */
static bool compare(Arena *arena, const char *text) {
    Parsed parsed = accept_input(arena, (ParseInput){.text = text});
    const Puzzle *puzzle = parsed.puzzle;
    Trial plain = {.budget = arena->budget, .puzzle = puzzle};
    Trial listed = plain;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        plain.left[puzzle->start[cell]]++;
    try_all(&plain, 0, 0);
    list_setups(arena->budget, puzzle, (SetupListener){tally, &listed});
    if (count_of(arena, puzzle) != plain.count || listed.count != plain.count ||
        listed.digest != plain.digest)
        fail_msg("the engines differ from the referee on\n%s", text);
    assert_int_equal(ask_of_setup(arena->budget, arena, puzzle, QUESTION_SOLVE).status,
                     plain.count > 0 ? LF_SOLVED : LF_IMPOSSIBLE);
    const char *shown = show_puzzle(arena, &parsed);
    Parsed again = accept_input(arena, (ParseInput){.text = shown});
    assert_string_equal(show_puzzle(arena, &again), shown);
    assert_int_equal(count_of(arena, again.puzzle), plain.count);
    return plain.count > 0;
}

static const char *const subjects[] = {"A", "B", "C", "g", "g", ".", "any", "?"};
static const char *const ways[] = {"", "right", "down", "diagonal", "knight", "left up-right"};

static void add_condition(Text *text, uint64_t *seed) {
    static const char *const cells[] = {"a1 b1", "b2 a1 c2", "c1 a2 b2", "b1 c2"};
    const char *a = PICK(seed, subjects);
    const char *b = PICK(seed, subjects);
    const char *c = PICK(seed, subjects);
    uint32_t form = random_below(seed, 7);
    if (form == 0)
        text_format(text, "%s on any %s a1\n", a, PICK(seed, cells));
    else if (form == 1)
        text_format(text, "%s on all %s\n", a, PICK(seed, cells));
    else if (form == 2)
        text_format(text, "count %s <= 2\n", a);
    else if (form == 3)
        text_format(text, "distinct %s\n", PICK(seed, cells));
    else if (form == 4)
        text_format(text, "around c1 a2 b1: %s %s %s\n", a, b, c);
    else if (form == 5)
        text_format(text, "chain %s: %s %s %s\n", PICK(seed, ways), a, b, c);
    else
        text_format(text, "? %s ? / %s ? ?\n", a, b);
}

static void test_random_arrangements(void **state) {
    static const char *const pieces[] = {"A B C", "A*2 B C", "A B*2 C D", "A*2 B*2 C*2",
                                         "A B C D E*2"};
    uint32_t solved = 0;
    for (uint64_t round = 0, seed = 1; round < 600; round++) {
        Text text = {.arena = *state};
        text_format(&text, "board grid 3x2\narrange %s\ngroup g = A B\n", PICK(&seed, pieces));
        for (uint32_t i = random_below(&seed, 5); i > 0; i--) {
            text_add(&text,
                     strstr(text.bytes, "goal") && random_below(&seed, 2) ? "and " : "goal ");
            add_condition(&text, &seed);
        }
        for (uint32_t i = random_below(&seed, 3); i > 0; i--) {
            text_add(&text, random_below(&seed, 2) ? "apart along " : "apart ");
            text_format(&text, "%s:", PICK(&seed, ways));
            for (uint32_t terms = 1 + random_below(&seed, 2); terms > 0; terms--)
                text_format(&text, " %s", subjects[random_below(&seed, 6)]);
            text_add(&text, "\n");
        }
        solved += compare(*state, text_string(&text));
        arena_free(*state);
    }
    assert_in_range(solved, 200, 580);
}

static void test_random_placements(void **state) {
    static const char *const boards[] = {" 3x2", " 2x3", " 5x1", "\n  .#.\n  ...\n  .#.",
                                         "\n  #...\n  ...#"};
    static const char *const copies[] = {"", "", "2", "any"};
    static const char *const shapes[][3] = {
        {"square\n", "square 1\n", "square 2..3\n"},
        {"oblong\n", "rectangle 1x2..3 turned\n", "rectangle 2..3x1\n"},
        {"\n  X.\n  XX\n", "turned\n  .X\n  X.\n", "turned flipped\n  XXX\n  ..X\n"}};
    uint32_t solved = 0;
    for (uint64_t round = 0, seed = 2; round < 200; round++) {
        Text text = {.arena = *state};
        text_format(&text, "board grid%s\n", PICK(&seed, boards));
        uint32_t chosen = 1 + random_below(&seed, 7);
        for (uint32_t i = 0; i < LENGTH_OF(shapes); i++) {
            const char *number = PICK(&seed, copies);
            if (chosen >> i & 1)
                text_format(&text, "place %s %s", number, PICK(&seed, shapes[i]));
        }
        text_add(&text, random_below(&seed, 3) ? "" : "cover\n");
        solved += compare(*state, text_string(&text));
        arena_free(*state);
    }
    assert_in_range(solved, 40, 190);
}

static void test_known_counts(void **state) {
    static const char *const cases[][2] = {
        {"board grid 5x5\narrange 0..24", "15511210043330985984000000"},
        {"board line 100\narrange o*50", "100891344545564193334812497256"},
        {"board grid 8x8\narrange K*16\napart orthogonal diagonal: K", "281571"},
        {"board grid 4x4\narrange N*8\napart knight: N", "6"},
        {"board grid 8x8\narrange R*8\napart along: R", "40320"},
        {"board ring 10\narrange o*3\napart o", "50"},
        {"board grid 4x3\narrange 1..12\ngoal chain knight: 1..12", "16"},
        {"board grid 100x2\nplace any rectangle 1x2 turned\ncover", "573147844013817084101"},
        {"board grid 200x200\nplace rectangle", "404010000"},
        {"board grid 8x8\nplace turned flipped\n  XXX\n  X..", "336"},
        {"board grid 8x8\nplace flipped\n  XXX\n  X..", "84"},
    };
    Arena *arena = *state;
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        Answer answer =
            ask_of_setup(arena->budget, arena, accept_text(arena, cases[i][0]), QUESTION_COUNT);
        assert_string_equal(big_decimal(arena, &answer.solutions), cases[i][1]);
    }
}

static void test_errors(void **state) {
    static const char *const cases[][2] = {
        {"arrange A", "needs a board of a known size"},
        {"board line 2\narrange A*3", "only 2 cells"},
        {"board line 2\narrange ?", "lists pieces"},
        {"board line 2\narrange Q\napart q", "did you mean 'Q'"},
        {"board line 2\narrange Q\napart right Q", "expected directions"},
        {"board line 2\narrange Q\ngoal q .", "does not fit the pieces"},
        {"board line 2\narrange Q\nstart Q .", "does not go with 'arrange'"},
        {"board line 2\narrange Q\nexpect length 1", "without moves"},
        {"board plane\narrange Q", "not supported on a plane"},
        {"start A .\nrule s: A . -> . A\napart A", "needs pieces to arrange"},
        {"board ring 3\nplace square", "on a grid"},
        {"board grid 2x2\nplace sqare", "did you mean 'square'"},
        {"board grid 2x2\nplace rectangle 2", "columns by rows"},
        {"board grid 2x2\nplace square\nplace rectangle 1x1", "places this shape too"},
        {"board grid 2x2\nplace\n  AB", "one name"},
        {"board grid 2x2\nplace\n  ..", "no cells"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        Parsed parsed = try_input(*state, (ParseInput){.text = cases[i][0]});
        if (parsed.puzzle || !strstr(parsed.error.message, cases[i][1]))
            fail_msg("%s\ngives: %s", cases[i][0], parsed.puzzle ? "" : parsed.error.message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(test_random_arrangements),
                                       ARENA_TEST(test_random_placements),
                                       ARENA_TEST(test_known_counts), ARENA_TEST(test_errors)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
