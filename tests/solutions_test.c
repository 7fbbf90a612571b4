/* Lists, counts and samples of solutions, against a walk through every sequence of moves. */
#include "base/keyset.h"
#include "model/goal.h"
#include "model/replay.h"
#include "study/solutions.h"
#include "support/parsing.h"
#include "support/random_puzzle.h"

#include <string.h>

enum { SEEDS = 250, MOST_STEPS = 20000, MOST_MOVES = 40, MOST_CELLS = 64, MOST_LISTED = 400 };

/* A solution is known by a hash of its positions. */
static uint64_t extend(uint64_t trail, const Puzzle *puzzle, const Value *position) {
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        trail = hash_step(trail, (uint64_t)position[cell] + 1);
    return trail;
}

typedef struct {
    const Space *space;
    uint32_t most_units, steps;
    KeySet trails;
} Walk;

/* `trail` has the positions before the unit that `last` belongs to. */
static void walk_on(Walk *walk, const Value *state, const Move *last, uint64_t trail,
                    uint32_t units, uint32_t moves) {
    const Space *space = walk->space;
    if (moves == MOST_MOVES)
        walk->steps = MOST_STEPS;
    if (++walk->steps > MOST_STEPS)
        return;
    uint64_t closed = extend(trail, space->puzzle, state);
    bool won = space->is_goal(space, state);
    if (won)
        keyset_add(&walk->trails, &closed);
    Move *legal = test_malloc((space->max_moves + 1) * sizeof *legal);
    uint32_t count = space->list_moves(space, state, NO_CELL, legal);
    for (uint32_t i = 0; i < count; i++) {
        Value next[2 * MOST_CELLS];
        space->apply(space, state, legal[i], next);
        if (move_cost(space->puzzle->metric, last, legal[i]) == 0)
            walk_on(walk, next, &legal[i], trail, units, moves + 1);
        else if (!won && units < walk->most_units)
            walk_on(walk, next, &legal[i], closed, units + 1, moves + 1);
    }
    test_free(legal);
}

typedef struct {
    const Puzzle *puzzle;
    Arena *arena;
    uint64_t trails[MOST_LISTED];
    size_t count, limit;
} Heard;

static bool hear(void *context, const Answer *solution) {
    Heard *heard = context;
    Game game;
    assert_true(game_begin(&game, heard->arena, heard->puzzle));
    uint64_t trail = 0;
    for (uint32_t i = 0; i < solution->move_count; i++) {
        uint64_t closed = extend(trail, heard->puzzle, game.state);
        assert_true(action_applies(&heard->puzzle->actions[solution->moves[i].id], game.state));
        if (game_play(&game, &solution->moves[i], 1))
            trail = closed;
    }
    assert_true(game_is_won(&game));
    assert_int_equal(game.length, solution->length);
    heard->trails[heard->count++] = extend(trail, heard->puzzle, game.state);
    return heard->count < heard->limit;
}

static Answer listen(Study *study, Heard *heard, bool at_random, size_t most_mapped) {
    SolutionsWanted wanted = {hear, heard, at_random, most_mapped};
    return study_solutions(study, heard->puzzle, wanted, heard->arena);
}

/* Returns false if there was too much to compare. */
static bool agrees_with_walk(Study *study, const Puzzle *puzzle, Arena *arena, size_t most_mapped) {
    Answer counted = study_ask(study, puzzle, QUESTION_COUNT, arena);
    if (counted.status == LF_IMPOSSIBLE)
        return false;
    uint32_t resting = puzzle->rest == REST_MOST ? counted.resting : puzzle->rest;
    if (counted.status == LF_ERROR && puzzle->rest == REST_MOST)
        return false;
    Walk walk = {.space = space_of_rules(arena, puzzle, resting),
                 .most_units = puzzle->all_solutions ? UINT32_MAX : counted.length,
                 .trails = {.budget = arena->budget, .words = 1}};
    walk_on(&walk, walk.space->start, NULL, 0, 0, 0);
    bool is_whole = walk.steps <= MOST_STEPS;
    /* Play that must end cannot have infinitely many solutions. */
    assert_true(counted.status == LF_SOLVED || (puzzle->all_solutions && !is_whole));
    Heard heard = {.puzzle = puzzle, .arena = arena, .limit = MOST_LISTED};
    if (counted.status == LF_SOLVED && counted.solutions.limbs[0] < MOST_LISTED) {
        assert_int_equal(listen(study, &heard, false, most_mapped).status, LF_SOLVED);
        assert_int_equal(heard.count, counted.solutions.limbs[0]);
    }
    for (size_t i = 0; i < heard.count; i++) {
        assert_true(!is_whole || keyset_find(&walk.trails, &heard.trails[i]) != NO_KEY);
        for (size_t j = 0; j < i; j++)
            assert_true(heard.trails[i] != heard.trails[j]);
    }
    if (is_whole)
        assert_int_equal(walk.trails.count, counted.solutions.limbs[0]);
    keyset_free(&walk.trails);
    return is_whole;
}

