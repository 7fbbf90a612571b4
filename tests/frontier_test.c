/* The frontier counter against brute force on seeded random graphs, and against published counts.
 */
#include "base/bits.h"
#include "tour/frontier/frontier.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { MOST_CELLS = 600, MOST_LINKS = 8 * MOST_CELLS, MOST_RANDOM_CELLS = 9, DIGITS = 200 };
enum { EVERY_SHORTCUT = 0xffff };

typedef struct {
    Tour tour;
    Strand strand;
    uint32_t first[MOST_CELLS + 1];
    Cell to[MOST_LINKS];
    Visit visits[MOST_RANDOM_CELLS];
} Board;

typedef struct {
    lf_status status;
    lf_limit limit;
    char digits[DIGITS];
} Result;

static void begin_board(Board *board, uint32_t cells, bool closed, bool two_way) {
    board->strand = (Strand){.closed = closed, .size = cells};
    board->first[0] = 0;
    board->tour = (Tour){.links = {.cell_count = cells,
                                   .first = board->first,
                                   .to = board->to,
                                   .is_two_way = two_way},
                         .strand_count = 1,
                         .strands = &board->strand,
                         .visits = board->visits};
}

/* A leap's squared length is 5 for a knight and 1 for a step along the grid. */
static void leaper_board(Board *board, int columns, int rows, int leap, bool closed) {
    int cells = columns * rows;
    begin_board(board, (uint32_t)cells, closed, true);
    uint32_t links = 0;
    for (int from = 0; from < cells; from++) {
        for (int to = 0; to < cells; to++) {
            int across = from % columns - to % columns;
            int up = from / columns - to / columns;
            if (across * across + up * up == leap)
                board->to[links++] = (Cell)to;
        }
        board->first[from + 1] = links;
    }
}

static Result count_with(const Board *board, lf_options options, uint64_t effort) {
    lf_host host;
    lf_host_open(&host);
    Budget budget;
    budget_init(&budget, &host, &options);
    Arena results = {.budget = &budget};
    TourTask task = {
        .budget = &budget, .results = &results, .tour = &board->tour, .effort = effort};
    Answer answer = frontier_count(&task);
    Result result = {.status = answer.status, .limit = answer.limit};
    if (answer.status != LF_UNKNOWN)
        strncpy(result.digits, big_decimal(&results, &answer.solutions), DIGITS - 1);
    arena_free(&results);
    assert_int_equal(atomic_load(&budget.used), 0);
    lf_host_close(&host);
    return result;
}

static void expect_count(const Board *board, unsigned threads, const char *digits) {
    assert_true(frontier_suits(&board->tour));
    Result result = count_with(board, (lf_options){.threads = threads}, 0);
    assert_string_equal(result.digits, digits);
    assert_int_equal(result.status, strcmp(digits, "0") ? LF_SOLVED : LF_IMPOSSIBLE);
}

static void random_board(Board *board, uint64_t *seed) {
    uint32_t cells = 1 + random_below(seed, MOST_RANDOM_CELLS);
    bool two_way = random_below(seed, 2);
    begin_board(board, cells, random_below(seed, 2), two_way);
    uint32_t density = 30 + random_below(seed, 60);
    bool linked[MOST_RANDOM_CELLS][MOST_RANDOM_CELLS] = {0};
    uint32_t links = 0;
    for (Cell from = 0; from < cells; from++) {
        for (Cell to = 0; to < cells; to++) {
            linked[from][to] = two_way && to < from
                                   ? linked[to][from]
                                   : to != from && random_below(seed, 100) < density;
            if (linked[from][to])
                board->to[links++] = to;
        }
        board->first[from + 1] = links;
    }
    uint32_t shift = random_below(seed, cells);
    uint32_t eagerness = random_below(seed, 3);
    for (uint32_t number = 1; number <= cells; number++)
        if (random_below(seed, number <= 2 || number == cells ? 4 : 16) < eagerness)
            board->visits[board->tour.visit_count++] = (Visit){(number + shift) % cells, number};
}

/* Whether this numbering is the one that stands for its tour. */
static bool is_counted(const Tour *tour, const Cell *path) {
    uint32_t cells = tour->links.cell_count;
    for (uint32_t i = 0; i < tour->visit_count; i++)
        if (path[tour->visits[i].number - 1] != tour->visits[i].cell)
            return false;
    if (!tour->strands->closed)
        return true;
    if (cells < 3 || link_between(&tour->links, path[cells - 1], path[0]) == NO_LINK)
        return false;
    if (tour->visit_count > 0)
        return true;
    bool reversible = true;
    for (uint32_t i = 0; i < cells; i++)
        reversible &= link_between(&tour->links, path[(i + 1) % cells], path[i]) != NO_LINK;
    return path[0] == 0 && (!reversible || path[1] < path[cells - 1]);
}

static uint64_t brute_force(const Tour *tour, Cell *path, uint32_t length, uint32_t used) {
    if (length == tour->links.cell_count)
        return is_counted(tour, path);
    uint64_t count = 0;
    for (Cell cell = 0; cell < tour->links.cell_count; cell++) {
        if (used >> cell & 1 ||
            (length > 0 && link_between(&tour->links, path[length - 1], cell) == NO_LINK))
            continue;
        path[length] = cell;
        count += brute_force(tour, path, length + 1, used | 1U << cell);
    }
    return count;
}

