/* The ground rules and goals, against a naive reading of the text. */
#include "model/goal.h"
#include "support/naive_rules.h"
#include "support/parsing.h"
#include "support/random_puzzle.h"

#include <stdlib.h>
#include <string.h>

enum { PUZZLES = 1500, WALK = 16, MOST_DIRECTIONS = 64 };

typedef struct Comparison {
    char text[RANDOM_PUZZLE_BYTES];
    const Puzzle *puzzle;
    NaivePuzzle naive;
    Value position[NAIVE_CELLS];
    char names[NAIVE_CELLS + 1];
    NaiveWay way_of_direction[MOST_DIRECTIONS];
    bool direction_seen[MOST_DIRECTIONS];
    NaiveMove moves[NAIVE_MOVES];
} Comparison;

static void require(const Comparison *comparison, bool truth, const char *what) {
    if (!truth)
        fail_msg("%s, at %s in\n%s", what, comparison->names, comparison->text);
}

/* Names follow their pieces, as they must to tell interchangeable blocks apart. */
static void name_after(const Comparison *comparison, const Action *action, char *after) {
    memcpy(after, comparison->names, sizeof comparison->names);
    for (uint32_t i = 0; i < action->rewrite->length; i++) {
        const Slot *slot = &action->rewrite->slots[i];
        after[action->cells[i]] =
            *(slot->source == NO_SOURCE ? comparison->puzzle->values[slot->result].name
                                        : &comparison->names[action->cells[slot->source]]);
    }
}

static bool is_same_way(NaiveWay a, NaiveWay b) {
    return a.line == b.line && a.x * b.y == a.y * b.x && (a.x > 0) == (b.x > 0) &&
           (a.y > 0) == (b.y > 0) && (a.x < 0) == (b.x < 0) && (a.y < 0) == (b.y < 0);
}

static void check_direction(Comparison *comparison, uint32_t direction, NaiveWay way) {
    assert_in_range(direction, 0, MOST_DIRECTIONS - 1);
    NaiveWay opposite = {way.line, -way.x, -way.y};
    for (uint32_t other = 0; other < MOST_DIRECTIONS; other++) {
        if (!comparison->direction_seen[other])
            continue;
        NaiveWay known = comparison->way_of_direction[other];
        require(comparison, is_same_way(known, way) == (other == direction), "a wrong direction");
        if (other != direction)
            require(comparison, is_same_way(known, opposite) == (other == (direction ^ 1)),
                    "a wrong opposite direction");
    }
    comparison->direction_seen[direction] = true;
    comparison->way_of_direction[direction] = way;
}

static void match_action(Comparison *comparison, const Action *action, int count, bool *matched) {
    char after[NAIVE_CELLS + 1];
    name_after(comparison, action, after);
    const NaiveMove *match = NULL;
    bool has_one_way = true;
    for (int i = 0; i < count; i++) {
        const NaiveMove *move = &comparison->moves[i];
        if (strcmp(move->rule, action->rewrite->name) != 0 || (Cell)move->from != action->from ||
            (Cell)move->to != action->to || strcmp(move->after, after) != 0)
            continue;
        has_one_way = has_one_way && (!match || is_same_way(match->way, move->way));
        match = move;
        matched[i] = true;
    }
    require(comparison, match != NULL, "a move that the text does not allow");
    if (match && has_one_way)
        check_direction(comparison, action->direction, match->way);
}

/* Compares the moves of one position, and returns a random one, or NULL. */
static const Action *compare_moves(Comparison *comparison, uint64_t *seed) {
    const Puzzle *puzzle = comparison->puzzle;
    int count = naive_moves(&comparison->naive, comparison->names, comparison->moves);
    bool matched[NAIVE_MOVES] = {0};
    const Action *chosen = NULL;
    for (uint32_t id = 0, legal = 0; id < puzzle->action_count; id++) {
        if (!action_applies(&puzzle->actions[id], comparison->position))
            continue;
        match_action(comparison, &puzzle->actions[id], count, matched);
        if (random_below(seed, ++legal) == 0)
            chosen = &puzzle->actions[id];
    }
    for (int i = 0; i < count; i++)
        require(comparison, matched[i], "a move is missing");
    return chosen;
}

