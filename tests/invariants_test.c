/* Refutations against plain play: on seeded random puzzles, every position that can be reached is
 * visited, and every argument is checked, as argument.h words it, along every move. */
#include "analysis/argument.h"
#include "analysis/linear_program.h"
#include "analysis/scales.h"
#include "base/keyset.h"
#include "base/text.h"
#include "model/goal.h"
#include "support/parsing.h"
#include "support/random_puzzle.h"
#include "support/random_slides.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_POSITIONS = 3000,
    MOST_ARRANGEMENTS = 5000,
    MOST_CELLS = 64,
    KEY_WORDS = MOST_CELLS / 4
};

typedef struct {
    Arena arena;
    const char *text;
    const Puzzle *puzzle;
    const Refutation *refutation;
    unsigned solvable, impossible, refuted, covers_checked, pruned;
    unsigned kinds[ARGUMENT_ORDER + 1], moduli[4];
} Trial;

#define REQUIRE(trial, truth)                                      \
    do {                                                           \
        if (!(truth))                                              \
            fail_msg("%s is false of\n%s", #truth, (trial)->text); \
    } while (false)

static int64_t total_of(const Puzzle *puzzle, const Argument *argument, const Value *position) {
    int64_t total = 0;
    for (size_t cell = 0; cell < puzzle->cell_count; cell++)
        total += argument->weights[cell * puzzle->value_count + position[cell]];
    return total;
}

static bool same_parity(const Argument *argument, const Value *before, const Value *after) {
    unsigned parity = 0;
    for (uint32_t i = 0; i < argument->cell_count; i++) {
        Value was = before[argument->cells[i]];
        Value is = after[argument->cells[i]];
        unsigned copies = 0;
        parity += argument->colours[i] && (was == EMPTY) != (is == EMPTY);
        for (uint32_t j = 0; j < argument->cell_count; j++) {
            copies += after[argument->cells[j]] == was;
            parity += j < i && before[argument->cells[j]] > was;
            parity += j < i && after[argument->cells[j]] > is;
        }
        if (copies != 1)
            return false;
    }
    return parity % 2 == 0;
}

static uint32_t read_pieces(const Argument *argument, const Value *position, Value *pieces) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < argument->cell_count; i++)
        if (position[argument->cells[i]] != EMPTY)
            pieces[count++] = position[argument->cells[i]];
    return count;
}

static bool same_order(const Argument *argument, const Value *before, const Value *after) {
    Value twice[2 * MOST_CELLS];
    Value pieces[MOST_CELLS];
    uint32_t count = read_pieces(argument, before, twice);
    read_pieces(argument, before, twice + count);
    bool same = false;
    if (read_pieces(argument, after, pieces) == count)
        for (uint32_t turn = 0; turn <= (argument->cyclic ? count : 0); turn++)
            same |= memcmp(twice + turn, pieces, count * sizeof(Value)) == 0;
    return same;
}

static bool allows(const Puzzle *puzzle, const Argument *argument, const Value *before,
                   const Value *after) {
    if (argument->kind == ARGUMENT_PARITY)
        return same_parity(argument, before, after);
    if (argument->kind == ARGUMENT_ORDER)
        return same_order(argument, before, after);
    int64_t rise = total_of(puzzle, argument, after) - total_of(puzzle, argument, before);
    if (argument->kind == ARGUMENT_WEIGHT)
        return rise <= 0;
    return (argument->modulus ? rise % argument->modulus : rise) == 0;
}

static bool all_allow(const Trial *trial, const Value *before, const Value *after) {
    const Puzzle *puzzle = trial->puzzle;
    const Refutation *refutation = trial->refutation;
    for (size_t cell = 0; cell < puzzle->cell_count; cell++)
        if (!bitset_has(refutation->domains + cell * puzzle->set_words, after[cell]))
            return false;
    for (uint32_t i = 0; i < refutation->argument_count; i++)
        if (!allows(puzzle, &refutation->arguments[i], before, after))
            return false;
    return true;
}

static Scales scales_of(Trial *trial) {
    Facts *facts = facts_new(&trial->arena, trial->puzzle);
    facts_derive(facts, trial->puzzle->start);
    GoalList goals = {0};
    Findings findings = {&trial->arena, trial->puzzle,     facts,
                         &goals,        .by_parity = true, .by_supply = true};
    return findings_extend(&findings, SCRUTINY_WEIGHTS) ? (Scales){0} : scales_find(&findings);
}

