/* Longest routes, against published figures and against trying every sequence of cells. */
#include "tour/longest/longest.h"

#include "support/parsing.h"
#include "tour/longest/surds.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CASES = 600 };

typedef struct Leap {
    int x, y;
} Leap;

typedef struct Case {
    Puzzle puzzle;
    Tour tour;
    Strand strand;
} Case;

static const Leap KNIGHT_STEPS[] = {{1, 2},  {-1, -2}, {2, 1},  {-2, -1},
                                    {1, -2}, {-1, 2},  {2, -1}, {-2, 1}};
static const Leap KING_STEPS[] = {{1, 0}, {-1, 0},  {0, 1},  {0, -1},
                                  {1, 1}, {-1, -1}, {1, -1}, {-1, 1}};

static Cell cell_at(const Cell *grid, int columns, int rows, int x, int y) {
    return x < 0 || y < 0 || x >= columns || y >= rows ? NO_CELL : grid[y * columns + x];
}

/* `gap` is the place of a missing cell, or -1. */
static Case *make_case(Arena *arena, int columns, int rows, int gap, const Leap *leaps,
                       uint32_t leap_count) {
    size_t area = (size_t)columns * (size_t)rows;
    Cell *grid = ARENA_NEW(arena, Cell, area), *to = ARENA_NEW(arena, Cell, area * leap_count);
    CellInfo *cells = ARENA_NEW(arena, CellInfo, area);
    uint32_t *first = ARENA_NEW(arena, uint32_t, area + 1);
    uint32_t *directions = ARENA_NEW(arena, uint32_t, area * leap_count), count = 0;
    for (int place = 0; place < columns * rows; place++) {
        grid[place] = place == gap ? NO_CELL : count;
        if (place != gap)
            cells[count++] =
                (CellInfo){"", (uint32_t)(place % columns), (uint32_t)(place / columns)};
    }
    for (Cell from = 0; from < count; from++) {
        first[from + 1] = first[from];
        for (uint32_t i = 0; i < leap_count; i++) {
            Cell cell = cell_at(grid, columns, rows, (int)cells[from].column + leaps[i].x,
                                (int)cells[from].row + leaps[i].y);
            if (cell == NO_CELL)
                continue;
            uint32_t at = first[from + 1]++;
            for (; at > first[from] && to[at - 1] > cell; at--) {
                to[at] = to[at - 1];
                directions[at] = directions[at - 1];
            }
            to[at] = cell;
            directions[at] = i;
        }
    }
    Case *made = ARENA_NEW(arena, Case, 1);
    made->tour = (Tour){.links = {count, first, to, directions, true},
                        .aim = AIM_MOST_MOVES,
                        .strand_count = 1,
                        .strands = &made->strand};
    for (Cell from = 0; from < count; from++)
        for (uint32_t link = first[from]; link < first[from + 1]; link++)
            made->tour.links.is_two_way &=
                link_between(&made->tour.links, to[link], from) != NO_LINK;
    made->puzzle = (Puzzle){.board = BOARD_GRID,
                            .cell_count = count,
                            .columns = (uint32_t)columns,
                            .rows = (uint32_t)rows,
                            .cells = cells,
                            .tour = &made->tour};
    return made;
}

static Case *knight_case(Arena *arena, int side, bool closed, bool uncrossed) {
    Case *made = make_case(arena, side, side, -1, KNIGHT_STEPS, 8);
    made->strand.closed = closed;
    made->tour.uncrossed = uncrossed;
    return made;
}

static TourTask task_for(Arena *arena, const Case *made) {
    return (TourTask){arena->budget, arena, &made->puzzle, &made->tour, 0};
}

static Answer ask(Arena *arena, const Case *made, Answer (*question)(const TourTask *)) {
    TourTask task = task_for(arena, made);
    Answer answer = question(&task);
    if (answer.itinerary.count)
        assert_null(judge_itinerary(arena, &made->puzzle, answer.itinerary).reason);
    return answer;
}

static uint64_t count_of(Answer answer) {
    return answer.solutions.length ? answer.solutions.limbs[0] : 0;
}

