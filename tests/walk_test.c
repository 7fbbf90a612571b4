/* The walk through every tour, and the library's answers about tours, against brute force. */
#include "base/text.h"
#include "support/parsing.h"
#include "support/random_tour.h"
#include "tour/find/find.h"
#include "tour/walk/plan.h"
#include "tour/walk/walk.h"

#include <stdlib.h>
#include <string.h>

enum { TRIALS = 1500, MOST_TRIES = 60000, MOST_STRANDS = 8 };

/* A fingerprint of each solution, the same for all that count as one. */
typedef struct {
    const char *text;
    const Puzzle *puzzle;
    Budget *budget;
    uint64_t *prints;
    size_t count, tries;
    Cell cells[RANDOM_TOUR_CELLS];
    Route routes[MOST_STRANDS];
} Catch;

static void insist(const Catch *catch, bool holds, const char *what) {
    if (!holds)
        fail_msg("%s, on\n%s", what, catch->text);
}

static uint64_t hash_pair(uint64_t a, uint64_t b) {
    return hash_words((uint64_t[]){a + 1, b + 1}, 2);
}

static uint64_t fingerprint(const Tour *tour, Itinerary itinerary) {
    uint64_t sum = 0;
    for (uint32_t r = 0; r < itinerary.count; r++) {
        Route route = itinerary.routes[r];
        bool is_cycle = tour->strands[r].closed && tour->visit_count == 0;
        uint64_t print = 0;
        for (uint32_t i = 0; i < route.count; i++) {
            Cell a = route.cells[i];
            Cell b = route.cells[(i + 1) % route.count];
            print += is_cycle ? hash_pair(MIN(a, b), MAX(a, b)) : hash_pair(a, i);
        }
        uint32_t alike = 0;
        while (!strands_match(&tour->strands[alike], &tour->strands[r]))
            alike++;
        sum += hash_pair(print, alike);
    }
    return sum;
}

static bool is_valid(const Catch *catch, Itinerary itinerary) {
    Arena scratch = {.budget = catch->budget};
    bool valid = !judge_itinerary(&scratch, catch->puzzle, itinerary).reason;
    arena_free(&scratch);
    return valid;
}

static bool keep(void *context, Itinerary itinerary) {
    Catch *catch = context;
    insist(catch, is_valid(catch, itinerary), "a listed tour is refused");
    insist(catch, catch->count < MOST_TRIES, "the list is too long");
    catch->prints[catch->count++] = fingerprint(catch->puzzle->tour, itinerary);
    return true;
}

/* Every order of the cells that follows the links, cut into routes in every way. */
static void try_orders(Catch *catch, uint32_t strand, uint32_t done, uint32_t used) {
    const Tour *tour = catch->puzzle->tour;
    if (++catch->tries >= MOST_TRIES)
        return;
    if (strand == tour->strand_count) {
        Itinerary itinerary = {strand, catch->routes};
        if (done == tour->links.cell_count && is_valid(catch, itinerary))
            catch->prints[catch->count++] = fingerprint(tour, itinerary);
        return;
    }
    Route *route = &catch->routes[strand];
    const Strand *terms = &tour->strands[strand];
    route->cells = catch->cells + done - route->count;
    if (route->count > 0 && (!terms->size || route->count == terms->size) &&
        (!terms->closed ||
         link_between(&tour->links, catch->cells[done - 1], route->cells[0]) != NO_LINK))
        try_orders(catch, strand + 1, done, used);
    for (Cell cell = 0; cell < tour->links.cell_count; cell++) {
        if (used >> cell & 1 || (terms->size && route->count == terms->size))
            continue;
        if (route->count > 0 &&
            (link_between(&tour->links, catch->cells[done - 1], cell) == NO_LINK ||
             (terms->closed && !tour->visit_count && cell < route->cells[0])))
            continue;
        catch->cells[done] = cell;
        route->count++;
        try_orders(catch, strand, done + 1, used | 1U << cell);
        route->count--;
    }
}