/* No goal is condemned, and no move leads out of condemnation, so whatever is condemned is dead. */
static void play_everything(Trial *trial, const Scales *scales) {
    const Puzzle *puzzle = trial->puzzle;
    size_t bytes = puzzle->cell_count * sizeof(Value);
    KeySet seen = {.budget = trial->arena.budget, .words = (bytes + 7) / 8};
    uint64_t key[KEY_WORDS] = {0};
    Value before[MOST_CELLS];
    Value after[MOST_CELLS];
    bool solvable = false;
    keyset_add(&seen, memcpy(key, puzzle->start, bytes));
    for (uint32_t i = 0; i < seen.count && i < MOST_POSITIONS; i++) {
        memcpy(before, keyset_key(&seen, i), bytes);
        bool condemned = scales->count > 0 && !scales_allow(scales, before);
        bool wins = puzzle_is_goal(puzzle, before);
        REQUIRE(trial, !wins || (!condemned && !trial->refutation));
        solvable |= wins;
        trial->pruned += condemned;
        for (uint32_t id = 0; id < puzzle->action_count; id++) {
            if (!action_applies(&puzzle->actions[id], before))
                continue;
            action_apply(&puzzle->actions[id], before, memcpy(after, before, bytes));
            REQUIRE(trial, !trial->refutation || all_allow(trial, before, after));
            REQUIRE(trial, !condemned || !scales_allow(scales, after));
            keyset_add(&seen, memcpy(key, after, bytes));
        }
    }
    trial->solvable += solvable;
    trial->impossible += trial->refutation || (!solvable && seen.count <= MOST_POSITIONS);
    keyset_free(&seen);
}

/* Tries every way to fill the board, whatever the number of pieces, if there are few enough. */
static void check_cover(Trial *trial) {
    const Puzzle *puzzle = trial->puzzle;
    size_t ways = 1;
    for (Cell cell = 0; cell < puzzle->cell_count && ways <= MOST_ARRANGEMENTS; cell++)
        ways *= puzzle->value_count;
    trial->covers_checked += ways <= MOST_ARRANGEMENTS;
    Value position[MOST_CELLS];
    for (size_t way = 0; ways <= MOST_ARRANGEMENTS && way < ways; way++) {
        for (size_t cell = 0, digits = way; cell < puzzle->cell_count;
             cell++, digits /= puzzle->value_count)
            position[cell] = (Value)(digits % puzzle->value_count);
        REQUIRE(trial,
                !puzzle_is_goal(puzzle, position) || !all_allow(trial, puzzle->start, position));
    }
}

static void try_text(Trial *trial, const char *text, bool with_scales) {
    trial->text = text;
    trial->puzzle = try_input(&trial->arena, (ParseInput){.text = text}).puzzle;
    if (!trial->puzzle || trial->puzzle->goal_count == 0)
        return;
    REQUIRE(trial, trial->puzzle->cell_count <= MOST_CELLS);
    const Refutation *refutation = refute_by_rules(&trial->arena, trial->puzzle);
    trial->refutation = refutation;
    Scales scales = with_scales && !refutation ? scales_of(trial) : (Scales){0};
    play_everything(trial, &scales);
    if (!refutation)
        return;
    trial->refuted++;
    check_cover(trial);
    REQUIRE(trial, refutation->reason[strlen(refutation->reason) - 1] == '.');
    for (Cell cell = 0; refutation->marks && cell < trial->puzzle->cell_count; cell++)
        REQUIRE(trial, refutation->marks[cell][0] != '\0');
    for (uint32_t i = 0; i < refutation->argument_count; i++) {
        trial->kinds[refutation->arguments[i].kind]++;
        trial->moduli[refutation->arguments[i].modulus]++;
    }
}

static void add_random_cells(Text *text, uint64_t *seed, uint32_t cells, const char *words) {
    for (uint32_t cell = 0; cell < cells; cell++)
        text_format(text, " %c", words[random_below(seed, (uint32_t)strlen(words))]);
    text_add(text, "\n");
}

