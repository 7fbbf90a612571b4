/* lf_play against replay and the solver, and advice against trying every way to play. */
#include "base/text.h"
#include "leapfrog.h"
#include "support/parsing.h"
#include "support/random_puzzle.h"
#include "support/random_tour.h"

#include <stdio.h>
#include <string.h>

enum { SEEDS = 60, WALK_STEPS = 6, MOST_TRIED = 12, LIST_BYTES = 2048 };

typedef struct {
    char text[LIST_BYTES];
} List;

static List list_with(const List *list, const char *move) {
    List longer;
    assert_in_range(snprintf(longer.text, LIST_BYTES, "%s %s", list->text, move), 1,
                    LIST_BYTES - 1);
    return longer;
}

static lf_puzzle *parse(const char *text, const char *start) {
    return lf_puzzle_parse(NULL,
                           &(lf_source){.text = text, .length = strlen(text), .start = start});
}

static size_t count_choices(const lf_result *game) {
    size_t count = 0;
    while (lf_result_choice(game, count))
        count++;
    return count;
}

static void check_choice(const lf_puzzle *puzzle, const List *list, const lf_summary *before,
                         const lf_move *move) {
    List longer = list_with(list, move->text);
    lf_result *next = lf_play(puzzle, longer.text);
    const lf_summary *after = lf_result_summary(next);
    assert_int_equal(after->status, LF_SOLVED);
    assert_int_equal(after->move_count, before->move_count + 1);
    assert_string_equal(lf_result_move(next, before->move_count)->to, move->to);
    /* The length of a closed route takes in the move that would close it. */
    if (strcmp(lf_puzzle_about(puzzle)->genre, "route") != 0)
        assert_int_equal(after->length, before->length + move->counts);
    lf_result_free(next);
}

static void walk(const lf_puzzle *puzzle, size_t seed) {
    List list = {""};
    for (size_t step = 0, count = 1; step < WALK_STEPS && count > 0; step++) {
        lf_result *game = lf_play(puzzle, list.text);
        assert_int_equal(lf_result_summary(game)->status, LF_SOLVED);
        count = count_choices(game);
        for (size_t i = 0; i < MIN(count, MOST_TRIED); i++)
            check_choice(puzzle, &list, lf_result_summary(game), &lf_result_choice(game, i)->move);
        if (count > 0)
            list = list_with(&list, lf_result_choice(game, (seed + 7 * step) % count)->move.text);
        lf_result_free(game);
    }
}

static void every_choice_can_be_played(void **state) {
    (void)state;
    static const char *const names[] = {"klotski",        "lights-out",      "wolf-goat-cabbage",
                                        "crusader-mate",  "twenty-soldiers", "inglenook",
                                        "queens-journey", "kangaroos",       "cubic-tour"};
    for (size_t i = 0; i < LENGTH_OF(names); i++) {
        lf_puzzle *puzzle = parse(lf_library_text(names[i]), NULL);
        walk(puzzle, i);
        lf_puzzle_free(puzzle);
    }
    for (size_t seed = 0; seed < SEEDS; seed++) {
        char text[RANDOM_PUZZLE_BYTES];
        random_puzzle_text(seed, text, sizeof text);
        lf_puzzle *puzzle = parse(text, NULL);
        walk(puzzle, seed);
        lf_puzzle_free(puzzle);
    }
}

static void take_offered(const lf_puzzle *puzzle, List *list, const char *cell, bool begins) {
    lf_result *game = lf_play(puzzle, list->text);
    const char *text = NULL;
    for (size_t i = 0; lf_result_choice(game, i); i++) {
        const lf_move *move = &lf_result_choice(game, i)->move;
        if (strcmp(move->to, cell) == 0 && !move->from == begins)
            text = move->text;
    }
    assert_non_null(text);
    *list = list_with(list, text);
    lf_result_free(game);
}

static void follow_routes(const lf_puzzle *puzzle, const lf_result *solved) {
    List list = {""};
    for (size_t r = 0; lf_result_route(solved, r); r++)
        for (size_t i = 0; i < lf_result_route(solved, r)->cell_count; i++)
            take_offered(puzzle, &list, lf_result_route(solved, r)->cells[i], i == 0);
    lf_result *game = lf_play(puzzle, list.text);
    assert_true(lf_result_summary(game)->complete);
    lf_result_free(game);
}