/* Few random puzzles must end, so this keeps the moves that go one way, and sets a goal ahead. */
static Puzzle one_way(Arena *arena, Puzzle puzzle, uint64_t seed) {
    Action *actions = ARENA_NEW(arena, Action, puzzle.action_count);
    uint32_t kept = 0;
    for (uint32_t id = 0; id < puzzle.action_count; id++)
        if (puzzle.actions[id].from < puzzle.actions[id].to)
            actions[kept++] = puzzle.actions[id];
    puzzle.actions = actions;
    puzzle.action_count = kept;
    Game game;
    assert_true(game_begin(&game, arena, &puzzle));
    Move *legal = ARENA_NEW(arena, Move, game.space->max_moves);
    for (int step = 0; step < 6; step++) {
        uint32_t count = game_list_moves(&game, NO_CELL, legal);
        if (count > 0)
            game_play(&game, &legal[random_below(&seed, count)], 1);
    }
    return *puzzle_with_goal(arena, &puzzle, game.state);
}

static void compare_random_puzzles(Arena *shared, bool any_length, size_t most_mapped) {
    Study *study = study_new(shared->budget);
    unsigned compared = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Arena arena = {.budget = shared->budget};
        char text[RANDOM_PUZZLE_BYTES];
        random_puzzle_text(seed, text, sizeof text);
        Puzzle puzzle = *accept_text(&arena, text);
        if (any_length && seed % 4 > 0)
            puzzle = one_way(&arena, puzzle, seed);
        puzzle.all_solutions = any_length;
        if (puzzle.goal_count > 0 && puzzle.cell_count <= MOST_CELLS)
            compared += agrees_with_walk(study, &puzzle, &arena, most_mapped);
        arena_free(&arena);
    }
    study_free(study);
    assert_true(compared >= SEEDS / 3);
}

static void mapped_lists_have_each_shortest_solution_once(void **state) {
    compare_random_puzzles(*state, false, 0);
}

static void lists_by_the_engines_have_each_shortest_solution_once(void **state) {
    compare_random_puzzles(*state, false, 1);
}

static void lists_of_any_length_have_each_solution_once(void **state) {
    compare_random_puzzles(*state, true, 0);
}

static void samples_are_the_same_from_a_map_and_from_the_engines(void **state) {
    Arena *arena = *state;
    Study *study = study_new(arena->budget);
    for (uint64_t seed = 0; seed < SEEDS / 2; seed++) {
        char text[RANDOM_PUZZLE_BYTES];
        random_puzzle_text(seed, text, sizeof text);
        Heard mapped = {.puzzle = accept_text(arena, text), .arena = arena, .limit = 4};
        Heard asked = mapped;
        assert_int_equal(listen(study, &mapped, true, 0).status,
                         listen(study, &asked, true, 1).status);
        assert_int_equal(mapped.count, asked.count);
        assert_memory_equal(mapped.trails, asked.trails, sizeof mapped.trails);
    }
    study_free(study);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(mapped_lists_have_each_shortest_solution_once),
        ARENA_TEST(lists_by_the_engines_have_each_shortest_solution_once),
        ARENA_TEST(lists_of_any_length_have_each_solution_once),
        ARENA_TEST(samples_are_the_same_from_a_map_and_from_the_engines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