static void add_random_goal(Text *text, uint64_t *seed, uint32_t cells, bool two_kinds) {
    static const char *const PICTURES[][2] = {
        {"...o", "...ox"}, {"..o?", "..ox??"}, {"o.????", "ox.??????"}};
    uint32_t shape = random_below(seed, LENGTH_OF(PICTURES) + 2);
    text_add(text, "goal");
    if (shape < LENGTH_OF(PICTURES)) {
        add_random_cells(text, seed, cells, PICTURES[shape][two_kinds]);
        return;
    }
    text_format(text, " count o %s %u\n",
                random_below(seed, 2)   ? "="
                : random_below(seed, 2) ? "<="
                                        : ">=",
                (unsigned)random_below(seed, 5) + 1);
    if (shape == LENGTH_OF(PICTURES))
        text_add(text, "and o on any a1 c1 b2\n");
}

/* Pegs of one kind or two that are taken, placed or changed, with goals that owe nothing to play.
 */
static void random_pegs_text(uint64_t seed, char *out, size_t size) {
    static const char *const RULES[] = {
        "a: o o . -> . . o",      "a: o o . -> . . o", "a right up: o o . -> . . o",
        "a diagonal: o . -> . o", "a: . . . -> o o o", "a: o o -> . .",
        "a: o . -> o o",          "a: o o o -> . . .", "a: o . -> . o\nrule b: o o o -> . . .",
        "a: any x . -> . . any",  "a: o x . -> . . o", "a: o x -> x .",
        "a right: x . -> . x",    "a: o o -> x x",     "a down: any o -> o any"};
    enum { RULES_FOR_ONE_KIND = 9 };
    Budget budget;
    budget_init(&budget, NULL, NULL);
    Arena arena = {.budget = &budget};
    Text text = {.arena = &arena};
    bool two_kinds = random_below(&seed, 3) == 0;
    uint32_t columns = 3 + random_below(&seed, two_kinds ? 2 : 3);
    uint32_t rows = 2 + random_below(&seed, two_kinds ? 2 : 3);
    text_format(&text, "board grid %ux%u\nstart", (unsigned)columns, (unsigned)rows);
    add_random_cells(&text, &seed, columns * rows, two_kinds ? "oox." : "oo.");
    for (uint32_t goals = 1 + (random_below(&seed, 4) == 0); goals > 0; goals--)
        add_random_goal(&text, &seed, columns * rows, two_kinds);
    for (uint32_t rules = 1 + random_below(&seed, 2); rules > 0; rules--)
        text_format(&text, "rule %s\n",
                    RULES[random_below(&seed, two_kinds ? LENGTH_OF(RULES) : RULES_FOR_ONE_KIND)]);
    assert_true(text.length < size);
    memcpy(out, text_string(&text), text.length + 1);
    arena_free(&arena);
}

/* Pieces on a line or a ring, which now and then have a way to pass one another. */
static void random_track_text(uint64_t seed, char *out, size_t size) {
    static const char *const EXTRAS[] = {
        "", "", "", "rule jump: A B . -> . B A\n", "rule take: A B -> . A\n", "fix C\n"};
    char start[] = "A B C A . . .";
    char goal[sizeof start];
    uint32_t cells = 5 + random_below(&seed, 3);
    start[2 * cells - 1] = '\0';
    for (int copy = 0; copy < 2; copy++) {
        memcpy(goal, start, sizeof start);
        for (size_t i = 1; i < cells; i++) {
            char *other = &start[(size_t)2 * random_below(&seed, (uint32_t)i + 1)];
            char word = *other;
            *other = start[2 * i];
            start[2 * i] = word;
        }
    }
    for (uint32_t blanks = random_below(&seed, 5); blanks > 0; blanks--)
        goal[(size_t)2 * random_below(&seed, cells)] = '?';
    const char *board = random_below(&seed, 2) ? "ring" : "line";
    (void)snprintf(out, size, "board %s %u\nstart %s\ngoal %s\nrule slide: any . -> . any\n%s",
                   board, (unsigned)cells, start, goal,
                   EXTRAS[random_below(&seed, LENGTH_OF(EXTRAS))]);
}