static const char *distance_of(Arena *arena, const Case *made, Answer answer) {
    double roughly;
    return route_distance(arena, &made->puzzle, answer.itinerary.routes[0], made->strand.closed,
                          &roughly);
}

static void uncrossed_knights_reach_the_published_lengths(void **state) {
    static const uint32_t lengths[2][5] = {{2, 5, 10, 17, 24}, {0, 4, 8, 12, 24}};
    for (int closed = 0; closed < 2; closed++) {
        for (int side = 3; side <= 7; side++) {
            Answer answer = ask(*state, knight_case(*state, side, closed, true), longest_find);
            assert_int_equal(answer.length, lengths[closed][side - 3]);
            assert_int_equal(answer.status, answer.length ? LF_SOLVED : LF_IMPOSSIBLE);
            assert_true(answer.length ? answer.optimal : answer.reason != NULL);
        }
    }
}

static void the_queen_goes_farther_if_she_may_cross(void **state) {
    Case *made = make_case(*state, 8, 8, -1, KING_STEPS, 8);
    made->tour.aim = AIM_MOST_DISTANCE;
    made->tour.straight_moves = 5;
    made->tour.visit_count = 1;
    made->tour.visits = &(Visit){59, 1};
    for (int uncrossed = 0; uncrossed < 2; uncrossed++) {
        made->tour.uncrossed = uncrossed;
        Answer answer = ask(*state, made, longest_count);
        assert_string_equal(distance_of(*state, made, answer),
                            uncrossed ? "17 + 12 sqrt 2" : "17 + 14 sqrt 2");
        assert_int_equal(count_of(answer), uncrossed ? 1 : 3);
        assert_int_equal(answer.length, 5);
    }
}

static void plain_routes_stop_at_the_ceiling(void **state) {
    static const struct {
        int side;
        bool closed;
        uint32_t length;
    } boards[] = {{4, false, 14}, {4, true, 14},    {7, true, 48},
                  {8, false, 63}, {30, false, 899}, {31, true, 960}};
    for (size_t i = 0; i < LENGTH_OF(boards); i++) {
        Case *made = knight_case(*state, boards[i].side, boards[i].closed, false);
        Answer answer = ask(*state, made, longest_find);
        assert_true(answer.optimal);
        assert_int_equal(answer.length, boards[i].length);
    }
    assert_int_equal(count_of(ask(*state, knight_case(*state, 4, false, false), longest_count)),
                     320);
    assert_int_equal(count_of(ask(*state, knight_case(*state, 5, false, false), longest_count)),
                     1728);
}

static void routes_through_every_cell_are_treated_as_tours(void **state) {
    Answer answer = ask(*state, knight_case(*state, 6, true, false), longest_count);
    assert_int_equal(count_of(answer), 9862);
    Case *narrow = make_case(*state, 20, 4, -1, KNIGHT_STEPS, 8);
    narrow->strand.closed = true;
    answer = ask(*state, narrow, longest_find);
    assert_true(answer.optimal);
    assert_int_equal(answer.length, 78);
}

static void an_unfinished_search_claims_nothing(void **state) {
    Arena *arena = *state;
    Case *made = knight_case(arena, 10, false, true);
    TourTask task = task_for(arena, made);
    task.effort = 100000;
    for (int quick = 0; quick < 2; quick++) {
        arena->budget->options.quick = quick;
        Answer answer = longest_find(&task);
        assert_int_equal(answer.status, quick ? LF_SOLVED : LF_UNKNOWN);
        assert_false(answer.optimal);
        assert_in_range(answer.length, 45, answer.upper_bound);
        assert_null(judge_itinerary(arena, &made->puzzle, answer.itinerary).reason);
    }
    assert_int_equal(longest_count(&task).status, LF_UNKNOWN);
}

/* Solutions of p * p - 2 * q * q = +-1 put p and q sqrt 2 far closer than a double can show. */
static void near_ties_are_told_apart(void **state) {
    Arena *arena = *state;
    Surds surds = {arena->budget, 2, (const uint64_t[]){1, 2}, (const double[]){1, sqrt(2)}};
    int sign = -1;
    for (int64_t p = 1, q = 1; p < INT64_MAX / 8; p += 2 * q, q = p - q, sign = -sign) {
        const int64_t whole[] = {p, 0}, roots[] = {0, q};
        assert_int_equal(surds_compare(&surds, whole, roots), sign);
        assert_int_equal(surds_compare(&surds, roots, whole), -sign);
        assert_int_equal(surds_compare(&surds, roots, roots), 0);
    }
}