static void a_tour_can_be_played_cell_by_cell(void **state) {
    (void)state;
    lf_solver *solver = lf_solver_new(NULL, NULL);
    Budget budget;
    budget_init(&budget, NULL, NULL);
    Arena arena = {.budget = &budget};
    size_t followed = 0;
    for (size_t seed = 0; seed < (size_t)3 * SEEDS; seed++) {
        lf_puzzle *puzzle = parse(random_tour_text(&arena, seed), NULL);
        lf_result *solved = lf_solve(solver, puzzle);
        if (lf_result_summary(solved)->status == LF_SOLVED) {
            follow_routes(puzzle, solved);
            walk(puzzle, seed);
            followed++;
        }
        lf_result_free(solved);
        lf_puzzle_free(puzzle);
    }
    assert_true(followed >= 10);
    arena_free(&arena);
    lf_solver_free(solver);
}

/* Whether some way to go on matches the best route. Advice is checked on the way. */
static bool can_match(lf_solver *solver, const lf_puzzle *puzzle, /* NOLINT(misc-no-recursion) */
                      const lf_summary *best, const List *list) {
    lf_result *game = lf_play(puzzle, list->text);
    const lf_summary *now = lf_result_summary(game);
    bool matches = now->complete && (best->distance ? strcmp(now->distance, best->distance) == 0
                                                    : now->length == best->length);
    for (size_t i = 0; lf_result_choice(game, i); i++) {
        List longer = list_with(list, lf_result_choice(game, i)->move.text);
        matches |= can_match(solver, puzzle, best, &longer);
    }
    if (now->move_count <= 2) {
        lf_result *advice = lf_advise(solver, puzzle, list->text);
        assert_int_equal(lf_result_summary(advice)->status, matches ? LF_SOLVED : LF_IMPOSSIBLE);
        assert_int_equal(count_choices(advice), count_choices(game));
        lf_result_free(advice);
    }
    lf_result_free(game);
    return matches;
}

static void advice_on_routes_agrees_with_trying_them_all(void **state) {
    (void)state;
    static const char *const texts[] = {
        "board grid 4x4\nroute open knight\nuncrossed\nlongest moves\n",
        "board grid 3x3\nroute closed orthogonal\nlongest moves\n",
        "board grid 3x3\nroute open orthogonal\nvisit a2 last\nlongest moves\n",
        "board grid 3x3\nroute open orthogonal diagonal\nstraight 3\nlongest distance\n"};
    lf_solver *solver = lf_solver_new(NULL, NULL);
    for (size_t i = 0; i < LENGTH_OF(texts); i++) {
        lf_puzzle *puzzle = parse(texts[i], NULL);
        lf_result *best = lf_solve(solver, puzzle);
        assert_true(can_match(solver, puzzle, lf_result_summary(best), &(List){""}));
        lf_result_free(best);
        lf_puzzle_free(puzzle);
    }
    lf_solver_free(solver);
}

static void follow_hints(lf_solver *solver, const char *text) {
    lf_puzzle *puzzle = parse(text, NULL);
    lf_result *best = lf_solve(solver, puzzle);
    assert_true(lf_result_summary(best)->optimal);
    uint64_t left = lf_result_summary(best)->length;
    List list = {""};
    for (bool is_won = false; !is_won;) {
        lf_result *advice = lf_advise(solver, puzzle, list.text);
        assert_int_equal(lf_result_summary(advice)->status, LF_SOLVED);
        assert_int_equal(lf_result_summary(advice)->length, left);
        is_won = lf_result_summary(advice)->goal;
        if (!is_won) {
            const lf_choice *first = lf_result_choice(advice, 0);
            assert_int_equal(first->effect, LF_EFFECT_KEEPS);
            left -= first->move.counts;
            list = list_with(&list, first->move.text);
        }
        lf_result_free(advice);
    }
    lf_result_free(best);
    lf_puzzle_free(puzzle);
}