static Trial try_seeds(const Arena *arena, void (*write)(uint64_t, char *, size_t),
                       uint64_t seeds) {
    Trial trial = {.arena = {.budget = arena->budget}};
    char text[RANDOM_PUZZLE_BYTES];
    for (uint64_t seed = 0; seed < seeds; seed++) {
        write(seed, text, sizeof text);
        try_text(&trial, text, seed % 8 == 0);
        arena_free(&trial.arena);
    }
    print_message("%u solvable; %u of %u impossible ones refuted\n", trial.solvable, trial.refuted,
                  trial.impossible);
    assert_true(trial.solvable > seeds / 8);
    trial.text = NULL;
    return trial;
}

static void puzzles_of_every_shape(void **state) {
    Trial trial = try_seeds(*state, random_puzzle_text, 800);
    assert_true(trial.refuted * 2 > trial.impossible);
}

/* Most of those that are missed have a cell that cuts the board in two. */
static void sliding_puzzles(void **state) {
    Trial trial = try_seeds(*state, random_slides_text, 500);
    assert_true(trial.refuted * 3 > trial.impossible);
    assert_true(trial.kinds[ARGUMENT_PARITY] > 10);
}

static void track_puzzles(void **state) {
    Trial trial = try_seeds(*state, random_track_text, 400);
    assert_true(trial.refuted * 2 > trial.impossible);
    assert_true(trial.kinds[ARGUMENT_ORDER] > 50);
}

static void peg_puzzles(void **state) {
    Trial trial = try_seeds(*state, random_pegs_text, 800);
    assert_true(trial.refuted * 2 > trial.impossible);
    assert_true(trial.covers_checked > 100);
    assert_true(trial.moduli[2] > 10);
    assert_true(trial.moduli[3] > 5);
    assert_true(trial.pruned > 0 || !can_solve_linear_programs());
}

static void each_cell_of_the_fifth_row_gets_small_weights(void **state) {
    if (!can_solve_linear_programs())
        skip();
    const Puzzle *puzzle =
        accept_text(*state, "board grid 11x11\nstart .*55 o*66\nrule jump: o o . -> . . o\n"
                            "goal o on any a11 b11 c11 d11 e11 f11 g11 h11 i11 j11 k11\n");
    const Refutation *refutation = refute_by_rules(*state, puzzle);
    assert_non_null(refutation);
    assert_in_range(refutation->argument_count, 1, 11);
    for (uint32_t i = 0; i < refutation->argument_count; i++) {
        assert_int_equal(refutation->arguments[i].kind, ARGUMENT_WEIGHT);
        for (size_t place = 0; place < weight_count(puzzle); place++)
            assert_true(llabs(refutation->arguments[i].weights[place]) < 10000);
    }
}

static void short_memory_gives_nothing_or_the_truth(void **state) {
    static const char *const TEXTS[] = {
        "board grid 4x4\nstart . o*15\ngoal count o = 1\nrule jump: o o . -> . . o\n",
        "board line 9\nstart o*4 .*5\ngoal o on any 8 9\nrule jump: o o . -> . . o\n",
        "start 2 1 3 / 4 5 .\ngoal 1..5 .\nrule slide: any . -> . any\n",
        "board ring 5\nstart 1 2 3 . .\ngoal 2 1 3 ? ?\nrule slide: any . -> . any\n",
        "board line 5\nstart o o . . .\ngoal o o . o .\nrule jump: o o . -> . . o\n"};
    for (size_t i = 0; i < LENGTH_OF(TEXTS); i++) {
        Trial trial = {.arena = {.budget = ((Arena *)*state)->budget},
                       .text = TEXTS[i],
                       .puzzle = accept_text(*state, TEXTS[i])};
        for (uint64_t memory = 1000; memory < 1 << 20; memory += memory / 16) {
            Budget budget;
            budget_init(&budget, NULL, &(lf_options){.memory = memory});
            Arena arena = {.budget = &budget};
            trial.refutation = refute_by_rules(&arena, trial.puzzle);
            if (trial.refutation)
                play_everything(&trial, &(Scales){0});
            arena_free(&arena);
            assert_int_equal(budget.used, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(puzzles_of_every_shape),
        ARENA_TEST(sliding_puzzles),
        ARENA_TEST(track_puzzles),
        ARENA_TEST(peg_puzzles),
        ARENA_TEST(each_cell_of_the_fifth_row_gets_small_weights),
        ARENA_TEST(short_memory_gives_nothing_or_the_truth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