/* ---- Random cases ---- */

typedef struct Naive {
    const Case *made;
    Budget *budget;
    Cell cells[16];
    double best; /* distances on these boards are equal, or differ by far more than rounding */
    uint64_t count, digest;
} Naive;

static bool is_legal(const Naive *naive, Route route) {
    Arena arena = {.budget = naive->budget};
    bool legal = !judge_itinerary(&arena, &naive->made->puzzle, (Itinerary){1, &route}).reason;
    arena_free(&arena);
    return legal;
}

static double length_of(const Case *made, Route route) {
    double length = 0;
    for (uint32_t i = 0; i < route_moves(route, made->strand.closed); i++) {
        CellInfo a = made->puzzle.cells[route.cells[i]];
        CellInfo b = made->puzzle.cells[route.cells[(i + 1) % route.count]];
        bool by_moves = made->tour.aim == AIM_MOST_MOVES;
        length += by_moves ? 1 : hypot((double)a.column - b.column, (double)a.row - b.row);
    }
    return length;
}

static bool is_repeat_of_a_loop(const Naive *naive, Route route) {
    if (!naive->made->strand.closed || naive->made->tour.visit_count)
        return false;
    Cell back[16];
    for (uint32_t i = 0; i < route.count; i++) {
        if (route.cells[i] < route.cells[0])
            return true;
        back[i] = route.cells[route.count - 1 - i];
    }
    return route.count > 2 && route.cells[1] > back[0] &&
           is_legal(naive, (Route){route.count, back});
}

static bool add_to_digest(void *context, Itinerary itinerary) {
    Route route = itinerary.routes[0];
    *(uint64_t *)context += hash_bytes(route.cells, route.count * sizeof *route.cells);
    return true;
}

static void try_all(Naive *naive, uint32_t count, uint32_t used) {
    const Tour *tour = &naive->made->tour;
    Route route = {count, naive->cells};
    double length = length_of(naive->made, route);
    if (count && length > naive->best - 1e-9 && !is_repeat_of_a_loop(naive, route) &&
        is_legal(naive, route)) {
        if (length > naive->best + 1e-9)
            naive->count = naive->digest = 0;
        naive->best = length;
        naive->count++;
        add_to_digest(&naive->digest, (Itinerary){1, &route});
    }
    if (tour->straight_moves && count >= tour->straight_moves + !naive->made->strand.closed)
        return;
    for (Cell cell = 0; cell < tour->links.cell_count; cell++) {
        if (used >> cell & 1 ||
            (count && !tour->straight_moves &&
             link_between(&tour->links, naive->cells[count - 1], cell) == NO_LINK))
            continue;
        naive->cells[count] = cell;
        try_all(naive, count + 1, used | 1U << cell);
    }
}

static const Region *random_region(Arena *arena, uint64_t *seed, uint32_t cells, uint32_t percent) {
    Region *region = ARENA_NEW(arena, Region, 1);
    Cell *list = ARENA_NEW(arena, Cell, cells);
    uint64_t *members = ARENA_NEW(arena, uint64_t, 1);
    *region = (Region){"R", 0, list, members};
    for (Cell cell = 0; cell < cells; cell++) {
        if (random_below(seed, 100) < percent) {
            list[region->size++] = cell;
            bitset_add(members, cell);
        }
    }
    return region;
}

static void add_random_visits(Arena *arena, uint64_t *seed, Case *made) {
    uint32_t cells = made->puzzle.cell_count,
             numbers[] = {1, 2 + random_below(seed, 3), VISIT_LAST};
    Visit *visits = ARENA_NEW(arena, Visit, 3);
    Cell cell = random_below(seed, cells);
    for (int i = 0; i < 3; i++, cell = (cell + 1 + random_below(seed, 2)) % cells)
        if (random_below(seed, 2))
            visits[made->tour.visit_count++] = (Visit){cell, numbers[i]};
    made->tour.visits = visits;
}