static void play(Comparison *comparison, const Action *action) {
    Value before[NAIVE_CELLS];
    char after[NAIVE_CELLS + 1];
    memcpy(before, comparison->position, sizeof before);
    action_apply(action, before, comparison->position);
    name_after(comparison, action, after);
    memcpy(comparison->names, after, sizeof after);
}

/* Returns how many of the positions were goals. */
static unsigned compare_walk(Comparison *comparison, uint64_t seed) {
    const Puzzle *puzzle = comparison->puzzle;
    assert_int_equal(puzzle->cell_count, comparison->naive.cell_count);
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        assert_string_equal(puzzle->cells[cell].name, comparison->naive.names[cell]);
        comparison->position[cell] = puzzle->start[cell];
        comparison->names[cell] = puzzle->start_names[cell][0];
    }
    assert_string_equal(comparison->names, comparison->naive.start);
    unsigned goals = 0;
    for (unsigned step = 0; step < WALK; step++) {
        for (Cell cell = 0; !puzzle->blocks && cell < puzzle->cell_count; cell++)
            require(comparison,
                    puzzle->values[comparison->position[cell]].name[0] == comparison->names[cell],
                    "a wrong value");
        bool is_goal = puzzle_is_goal(puzzle, comparison->position);
        require(comparison, is_goal == naive_is_goal(&comparison->naive, comparison->names),
                "the goal tests differ");
        goals += is_goal;
        const Action *action = compare_moves(comparison, &seed);
        if (!action)
            break;
        play(comparison, action);
    }
    return goals;
}

static void random_puzzles_move_as_their_text_says(void **state) {
    unsigned reached_a_goal = 0;
    for (uint64_t seed = 0; seed < PUZZLES; seed++, arena_free(*state)) {
        Comparison *comparison = ARENA_NEW(*state, Comparison, 1);
        random_puzzle_text(seed, comparison->text, sizeof comparison->text);
        comparison->puzzle = accept_text(*state, comparison->text);
        naive_read(comparison->text, &comparison->naive);
        reached_a_goal += compare_walk(comparison, seed) > 0;
    }
    assert_true(reached_a_goal > PUZZLES / 10);
}

static void random_puzzles_cover_the_language(void **state) {
    static const char *const features[] = {
        "board grid", "board line", "board ring", "board triangle", "board graph",
        "loop",       "blocks",     " - ",        "knight",         "leap(",
        "rule jump",  "rule take",  "rule push",  "rule swap",      "rule place",
        "fix",        "rest 1",     "rest most",  "on any",         "on all",
        "count",      "distinct",   "around",     "chain",          "\nand",
        "runs",       "plays"};
    unsigned *uses = ARENA_NEW(*state, unsigned, LENGTH_OF(features));
    for (uint64_t seed = 0; seed < 400; seed++) {
        char text[RANDOM_PUZZLE_BYTES];
        random_puzzle_text(seed, text, sizeof text);
        for (size_t i = 0; i < LENGTH_OF(features); i++)
            uses[i] += strstr(text, features[i]) != NULL;
    }
    for (size_t i = 0; i < LENGTH_OF(features); i++)
        if (uses[i] < 3)
            fail_msg("only %u puzzles have '%s'", uses[i], features[i]);
}

static const char *all_moves(void **state, const char *text) {
    return describe_moves(*state, accept_text(*state, text), NULL);
}

