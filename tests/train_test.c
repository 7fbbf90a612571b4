/* The engines for trains, against a naive search on the plain laws. */
#include "base/keyset.h"
#include "lang/parse.h"
#include "lang/train_runs.h"
#include "shunt/shunt.h"
#include "study/train.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { CELLS = 8, WORDS = 8, MOST_STATES = 1 << 16 };

static void add_position(Text *text, uint64_t *seed, const char *vehicles) {
    char cells[] = "........";
    for (; *vehicles != '\0'; vehicles++) {
        uint32_t cell = random_below(seed, CELLS);
        while (cells[cell] != '.')
            cell = (cell + 1) % CELLS;
        cells[cell] = *vehicles;
    }
    for (size_t cell = 0; cell < CELLS; cell++)
        text_format(text, " %c", cells[cell]);
    text_add(text, "\n");
}

static const Puzzle *random_puzzle(Arena *arena, uint64_t seed) {
    static const char *const tracks[] = {
        "line 1 2 3 4 7 8\nline 1 2 5 6 7 8\n", "line 1..6\nline 1 2 3 7 8\n",
        "line 1..5\nline 1 2 3 6\nline 1 2 7 8\n", "loop 3..8\nline 1..8\n",
        "line 1 2 3 5 6 7 8\nline 1 2 4 5 6 7 8\n"};
    static const char *const fleets[] = {"Eab", "Eaab", "EFa", "EFab"};
    const char *fleet = fleets[random_below(&seed, LENGTH_OF(fleets))];
    Text text = {.arena = arena};
    text_format(&text, "board graph\ncells 1..8\n%sengine E heading east\n%smetric %s\nstart",
                tracks[random_below(&seed, LENGTH_OF(tracks))],
                fleet[1] == 'F' ? "engine F heading west\n" : "",
                random_below(&seed, 3) ? "reversals" : "moves");
    add_position(&text, &seed, fleet);
    text_add(&text, random_below(&seed, 2) ? "goal train a E in 1 2\ngoal" : "goal");
    add_position(&text, &seed, fleet);
    text_add(&text, random_below(&seed, 2) ? "and E heading east\n" : "");
    text_add(&text, random_below(&seed, 4) ? "" : "admit E a to 5\n");
    return parse_puzzle(arena, &(ParseInput){.text = text_string(&text), .length = text.length})
        .puzzle;
}

typedef struct Naive {
    const Puzzle *puzzle;
    KeySet states;
    uint32_t *lengths;
    Value state[4 * WORDS];
    uint32_t length;
    bool changed;
} Naive;

static void reach(Naive *naive, const Value *state, uint32_t length) {
    uint64_t key[WORDS] = {0};
    memcpy(key, state, (CELLS + 1) * sizeof *state);
    uint32_t known = naive->states.count;
    uint32_t number = keyset_add(&naive->states, key);
    assert_true(number < MOST_STATES);
    if (number == known || length < naive->lengths[number]) {
        naive->lengths[number] = length;
        naive->changed = true;
    }
}

static bool visit(void *context, TrainRun run, const Value *after) {
    Naive *naive = context;
    reach(naive, after, naive->length + train_run_cost(naive->puzzle, naive->state, run));
    return true;
}

/* Goes over all the states until no length falls. */
static uint32_t naive_length(Arena *arena, const Puzzle *puzzle) {
    Naive naive = {.puzzle = puzzle,
                   .states = {.budget = arena->budget, .words = WORDS},
                   .lengths = ARENA_NEW(arena, uint32_t, MOST_STATES)};
    Value scratch[CELLS + 1];
    uint32_t least = SHUNT_NO_LENGTH;
    for (reach(&naive, puzzle->train->start, 0); naive.changed;) {
        naive.changed = false;
        for (uint32_t i = 0; i < naive.states.count; i++) {
            memcpy(naive.state, keyset_key(&naive.states, i), sizeof naive.state);
            naive.length = naive.lengths[i];
            if (train_is_goal(puzzle->train, naive.state))
                least = MIN(least, naive.length);
            train_each_run(puzzle->train, naive.state, scratch, visit, &naive);
        }
    }
    keyset_free(&naive.states);
    return least;
}

static void check_bounds(Arena *arena, const Puzzle *puzzle, uint32_t least) {
    Shunt shunt;
    assert_true(shunt_begin(&shunt, arena->budget, arena, puzzle));
    shunt_bound_by_order(&shunt, true, UINT64_MAX);
    shunt_bound_by_order(&shunt, false, UINT64_MAX);
    assert_true(shunt.lower_bound <= least);
    shunt_search_beam(&shunt, 4);
    assert_true(shunt.length >= least);
}

static void engines_agree_with_the_naive_search(void **unused) {
    (void)unused;
    uint32_t solved = 0;
    uint32_t impossible = 0;
    for (uint64_t seed = 1; seed <= 150; seed++) {
        Budget budget;
        budget_init(&budget, NULL, NULL);
        Arena arena = {.budget = &budget};
        const Puzzle *puzzle = random_puzzle(&arena, seed);
        if (puzzle) {
            uint32_t least = naive_length(&arena, puzzle);
            check_bounds(&arena, puzzle, least);
            Answer answer = ask_of_train(&budget, &arena, puzzle, QUESTION_SOLVE);
            assert_int_equal(answer.status, least == SHUNT_NO_LENGTH ? LF_IMPOSSIBLE : LF_SOLVED);
            impossible += answer.status == LF_IMPOSSIBLE;
            if (answer.status == LF_SOLVED) {
                solved++;
                assert_true(answer.optimal);
                assert_int_equal(answer.length, least);
                assert_true(train_replay_text(&arena, puzzle, answer.train_runs).replay.goal);
            }
        }
        arena_free(&arena);
    }
    assert_true(solved > 40 && impossible > 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(engines_agree_with_the_naive_search)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
