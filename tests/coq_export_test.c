/* What the Coq export declines, and how it treats the user's words. coq_test.sh runs Coq itself. */
#include "proof/coq.h"
#include "proof/coq_puzzle.h"
#include "support/parsing.h"

#include <string.h>

static const char line_of_pegs[] = "board line 4\nstart o o . .\ngoal . . . o\n"
                                   "rule jump: o o . -> . . o\n";
static const uint64_t anything[] = {3, 3, 3, 3};

static void assert_declined(const char *file, const char *const *why_not, const char *words) {
    assert_null(file);
    assert_non_null(strstr(*why_not, words));
}

static void other_arguments_are_declined(void **state) {
    const Puzzle *puzzle = accept_text(*state, line_of_pegs);
    Argument argument = {.kind = ARGUMENT_PARITY};
    Refutation refutation = {.domains = anything, .argument_count = 1, .arguments = &argument};
    const char *why = NULL;
    assert_declined(coq_of_refutation(*state, puzzle, &refutation, &why), &why, "parity");
    argument.kind = ARGUMENT_ORDER;
    assert_declined(coq_of_refutation(*state, puzzle, &refutation, &why), &why, "order");
}

static void what_coq_could_not_read_is_declined(void **state) {
    const Puzzle *small = accept_text(*state, line_of_pegs);
    const Puzzle *large = accept_text(
        *state, "board grid 60x60\nstart o .*3599\ngoal .*3599 o\nrule step: o . -> . o\n");
    const char *why = NULL;
    Answer none = {0};
    Answer endless = {.has_moves = true, .move_count = 1000000};
    assert_declined(coq_of_solution(*state, small, &none, &why), &why, "no solution");
    assert_declined(coq_of_solution(*state, small, &endless, &why), &why, "too long");
    assert_declined(coq_of_solution(*state, large, &endless, &why), &why, "too large");
    assert_declined(coq_of_refutation(*state, large, &(Refutation){0}, &why), &why, "too large");
}

static void words_stay_within_their_comment(void **state) {
    Text text = {.arena = *state};
    coq_add_comment(&text, "a *) \"b\n(*) (");
    coq_add_words(&text, "*");
    coq_add_words(&text, ")");
    assert_string_equal(text_string(&text), " (* a * ) 'b ( * ) (  *)* )");
}

static void a_file_is_whole_or_absent(void **state) {
    const Puzzle *puzzle = accept_text(*state, line_of_pegs);
    bool refused = false;
    const char *file = NULL;
    for (size_t memory = 1024; !file; memory *= 2) {
        Budget budget;
        budget_init(&budget, NULL, &(lf_options){.memory = memory});
        Arena arena = {.budget = &budget};
        const char *why = NULL;
        file = coq_of_refutation(&arena, puzzle, &(Refutation){.domains = anything}, &why);
        refused |= !file;
        assert_true(arena.failed == !file);
        assert_non_null(file ? strstr(file, "Print Assumptions") : strstr(why, "Memory"));
        arena_free(&arena);
    }
    assert_true(refused);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(other_arguments_are_declined),
        ARENA_TEST(what_coq_could_not_read_is_declined),
        ARENA_TEST(words_stay_within_their_comment),
        ARENA_TEST(a_file_is_whole_or_absent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