/* A half turn, a mirror, or both, of a board without a gap. */
static void add_random_motions(Arena *arena, uint64_t *seed, Case *made) {
    uint32_t cells = made->puzzle.cell_count, columns = made->puzzle.columns;
    Cell *turned = ARENA_NEW(arena, Cell, cells), *mirrored = ARENA_NEW(arena, Cell, cells);
    for (Cell cell = 0; cell < cells; cell++) {
        turned[cell] = cells - 1 - cell;
        mirrored[cell] = cell - cell % columns + (columns - 1 - cell % columns);
    }
    Motion motions[] = {{"half", turned}, {"mirror", mirrored}};
    uint32_t choice = random_below(seed, 3);
    made->tour.motion_count = choice == 2 ? 2 : 1;
    made->tour.motions =
        arena_copy(arena, motions + choice % 2, made->tour.motion_count, sizeof *motions);
}

static Case *random_case(Arena *arena, uint64_t *seed) {
    static const Leap pairs[][2] = {{{1, 0}, {0, 1}},
                                    {{1, 1}, {1, -1}},
                                    {{2, 0}, {0, 2}},
                                    {{1, 2}, {1, -2}},
                                    {{2, 1}, {2, -1}}};
    Leap leaps[20];
    uint32_t count = 0, kinds = 1U << random_below(seed, 5);
    kinds |= 1U << random_below(seed, 5);
    bool is_one_way = random_below(seed, 3) == 0, has_gap = random_below(seed, 3) == 0;
    kinds |= is_one_way;
    for (uint32_t i = 0; i < 20; i++) {
        Leap leap = pairs[i / 4][i / 2 % 2];
        if (kinds >> i / 4 & 1 && !(is_one_way && random_below(seed, 3) == 0))
            leaps[count++] = i % 2 ? (Leap){-leap.x, -leap.y} : leap;
    }
    int columns = 3 + (int)random_below(seed, 2);
    int rows = columns == 3 || !(kinds & 1) || kinds == 1 ? 3 : 2;
    int gap = has_gap ? (int)random_below(seed, (uint32_t)(columns * rows)) : -1;
    Case *made = make_case(arena, columns, rows, gap, leaps, count);
    uint32_t cells = made->puzzle.cell_count;
    made->tour.aim = random_below(seed, 2) ? AIM_MOST_MOVES : AIM_MOST_DISTANCE;
    made->tour.uncrossed = random_below(seed, 2);
    made->tour.straight_moves = random_below(seed, 4) ? 0 : 1 + random_below(seed, 4);
    made->strand.closed = random_below(seed, 2);
    made->strand.size = random_below(seed, 8) ? 0 : 1 + random_below(seed, 7);
    made->strand.within = random_below(seed, 5) ? NULL : random_region(arena, seed, cells, 80);
    made->strand.through = random_below(seed, 4) ? NULL : random_region(arena, seed, cells, 20);
    if (random_below(seed, 3) == 0)
        add_random_visits(arena, seed, made);
    if (!has_gap && random_below(seed, 4) == 0)
        add_random_motions(arena, seed, made);
    return made;
}

static void check_against_naive(Arena *arena, const Case *made) {
    Naive naive = {.made = made, .budget = arena->budget, .best = -1};
    try_all(&naive, 0, 0);
    TourTask task = task_for(arena, made);
    uint64_t digest = 0;
    Answer answers[] = {ask(arena, made, longest_count), ask(arena, made, longest_find),
                        longest_list(&task, (TourListener){add_to_digest, &digest})};
    assert_int_equal(count_of(answers[0]), naive.count);
    assert_int_equal(digest, naive.digest);
    for (size_t i = 0; i < LENGTH_OF(answers); i++) {
        assert_int_equal(answers[i].status, naive.count ? LF_SOLVED : LF_IMPOSSIBLE);
        if (naive.count)
            assert_true(answers[i].optimal &&
                        fabs(length_of(made, answers[i].itinerary.routes[0]) - naive.best) < 1e-9);
    }
}

