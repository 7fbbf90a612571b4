/* What Bogomolny's page says of Toads and Frogs, held against the lists of every solution. */
#include "leapfrog.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { MOST = 6, MOST_SOLUTIONS = 21, MOST_MOVES = 48, CELLS = 2 * MOST + 1 };

typedef char Line[MOST_MOVES + 2];

typedef struct {
    size_t n, m, count;
    Line holes[MOST_SOLUTIONS], initials[MOST_SOLUTIONS];
} Family;

static void keep_line(void *context, const char *bytes, size_t length) {
    assert_in_range(length, 1, MOST_MOVES + 1);
    memcpy(context, bytes, length - 1);
}

static bool keep_solution(void *context, const lf_result *solution) {
    Family *family = context;
    assert_true(family->count < MOST_SOLUTIONS);
    lf_output holes = {keep_line, family->holes[family->count], .notation = LF_NOTATION_HOLE};
    lf_output initials = {keep_line, family->initials[family->count++],
                          .notation = LF_NOTATION_INITIALS};
    return lf_write_result(&holes, solution) && lf_write_result(&initials, solution);
}

static void for_each_family(void (*check)(const Family *family)) {
    const char *text = lf_library_text("toads-and-frogs");
    lf_solver *solver = lf_solver_new(NULL, &(lf_options){.any_length = true});
    for (size_t i = 0; i < (size_t)MOST * MOST; i++) {
        Family family = {.n = i / MOST + 1, .m = i % MOST + 1};
        lf_setting settings[] = {{"n", (int64_t)family.n}, {"m", (int64_t)family.m}};
        lf_source source = {text, strlen(text), .settings = settings, .setting_count = 2};
        lf_puzzle *puzzle = lf_puzzle_parse(NULL, &source);
        lf_result *list = lf_list(solver, puzzle, keep_solution, &family);
        assert_true(lf_result_summary(list)->complete);
        check(&family);
        lf_result_free(list);
        lf_puzzle_free(puzzle);
    }
    lf_solver_free(solver);
}

static bool is_lone(const Family *family) {
    return (family->n == 1) != (family->m == 1);
}

static bool is_reverse(const char *a, const char *b) {
    size_t length = strlen(a);
    for (size_t i = 0; i < length; i++)
        if (a[i] != b[length - 1 - i])
            return false;
    return true;
}

static void check_counts(const Family *family) {
    static const size_t fibonacci[] = {0, 2, 3, 5, 8, 13, 21};
    size_t n = family->n;
    size_t m = family->m;
    assert_int_equal(family->count, is_lone(family) ? fibonacci[n * m] : 2);
    size_t jumps = 0;
    for (const char *at = family->initials[0]; *at != '\0'; at++)
        jumps += *at == 'J';
    assert_int_equal(jumps, n * m);
    assert_int_equal(strlen(family->initials[0]), n * m + n + m);
    for (size_t i = 0; i < family->count; i++)
        assert_string_equal(family->initials[i], family->initials[0]);
    assert_true(is_reverse(family->initials[0], family->initials[0]));
}

static void check_hole_strings(const Family *family) {
    static const size_t lone_palindromes[] = {0, 0, 1, 3, 2, 5, 3};
    size_t palindromes = 0;
    for (size_t i = 0; i < family->count; i++) {
        size_t reverses = 0;
        for (size_t j = 0; j < family->count; j++)
            reverses += is_reverse(family->holes[i], family->holes[j]);
        assert_int_equal(reverses, 1);
        palindromes += is_reverse(family->holes[i], family->holes[i]);
    }
    if (is_lone(family)) {
        assert_int_equal(palindromes, lone_palindromes[family->n * family->m]);
        return;
    }
    assert_int_equal(palindromes, (family->n + family->m) % 2 == 0 ? 2 : 0);
    bool mirrored = true;
    for (size_t i = 0; family->holes[0][i] != '\0'; i++)
        mirrored = mirrored && (family->holes[0][i] ^ family->holes[1][i]) == ('l' ^ 'r');
    assert_int_equal(mirrored, family->n == family->m);
}

/* The row, with two blanks at either end. */
typedef struct {
    char cells[CELLS + 5];
} Row;

static bool can_play(const Row *row, char letter) {
    const char *hole = strchr(row->cells, '.');
    if (letter == 'l' || letter == 'r')
        return letter == 'l' ? hole[-1] == 'F' : hole[1] == 'T';
    return letter == 'L' ? strncmp(hole - 2, "FT", 2) == 0 : strncmp(hole + 1, "FT", 2) == 0;
}

static Row play(Row row, char letter) {
    static const char steps[] = "Ll.rR";
    assert_true(can_play(&row, letter));
    char *hole = strchr(row.cells, '.');
    char *animal = hole + (strchr(steps, letter) - steps - 2);
    *hole = *animal;
    *animal = '.';
    return row;
}

static Row row_after(const Family *family, size_t solution, size_t moves) {
    Row row = {0};
    memset(row.cells, ' ', sizeof row.cells - 1);
    memset(row.cells + 2, 'F', family->n);
    row.cells[2 + family->n] = '.';
    memset(row.cells + 3 + family->n, 'T', family->m);
    for (size_t i = 0; i < moves; i++)
        row = play(row, family->holes[solution][i]);
    return row;
}

/* The game can be won from just those positions that lie on a solution. */
static bool wins(const Family *family, const Row *row, size_t moves, char letter) {
    for (size_t i = 0; i < family->count; i++)
        if (family->holes[i][moves] == letter) {
            Row other = row_after(family, i, moves);
            if (strcmp(other.cells, row->cells) == 0)
                return true;
        }
    return false;
}

static bool has_two_jumps(Row row) {
    return can_play(&row, 'L') && can_play(&row, 'R');
}

static void check_strategy(const Family *family) {
    bool has_later_choice = false;
    for (size_t i = 0; i < family->count; i++) {
        for (size_t moves = 0; family->holes[i][moves] != '\0'; moves++) {
            Row row = row_after(family, i, moves);
            bool left = wins(family, &row, moves, 'l');
            bool right = wins(family, &row, moves, 'r');
            assert_false(has_two_jumps(row));
            if (can_play(&row, 'L') || can_play(&row, 'R'))
                assert_false(left || right);
            if (moves > 0 && can_play(&row, 'l') && can_play(&row, 'r')) {
                assert_int_equal(left, !has_two_jumps(play(row, 'l')));
                assert_int_equal(right, !has_two_jumps(play(row, 'r')));
            }
            has_later_choice = has_later_choice || (moves > 0 && left && right);
        }
    }
    assert_int_equal(has_later_choice, is_lone(family));
}

static void the_counts_hold_but_for_a_lone_animal(void **state) {
    (void)state;
    for_each_family(check_counts);
}

static void hole_strings_are_palindromes_by_parity(void **state) {
    (void)state;
    for_each_family(check_hole_strings);
}

static void the_three_rules_of_strategy_hold(void **state) {
    (void)state;
    for_each_family(check_strategy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_counts_hold_but_for_a_lone_animal),
        cmocka_unit_test(hole_strings_are_palindromes_by_parity),
        cmocka_unit_test(the_three_rules_of_strategy_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