static void hints_win_under_richer_rules(void **state) {
    (void)state;
    lf_solver *solver = lf_solver_new(NULL, NULL);
    follow_hints(solver, lf_library_text("wolf-goat-cabbage"));
    follow_hints(solver, "start W . . / . . . / . . B\ngoal B . . / . . . / . . W\n"
                         "turns white black\nrule w by white: W . -> . W\n"
                         "rule b by black: B . -> . B\n");
    follow_hints(solver, "start A B C / D E .\ngoal A on c1\nrule s: any . -> . any\nrest most\n");
    follow_hints(solver, "board graph\ncells h1 h2 a1 a2 b1 b2\nline h1 h2 a1 a2\n"
                         "line h1 h2 b1 b2\nengine E heading east\nstart E . x y . .\n"
                         "goal x on b2\nand y on b1\nmetric reversals\n");
    lf_solver_free(solver);
}

static void add_bytes(void *context, const char *bytes, size_t length) {
    text_add_bytes(context, bytes, length);
}

static void check_army(const char *men, const char *moves, const char *weight, const char *exact) {
    Budget budget;
    budget_init(&budget, NULL, NULL);
    Arena arena = {.budget = &budget};
    Text json = {.arena = &arena};
    lf_puzzle *puzzle = parse(lf_library_text("conways-soldiers"), men);
    lf_result *game = lf_play(puzzle, moves);
    assert_string_equal(lf_result_summary(game)->weight, weight);
    assert_string_equal(lf_result_summary(game)->exact_weight, exact);
    lf_output output = {.write = add_bytes, .context = &json, .format = LF_FORMAT_JSON};
    assert_true(lf_write_result(&output, game));
    assert_non_null(strstr(text_string(&json), "\"top_left\": \"(-6,6)\""));
    assert_non_null(strstr(text_string(&json), "\"(6,-6)\"], \"weight\""));
    lf_result_free(game);
    lf_puzzle_free(puzzle);
    arena_free(&arena);
}

static void an_army_is_weighed_in_a_window_that_keeps_still(void **state) {
    (void)state;
    check_army("", NULL, "0.0000", "0");
    check_army("(0,0)", NULL, "0.0901", "-3 + 5w");
    check_army("(0,-1) (0,0)", NULL, "0.1458", "2 - 3w");
    check_army("(0,-1) (0,0)", "(0,-1)-(0,1)", "0.1458", "2 - 3w");
    check_army("(0,-1) (0,0)", "(0,0)-(0,-2)", "0.0344", "-8 + 13w");
    check_army("(-5,-5)", NULL, "0.0081", "34 - 55w");
    static const char *const faults[] = {"(0,1)", "(0,0) (0,0)", "(0,0) o", "(0,0) (64,0)"};
    for (size_t i = 0; i < LENGTH_OF(faults); i++) {
        lf_puzzle *puzzle = parse(lf_library_text("conways-soldiers"), faults[i]);
        assert_int_equal(lf_puzzle_error(puzzle)->origin, LF_ORIGIN_START);
        lf_puzzle_free(puzzle);
    }
}

static void a_puzzle_tells_of_itself(void **state) {
    (void)state;
    lf_puzzle *puzzle = parse("let n = 2\nlet m = n + 1\nstart A .*{m}\ngoal A on any c1 d1\n"
                              "rule s: A . -> . A\n",
                              NULL);
    const lf_about *about = lf_puzzle_about(puzzle);
    assert_non_null(about);
    assert_string_equal(about->task, "Finish with A on c1 or d1.");
    assert_int_equal(about->parameter_count, 1);
    assert_int_equal(about->parameters[0].value, 2);
    lf_puzzle_free(puzzle);
    puzzle = parse("start", NULL);
    assert_null(lf_puzzle_about(puzzle));
    lf_puzzle_free(puzzle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_choice_can_be_played),
        cmocka_unit_test(a_tour_can_be_played_cell_by_cell),
        cmocka_unit_test(advice_on_routes_agrees_with_trying_them_all),
        cmocka_unit_test(hints_win_under_richer_rules),
        cmocka_unit_test(an_army_is_weighed_in_a_window_that_keeps_still),
        cmocka_unit_test(a_puzzle_tells_of_itself)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