static void random_graphs_agree_with_brute_force(void **state) {
    Board *board = *state;
    uint64_t seed = 5;
    unsigned with_tours = 0;
    for (unsigned round = 0; round < 1200; round++) {
        random_board(board, &seed);
        if (!frontier_suits(&board->tour))
            continue;
        Cell path[MOST_RANDOM_CELLS] = {0};
        uint64_t expected = brute_force(&board->tour, path, 0, 0);
        lf_options options = {.threads = 1, .without = round % 3 ? 0 : EVERY_SHORTCUT};
        Result result = count_with(board, options, 0);
        assert_int_equal(result.status, expected ? LF_SOLVED : LF_IMPOSSIBLE);
        assert_int_equal(strtoull(result.digits, NULL, 10), expected);
        with_tours += expected > 0;
    }
    assert_true(with_tours > 300);
}

/* Too large for brute force, but large enough for every kind of pruning to bite. */
static void shortcuts_change_no_count(void **state) {
    Board *board = *state;
    uint64_t seed = 11;
    unsigned with_tours = 0;
    for (unsigned round = 0; round < 30; round++) {
        int columns = 3 + (int)random_below(&seed, 2);
        int rows = 5 + (int)random_below(&seed, 3);
        uint32_t cells = (uint32_t)(columns * rows);
        leaper_board(board, columns, rows, round % 2 ? 5 : 1, false);
        board->tour.links.is_two_way = round % 5 != 0;
        board->tour.visit_count = random_below(&seed, 3);
        board->visits[0] = (Visit){random_below(&seed, cells / 2), 1};
        board->visits[1] = (Visit){cells - 1 - random_below(&seed, cells / 2), cells};
        Result plain = count_with(board, (lf_options){.threads = 1, .without = EVERY_SHORTCUT}, 0);
        expect_count(board, 2, plain.digits);
        with_tours += plain.status == LF_SOLVED;
    }
    assert_true(with_tours > 10);
}

static void published_counts_agree(void **state) {
    static const struct {
        int columns, rows, leap;
        bool closed;
        const char *digits;
    } CASES[] = {{6, 6, 5, true, "9862"},      {7, 6, 5, true, "1067638"},
                 {5, 10, 5, true, "13311268"}, {20, 3, 5, true, "1448416"},
                 {4, 9, 5, true, "0"},         {5, 5, 5, false, "1728"},
                 {7, 5, 5, false, "1245736"},  {3, 20, 5, false, "2645699504"},
                 {4, 4, 5, false, "0"},        {12, 12, 1, true, "1076226888605605706"}};
    Board *board = *state;
    for (unsigned i = 0; i < LENGTH_OF(CASES); i++) {
        leaper_board(board, CASES[i].columns, CASES[i].rows, CASES[i].leap, CASES[i].closed);
        expect_count(board, 1 + i % 2, CASES[i].digits);
    }
}

static void counts_widen(void **state) {
    /* A grid of 3 by 2n has 2 to the power of n - 1 cycles. */
    leaper_board(*state, 200, 3, 1, true);
    expect_count(*state, 1, "633825300114114700748351602688");
}

static void two_way_links_may_be_taken_as_one_way(void **state) {
    Board *board = *state;
    leaper_board(board, 3, 16, 5, true);
    board->tour.links.is_two_way = false;
    expect_count(board, 2, "15424");
}

static void visits_in_the_middle_do_not_suit(void **state) {
    Board *board = *state;
    leaper_board(board, 5, 4, 5, false);
    board->visits[0] = (Visit){0, 1};
    board->visits[1] = (Visit){19, 20};
    board->tour.visit_count = 2;
    expect_count(board, 1, "12");
    board->visits[1].number = 10;
    assert_false(frontier_suits(&board->tour));
}

static void running_out_is_not_an_answer(void **state) {
    Board *board = *state;
    leaper_board(board, 6, 6, 5, true);
    Result result = count_with(board, (lf_options){.threads = 1}, 100);
    assert_int_equal(result.status, LF_UNKNOWN);
    assert_int_equal(result.limit, LF_LIMIT_NONE);
    for (size_t memory = 1000; result.status == LF_UNKNOWN; memory += memory / 4) {
        result = count_with(board, (lf_options){.threads = 2, .memory = memory}, 0);
        assert_int_equal(result.limit,
                         result.status == LF_SOLVED ? LF_LIMIT_NONE : LF_LIMIT_MEMORY);
    }
    assert_string_equal(result.digits, "9862");
    leaper_board(board, 20, 20, 5, true);
    assert_int_equal(count_with(board, (lf_options){.threads = 1}, 1000).status, LF_UNKNOWN);
}

int main(void) {
    static Board board;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(random_graphs_agree_with_brute_force, &board),
        cmocka_unit_test_prestate(shortcuts_change_no_count, &board),
        cmocka_unit_test_prestate(published_counts_agree, &board),
        cmocka_unit_test_prestate(counts_widen, &board),
        cmocka_unit_test_prestate(two_way_links_may_be_taken_as_one_way, &board),
        cmocka_unit_test_prestate(visits_in_the_middle_do_not_suit, &board),
        cmocka_unit_test_prestate(running_out_is_not_an_answer, &board),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