static void random_cases_agree_with_trying_everything(void **state) {
    Budget *budget = ((Arena *)*state)->budget;
    for (uint64_t i = 0, seed = 1; i < CASES; i++) {
        Arena arena = {.budget = budget};
        check_against_naive(&arena, random_case(&arena, &seed));
        arena_free(&arena);
    }
}

/* These boards are too large to try everything on, so the masks are checked against the trail. */
static void masks_agree_with_the_trail(void **state) {
    Budget *budget = ((Arena *)*state)->budget;
    for (uint64_t i = 0, seed = 2; i < CASES / 10; i++) {
        Arena arena = {.budget = budget};
        int columns = 4 + (int)random_below(&seed, 3), rows = 4 + (int)random_below(&seed, 2);
        Case *made =
            make_case(&arena, columns, rows, (int)random_below(&seed, 40) - 20, KNIGHT_STEPS, 8);
        uint32_t cells = made->puzzle.cell_count;
        made->tour.uncrossed = cells > 20 || random_below(&seed, 2);
        made->strand.closed = random_below(&seed, 3) == 0;
        made->strand.within = i % 2 ? NULL : random_region(&arena, &seed, cells, 85);
        made->strand.through = i % 3 ? NULL : random_region(&arena, &seed, cells, 10);
        made->tour.visits = &(Visit){random_below(&seed, cells), 1};
        made->tour.visit_count = i % 5 == 0;
        budget->options.without = 0;
        Answer masked = ask(&arena, made, longest_count);
        budget->options.without = LF_SHORTCUT_DEAD_POSITIONS | LF_SHORTCUT_SYMMETRY;
        Answer plain = ask(&arena, made, longest_count);
        assert_int_equal(masked.length, plain.length);
        assert_int_equal(count_of(masked), count_of(plain));
        arena_free(&arena);
    }
}

static void threads_and_shortcuts_change_no_result(void **state) {
    Arena *arena = *state;
    lf_host host;
    lf_host_open(&host);
    const lf_options options[] = {
        {.threads = 3},
        {.threads = 1, .without = LF_SHORTCUT_SYMMETRY | LF_SHORTCUT_VECTORS},
        {.threads = 2, .without = LF_SHORTCUT_DEAD_POSITIONS}};
    for (int closed = 0; closed < 2; closed++) {
        Case *made = knight_case(arena, 6, closed, true);
        Answer expected = ask(arena, made, longest_count);
        for (size_t i = 0; i < LENGTH_OF(options); i++) {
            Budget budget;
            budget_init(&budget, &host, &options[i]);
            TourTask task = {&budget, arena, &made->puzzle, &made->tour, 0};
            Answer answer = longest_count(&task);
            assert_int_equal(answer.length, expected.length);
            assert_int_equal(count_of(answer), count_of(expected));
            assert_int_equal(atomic_load(&budget.used), 0);
        }
    }
    lf_host_close(&host);
}

static void short_memory_gives_up_cleanly(void **state) {
    Arena *arena = *state;
    Case *made = knight_case(arena, 5, false, true);
    lf_status status = LF_UNKNOWN;
    for (size_t memory = 1000; status == LF_UNKNOWN; memory += memory / 8) {
        Budget budget;
        budget_init(&budget, NULL, &(lf_options){.memory = memory});
        Answer answer = longest_count(&(TourTask){&budget, arena, &made->puzzle, &made->tour, 0});
        status = answer.status;
        assert_true(status == LF_SOLVED ? answer.length == 10 : answer.limit == LF_LIMIT_MEMORY);
        assert_int_equal(atomic_load(&budget.used), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(near_ties_are_told_apart),
        ARENA_TEST(random_cases_agree_with_trying_everything),
        ARENA_TEST(uncrossed_knights_reach_the_published_lengths),
        ARENA_TEST(the_queen_goes_farther_if_she_may_cross),
        ARENA_TEST(plain_routes_stop_at_the_ceiling),
        ARENA_TEST(routes_through_every_cell_are_treated_as_tours),
        ARENA_TEST(masks_agree_with_the_trail),
        ARENA_TEST(an_unfinished_search_claims_nothing),
        ARENA_TEST(threads_and_shortcuts_change_no_result),
        ARENA_TEST(short_memory_gives_up_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