static void repeated_actions_are_dropped(void **state) {
    assert_string_equal(all_moves(state, "start A .\nrule s right orthogonal: A . -> . A"),
                        "a1-b1 b1-a1");
    assert_string_equal(all_moves(state, "start A .\nrule s: A . -> . A\nrule s: . A -> A ."),
                        "a1-b1 b1-a1");
    assert_string_equal(all_moves(state, "start A .\nrule s: A . -> . A\nrule t left: A . -> . A"),
                        "a1-b1 b1-a1 b1-a1");
    assert_string_equal(all_moves(state, "board graph\ncells a b\nline a b\nline a b\n"
                                         "start A .\nrule s: A . -> . A"),
                        "a-b b-a");
    assert_string_equal(all_moves(state, "start A .\nrule flip: A -> ."), "a1-a1 b1-b1");
}

static void runs_have_distinct_cells_that_all_exist(void **state) {
    assert_string_equal(all_moves(state, "board ring 2\nstart A .\nrule j: A . . -> . . A"), "");
    assert_string_equal(all_moves(state, "start A - .\nrule j: A ? . -> . ? A"), "");
    assert_string_equal(all_moves(state, "start A - .\nrule j leap(0,2): A . -> . A"),
                        "a1-c1 c1-a1");
    assert_string_equal(all_moves(state, "board graph\ncells a b c\nline a b\nline b c\n"
                                         "start A . .\nrule j: A . . -> . . A"),
                        "");
}

static void rules_that_can_never_apply_give_no_actions(void **state) {
    assert_string_equal(all_moves(state, "start A .\nrule s: A . -> . A\nfix A"), "");
    assert_string_equal(all_moves(state, "start A B\nrule s: A . -> . A"), "");
}

static void groups_stay_sets(void **state) {
    const Puzzle *puzzle =
        accept_text(*state, "board grid 20x20\nstart 1..399 .\nrule s: any . -> . any\nfix 7");
    assert_int_equal(puzzle->action_count, 4 * 20 * 19);
    const Slot *slots = puzzle->actions[0].rewrite->slots;
    assert_int_equal(bitset_count(slots[0].accepts, puzzle->set_words), 398);
    assert_false(bitset_has(slots[0].accepts, 7));
    assert_int_equal(slots[0].source, NO_SOURCE);
    assert_int_equal(slots[1].source, 0);
}

static uint32_t count_block_values(void **state, const char *more) {
    const char *text =
        arena_format(*state, "blocks\nstart A A B B C C .\nrule s: any . -> . any\n%s", more);
    return accept_text(*state, text)->value_count - 1;
}

static void blocks_are_interchangeable_until_something_tells_them_apart(void **state) {
    assert_int_equal(count_block_values(state, ""), 2);
    assert_int_equal(count_block_values(state, "goal any on g1"), 2);
    assert_int_equal(count_block_values(state, "goal A on g1"), 4);
    assert_int_equal(count_block_values(state, "fix A"), 4);
    assert_int_equal(count_block_values(state, "rule t: B . -> . B"), 4);
    assert_int_equal(count_block_values(state, "group g = A B\ngoal g on g1"), 4);
    assert_int_equal(count_block_values(state, "goal distinct a1 c1"), 6);
}

static void a_fully_drawn_block_goal_is_one_position(void **state) {
    const Puzzle *puzzle =
        accept_text(*state, "blocks\nstart A A .\ngoal . A A\nrule s: any . -> . any");
    const Condition *goal = puzzle->goals[0].conditions;
    for (uint32_t i = 0; i < 3; i++) {
        Value value = EMPTY;
        assert_true(set_is_single(puzzle, goal->sets[i], &value));
        assert_int_equal(value, i);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(random_puzzles_move_as_their_text_says),
        ARENA_TEST(random_puzzles_cover_the_language),
        ARENA_TEST(repeated_actions_are_dropped),
        ARENA_TEST(runs_have_distinct_cells_that_all_exist),
        ARENA_TEST(rules_that_can_never_apply_give_no_actions),
        ARENA_TEST(groups_stay_sets),
        ARENA_TEST(blocks_are_interchangeable_until_something_tells_them_apart),
        ARENA_TEST(a_fully_drawn_block_goal_is_one_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
