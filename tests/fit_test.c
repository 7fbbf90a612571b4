/* Guessing formulas: it finds those that are there, and none in noise. */
#include "study/fit/fit.h"

#include "base/bigcount.h"
#include "base/bits.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

typedef struct {
    Budget budget;
    Arena arena;
    FitFigure figures[128];
    size_t count;
} Bench;

static int open_bench(void **state) {
    static Bench bench;
    budget_init(&bench.budget, NULL, NULL);
    bench.arena = (Arena){.budget = &bench.budget};
    *state = &bench;
    return 0;
}

static int close_bench(void **state) {
    arena_free(&((Bench *)*state)->arena);
    return 0;
}

static void put(Bench *bench, int64_t n, int64_t m, int64_t value) {
    bench->figures[bench->count++] =
        (FitFigure){{n, m}, arena_format(&bench->arena, "%" PRId64, value)};
}

/* Uses up the figures. */
static FitConjectures fit(Bench *bench, const char *second) {
    FitConjectures found = {0};
    fit_table(&bench->arena, &(FitTable){{"n", second}, bench->figures, bench->count}, &found);
    assert_false(bench->arena.failed);
    bench->count = 0;
    return found;
}

static void says(FitConjectures found, size_t index, const char *formula, const char *condition,
                 size_t checked) {
    if (index >= found.count) {
        fail_msg("nothing was found in place of %s", formula);
        return;
    }
    const lf_conjecture *guess = &found.at[index];
    assert_string_equal(guess->formula, formula);
    assert_string_equal(guess->condition ? guess->condition : "", condition);
    assert_int_equal(guess->checked, checked);
}

static void rectangles(void **state) {
    static const char *const formulas[] = {"(n*n*n*n + 2*n*n*n + n*n)/4", "(2*n*n*n + 3*n*n + n)/6",
                                           "(3*n*n*n*n + 2*n*n*n - 3*n*n - 2*n)/12"};
    for (size_t kind = 0; kind < 3; kind++) {
        for (int64_t n = 1; n <= 8; n++) {
            int64_t counts[3] = {0};
            for (int64_t w = 1; w <= n; w++)
                for (int64_t h = 1; h <= n; h++)
                    counts[w == h ? 1 : 2] += (n - w + 1) * (n - h + 1);
            counts[0] = counts[1] + counts[2];
            put(*state, n, 0, counts[kind]);
        }
        says(fit(*state, NULL), 0, formulas[kind], "", kind == 1 ? 4 : 3);
    }
}

static void grasshoppers_by_parity(void **state) {
    static const int64_t lengths[] = {3, 3, 6, 6, 11, 15, 20, 26, 31, 39, 44};
    for (int64_t n = 12; n >= 2; n--)
        put(*state, n, 0, lengths[n - 2]);
    FitConjectures found = fit(*state, NULL);
    says(found, 0, "(n*n + 4*n - 16)/4", "n even, n >= 6", 1);
    says(found, 1, "(n*n + 6*n - 31)/4", "n odd, n >= 5", 1);
}

static void thirds(void **state) {
    for (int64_t n = -6; n < 9; n++)
        put(*state, n, 0, n * n / 3);
    FitConjectures found = fit(*state, NULL);
    says(found, 0, "n*n/3", "n % 3 = 0", 2);
    says(found, 2, "(n*n - 1)/3", "n % 3 = 2", 2);
}

static void needs_a_spare_term(void **state) {
    for (int64_t last = 1; last <= 4; last++) {
        for (int64_t n = 1; n <= last; n++)
            put(*state, n, 0, n * n);
        assert_int_equal(fit(*state, NULL).count, last == 4);
    }
}

static void past_64_bits(void **state) {
    Bench *bench = *state;
    /* The second time, the last term is out by the prime that coefficients are found with. */
    for (int is_spoilt = 0; is_spoilt < 2; is_spoilt++) {
        BigCount pair[2] = {{0}};
        big_add_small(&bench->arena, &pair[1], 1);
        for (int64_t n = 0; n < 120; n++) {
            BigCount *term = &pair[n % 2];
            big_add(&bench->arena, term, pair[1 - n % 2].limbs, pair[1 - n % 2].length);
            if (is_spoilt && n == 119)
                big_add_small(&bench->arena, term, ((uint64_t)1 << 61) - 1);
            bench->figures[bench->count++] = (FitFigure){{n, 0}, big_decimal(&bench->arena, term)};
        }
        FitConjectures found = fit(bench, NULL);
        if (is_spoilt)
            says(found, 2, "7*a(n-4) - a(n-8)", "n % 4 = 2, n >= 10", 26);
        else
            says(found, 0, "a(n-1) + a(n-2)", "n >= 2", 116);
        assert_int_equal(found.count, is_spoilt ? 3 : 1);
    }
}

static void random_polynomials(void **state) {
    Bench *bench = *state;
    uint64_t seed = 1;
    for (int round = 0; round < 40; round++) {
        int64_t c[4];
        for (size_t i = 0; i < 4; i++)
            c[i] = 2 + (int64_t)random_below(&seed, 1000);
        for (int64_t n = 1; n <= 5; n++)
            for (int64_t m = 1; m <= 5; m++)
                put(bench, n, m, c[0] * n * n * m + c[1] * m * m - c[2] * n + 9999 * c[3]);
        says(fit(bench, "m"), 0,
             arena_format(&bench->arena,
                          "%" PRId64 "*n*n*m + %" PRId64 "*m*m - %" PRId64 "*n + %" PRId64, c[0],
                          c[1], c[2], 9999 * c[3]),
             "", 15);
    }
}

static void random_recurrences(void **state) {
    Bench *bench = *state;
    uint64_t seed = 2;
    for (int round = 0; round < 40; round++) {
        int64_t c[3];
        int64_t a[12];
        for (size_t i = 0; i < 3; i++) {
            c[i] = 2 + (int64_t)random_below(&seed, 12);
            a[i] = random_below(&seed, 1000);
        }
        for (int64_t n = 0; n < 12; n++) {
            if (n >= 3)
                a[n] = c[0] * a[n - 1] + c[1] * a[n - 2] + c[2] * a[n - 3];
            put(bench, n, 0, a[n]);
        }
        says(fit(bench, NULL), 0,
             arena_format(&bench->arena,
                          "%" PRId64 "*a(n-1) + %" PRId64 "*a(n-2) + %" PRId64 "*a(n-3)", c[0],
                          c[1], c[2]),
             "n >= 3", 6);
    }
}

static void noise(void **state) {
    uint64_t seed = 3;
    for (int64_t round = 0; round < 120; round++) {
        int64_t width = round % 4 == 0 ? 5 : 1;
        for (int64_t i = 0; i < 1 + round % 30; i++)
            put(*state, i / width, i % width, random_below(&seed, 1000));
        assert_int_equal(fit(*state, width > 1 ? "m" : NULL).count, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rectangles),
                                       cmocka_unit_test(grasshoppers_by_parity),
                                       cmocka_unit_test(thirds),
                                       cmocka_unit_test(needs_a_spare_term),
                                       cmocka_unit_test(past_64_bits),
                                       cmocka_unit_test(random_polynomials),
                                       cmocka_unit_test(random_recurrences),
                                       cmocka_unit_test(noise)};
    return cmocka_run_group_tests(tests, open_bench, close_bench);
}
