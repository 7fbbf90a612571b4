/* The heuristic search and the sharing of a budget, against the referee. */
#include "model/replay.h"
#include "study/hunt.h"
#include "study/study.h"
#include "support/parsing.h"
#include "support/random_puzzle.h"
#include "support/random_slides.h"

#include <stdlib.h>
#include <string.h>

static const char TOADS_AND_FROGS[] = "board grid 5x5\n"
                                      "start W*12 . B*12\n"
                                      "goal  B*12 . W*12\n"
                                      "rule slide right down: W .   -> . W\n"
                                      "rule jump  right down: W B . -> . B W\n"
                                      "rule slide left up:    B .   -> . B\n"
                                      "rule jump  left up:    B W . -> . W B\n";

static Answer solve(Arena *arena, const Puzzle *puzzle, const lf_host *host, lf_options options) {
    Budget budget;
    budget_init(&budget, host, &options);
    Study *study = study_new(&budget);
    assert_non_null(study);
    Answer answer = study_ask(study, puzzle, QUESTION_SOLVE, arena);
    study_free(study);
    assert_int_equal(budget.used, 0);
    return answer;
}

static Answer referee(Arena *arena, const Puzzle *puzzle) {
    return solve(arena, puzzle, NULL, (lf_options){.engine = LF_ENGINE_PLAIN});
}

static Trail hunt_for(Arena *arena, const Puzzle *puzzle, const lf_host *host, unsigned steps,
                      uint32_t *bound) {
    Budget budget;
    budget_init(&budget, host, &(lf_options){.threads = 2});
    Task task = {.budget = &budget,
                 .results = arena,
                 .puzzle = puzzle,
                 .space = space_of_rules(arena, puzzle, 0)};
    Hunt hunt = {.task = &task};
    for (unsigned step = 0; step < steps && !hunt.is_over; step++)
        hunt_step(&hunt);
    hunt_close(&hunt);
    *bound = distance_bound(&task);
    assert_int_equal(budget.used, 0);
    return hunt.best;
}

static bool wins(Arena *arena, const Puzzle *puzzle, const Trail *trail) {
    Game game;
    assert_true(game_begin(&game, arena, puzzle));
    for (uint32_t i = 0; i < trail->count; i++) {
        if (!action_applies(&puzzle->actions[trail->moves[i].id], game.state))
            return false;
        game_play(&game, &trail->moves[i], 1);
    }
    return game_is_won(&game) && game.length == trail_length(trail, puzzle);
}

/* LEAPFROG_SEEDS multiplies the number of puzzles, for a longer soak. */
static uint64_t seed_count(uint64_t seeds) {
    const char *multiple = getenv("LEAPFROG_SEEDS");
    return seeds * (multiple ? strtoull(multiple, NULL, 10) : 1);
}

static const Puzzle *draw_puzzle(Arena *arena, uint64_t seed, char *text) {
    arena_free(arena);
    (seed % 3 == 0 ? random_slides_text : random_puzzle_text)(seed, text, RANDOM_PUZZLE_BYTES);
    return accept_text(arena, text);
}

static void beams_win_and_bounds_hold(void **state) {
    Arena *arena = *state;
    char text[RANDOM_PUZZLE_BYTES];
    unsigned solvable = 0;
    unsigned found = 0;
    unsigned tight = 0;
    lf_host host;
    lf_host_open(&host);
    for (uint64_t seed = 0; seed < seed_count(300); seed++) {
        const Puzzle *puzzle = draw_puzzle(arena, seed, text);
        if (puzzle->rest == REST_MOST)
            continue;
        Answer truth = referee(arena, puzzle);
        uint32_t bound = 0;
        Trail alone = hunt_for(arena, puzzle, NULL, 2, &bound);
        Trail trail = hunt_for(arena, puzzle, &host, 2, &bound);
        if (trail.found && !wins(arena, puzzle, &trail))
            fail_msg("the trail does not win\n%s", text);
        if (truth.status == LF_SOLVED && bound > truth.length)
            fail_msg("the bound is %u, and the shortest %u\n%s", bound, truth.length, text);
        if (alone.count != trail.count ||
            (trail.count > 0 && memcmp(alone.moves, trail.moves, trail.count * sizeof(Move)) != 0))
            fail_msg("two threads find another trail\n%s", text);
        solvable += truth.status == LF_SOLVED;
        found += trail.found;
        tight += bound > 0 && bound == truth.length;
    }
    lf_host_close(&host);
    assert_true(solvable > 100);
    assert_true(found > solvable * 9 / 10);
    assert_true(tight > solvable / 10);
}