static int compare_prints(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static void drop_repeats(Catch *catch) {
    qsort(catch->prints, catch->count, sizeof(uint64_t), compare_prints);
    size_t count = 0;
    for (size_t i = 0; i < catch->count; i++)
        if (i == 0 || catch->prints[i] != catch->prints[i - 1])
            catch->prints[count++] = catch->prints[i];
    catch->count = count;
}

static lf_status status_of(const Catch *truth) {
    return truth->count ? LF_SOLVED : LF_IMPOSSIBLE;
}

static TourTask task_of(Arena *arena, const Puzzle *puzzle) {
    return (TourTask){arena->budget, arena, puzzle, puzzle->tour, 0};
}

static void check_walk(Arena *arena, const Catch *truth, uint64_t *prints) {
    TourTask task = task_of(arena, truth->puzzle);
    Answer count = walk_count(&task);
    insist(truth, count.status == status_of(truth), "walk_count has the wrong status");
    insist(truth, !truth->count || count.solutions.limbs[0] == truth->count, "walk_count is wrong");
    Answer found = walk_find(&task);
    insist(truth, found.status == status_of(truth), "walk_find has the wrong status");
    insist(truth, !truth->count || is_valid(truth, found.itinerary), "walk_find is refused");
    Catch list = {truth->text, truth->puzzle, truth->budget, .prints = prints};
    walk_list(&task, (TourListener){keep, &list});
    qsort(prints, list.count, sizeof *prints, compare_prints);
    insist(truth,
           list.count == truth->count &&
               memcmp(prints, truth->prints, list.count * sizeof *prints) == 0,
           "walk_list is wrong");
}

/* On boards this small the library never gets as far as these. */
static void check_finders(Arena *arena, const Catch *truth) {
    TourTask task = task_of(arena, truth->puzzle);
    Answer answers[] = {repair_suits(task.tour) ? repair_find(&task) : (Answer){0},
                        clauses_suit(task.tour) ? clauses_find(&task) : (Answer){0}};
    for (size_t i = 0; i < LENGTH_OF(answers); i++) {
        lf_status status = answers[i].status;
        insist(truth, status == LF_UNKNOWN || status == status_of(truth), "a finder is wrong");
        insist(truth, status != LF_SOLVED || is_valid(truth, answers[i].itinerary),
               "a finder's tour is refused");
    }
}

static bool tally(void *context, const lf_result *solution) {
    *(size_t *)context += lf_result_route(solution, 0) != NULL;
    return true;
}

static void check_library(lf_solver *solver, const Catch *truth) {
    lf_puzzle *puzzle =
        lf_puzzle_parse(NULL, &(lf_source){.text = truth->text, .length = strlen(truth->text)});
    size_t listed = 0;
    lf_result *results[] = {lf_solve(solver, puzzle), lf_count(solver, puzzle),
                            lf_list(solver, puzzle, tally, &listed)};
    const char *count = lf_result_summary(results[1])->solutions;
    insist(truth, lf_result_summary(results[0])->status == status_of(truth), "lf_solve is wrong");
    insist(truth, count && strtoull(count, NULL, 10) == truth->count, "lf_count is wrong");
    insist(truth, listed == truth->count, "lf_list is wrong");
    for (size_t i = 0; i < LENGTH_OF(results); i++)
        lf_result_free(results[i]);
    lf_puzzle_free(puzzle);
}

static void random_tours_agree_with_brute_force(void **state) {
    Arena *lasting = *state;
    uint64_t *prints = ARENA_NEW(lasting, uint64_t, (size_t)2 * MOST_TRIES);
    lf_solver *solver = lf_solver_new(NULL, NULL);
    unsigned possible = 0;
    unsigned impossible = 0;
    for (uint64_t seed = 1; seed <= TRIALS; seed++) {
        Arena arena = {.budget = lasting->budget};
        Catch truth = {random_tour_text(&arena, seed), .budget = arena.budget, .prints = prints};
        truth.puzzle = try_input(&arena, (ParseInput){.text = truth.text}).puzzle;
        if (truth.puzzle)
            try_orders(&truth, 0, 0, 0);
        if (truth.puzzle && truth.tries < MOST_TRIES) {
            drop_repeats(&truth);
            check_walk(&arena, &truth, prints + MOST_TRIES);
            check_finders(&arena, &truth);
            check_library(solver, &truth);
            possible += truth.count > 0;
            impossible += truth.count == 0;
        }
        arena_free(&arena);
    }
    lf_solver_free(solver);
    assert_in_range(possible, TRIALS / 5, TRIALS);
    assert_in_range(impossible, TRIALS / 10, TRIALS);
}

static void known_counts_are_met(void **state) {
    static const char *const cases[][2] = {
        {"board grid 6x6\ntour closed knight\n", "9862"},
        {"board grid 5x5\ntour open knight\n", "1728"},
        {"board grid 6x6\ntour closed knight\nsymmetric quarter-turn\n", "10"},
        {"board grid 7x7\ntour open knight\nvisit a7 first\nvisit a1 at 13\nvisit d4 at 25\n"
         "symmetric half-turn\n",
         "2208"}};
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        TourTask task = task_of(*state, accept_text(*state, cases[i][0]));
        Answer answer = walk_count(&task);
        assert_string_equal(big_decimal(*state, &answer.solutions), cases[i][1]);
    }
}

/* A row of diamonds, each of which can be crossed in two ways. */
static void a_count_may_outgrow_a_word(void **state) {
    enum { DIAMONDS = 70 };
    Text text = {.arena = *state};
    text_format(&text, "board graph\ncells 1..%d\n", 3 * DIAMONDS + 1);
    for (unsigned at = 1; at < 3 * DIAMONDS; at += 3)
        text_format(&text, "loop %u %u %u %u\nline %u %u\n", at, at + 1, at + 3, at + 2, at + 1,
                    at + 2);
    text_format(&text, "tour open\nvisit 1 first\nvisit %d last\n", 3 * DIAMONDS + 1);
    TourTask task = task_of(*state, accept_text(*state, text_string(&text)));
    Answer answer = walk_count(&task);
    assert_string_equal(big_decimal(*state, &answer.solutions), "1180591620717411303424");
}

static void it_gives_up_when_the_effort_is_spent(void **state) {
    static const char *const texts[] = {"board grid 8x8\ntour closed knight\n",
                                        "board grid 8x8\ntour 2 closed knight\ncongruent\n"};
    for (size_t i = 0; i < LENGTH_OF(texts); i++) {
        TourTask task = task_of(*state, accept_text(*state, texts[i]));
        task.effort = 1000;
        Answer answer = walk_count(&task);
        assert_int_equal(answer.status, LF_UNKNOWN);
        assert_int_equal(answer.limit, LF_LIMIT_NONE);
    }
}

static void a_long_route_needs_no_deep_stack(void **state) {
    TourTask task = task_of(*state, accept_text(*state, "board grid 200x200\ntour open\n"));
    Answer answer = walk_find(&task);
    assert_int_equal(answer.status, LF_SOLVED);
    assert_null(judge_itinerary(*state, task.puzzle, answer.itinerary).reason);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(random_tours_agree_with_brute_force), ARENA_TEST(known_counts_are_met),
        ARENA_TEST(a_count_may_outgrow_a_word), ARENA_TEST(it_gives_up_when_the_effort_is_spent),
        ARENA_TEST(a_long_route_needs_no_deep_stack)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