static bool is_honest(const Answer *answer, const Answer *truth) {
    if (answer->status == LF_ERROR)
        return false;
    if (truth->status == LF_IMPOSSIBLE)
        return answer->status != LF_SOLVED && !answer->has_moves;
    return answer->status != LF_IMPOSSIBLE && answer->lower_bound <= truth->length &&
           (!answer->has_moves || answer->resting >= truth->resting) &&
           (!answer->optimal || answer->length == truth->length);
}

/* A clock that ticks when it is read cuts the work at the same places on every run. */
static double tick(void *context) {
    return ++*(double *)context;
}

static void any_limit_leaves_an_honest_answer(void **state) {
    Arena *arena = *state;
    char text[RANDOM_PUZZLE_BYTES];
    double ticks = 0;
    lf_host host = {.context = &ticks, .now = tick};
    unsigned unproved = 0;
    for (uint64_t seed = 0; seed < seed_count(80); seed++) {
        const Puzzle *puzzle = draw_puzzle(arena, seed, text);
        Answer truth = referee(arena, puzzle);
        const lf_options ways[] = {{.quick = true},
                                   {.seconds = (double)(10 + seed % 40 * 5)},
                                   {.seconds = (double)(100 + seed % 50 * 20)},
                                   {.seconds = (double)(20 + seed % 40 * 5), .quick = true},
                                   {.memory = 20000 + (size_t)(seed % 40) * 8000},
                                   {.memory = 20000 + (size_t)(seed % 30) * 8000, .quick = true}};
        for (size_t way = 0; way < LENGTH_OF(ways); way++) {
            Answer answer = solve(arena, puzzle, ways[way].seconds > 0 ? &host : NULL, ways[way]);
            if (!is_honest(&answer, &truth) || (way == 0 && answer.status != truth.status))
                fail_msg("seed %u, way %zu: status %d, length %u, bound %u, not %d, %u\n%s",
                         (unsigned)seed, way, answer.status, answer.length, answer.lower_bound,
                         truth.status, truth.length, text);
            unproved += answer.has_moves && !answer.optimal;
        }
    }
    assert_true(unproved > 3);
}

static void beams_find_the_shortest_way_under_one_way_rules(void **state) {
    const Puzzle *puzzle = accept_text(*state, TOADS_AND_FROGS);
    uint32_t bound = 0;
    Trail trail = hunt_for(*state, puzzle, NULL, 10, &bound);
    assert_true(wins(*state, puzzle, &trail));
    assert_int_equal(trail.count, 47);
    assert_int_equal(bound, 36);
}

static void later_steps_shorten_a_solution(void **state) {
    const Puzzle *puzzle = accept_text(*state, "board grid 5x5\nstart 24..1 .\ngoal 1..24 .\n"
                                               "rule slide: any . -> . any\n");
    uint32_t bound = 0;
    Trail first = hunt_for(*state, puzzle, NULL, 1, &bound);
    Trail later = hunt_for(*state, puzzle, NULL, 8, &bound);
    assert_true(wins(*state, puzzle, &first));
    assert_true(wins(*state, puzzle, &later));
    assert_true(later.count < first.count);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(beams_win_and_bounds_hold),
        ARENA_TEST(any_limit_leaves_an_honest_answer),
        ARENA_TEST(beams_find_the_shortest_way_under_one_way_rules),
        ARENA_TEST(later_steps_shorten_a_solution),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
