/* The engine for two-valued boards against the referee, on seeded random puzzles. */
#include "analysis/colouring.h"
#include "analysis/symmetry.h"
#include "base/keyset.h"
#include "base/text.h"
#include "search/pegs/rules.h"
#include "study/study.h"
#include "support/parsing.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CELLS = 64, REFEREE_MEMORY = 600 << 10, EVERY_SHORTCUT = 0xffff, MOST_MIRRORS = 4096 };
enum { MOST_POSITIONS_IN_PLAYS = 400, POSITION_WORDS = MOST_CELLS * sizeof(Value) / 8 };

typedef struct {
    uint64_t seed;
    Text text;
    unsigned cells;
    const char *names; /* what stands for 0 and for 1 */
} Writer;

static unsigned below(Writer *writer, unsigned bound) {
    return random_below(&writer->seed, bound);
}

static void write_board(Writer *writer, bool large) {
    Text *text = &writer->text;
    unsigned kind = below(writer, 6);
    unsigned side = large ? 5 + below(writer, 2) : 2 + below(writer, 3);
    writer->cells = large ? 23 + below(writer, 12) : 4 + below(writer, 10);
    if (kind < 2) {
        unsigned rows = large ? 5 : 3;
        writer->cells = side * rows;
        text_format(text, "board grid %ux%u\n", side, rows);
    } else if (kind == 2) {
        side += large ? 2 : 1;
        writer->cells = side * (side + 1) / 2;
        text_format(text, "board triangle %u\n", side);
    } else if (kind < 5) {
        text_format(text, "board %s %u\n", kind == 3 ? "line" : "ring", writer->cells);
    } else {
        text_format(text, "board graph\ncells 1..%u\nloop 1..%u\n", writer->cells, writer->cells);
        for (unsigned chords = 1 + below(writer, 6); chords > 0; chords--) {
            unsigned a = below(writer, writer->cells);
            text_format(text, "line %u %u %u\n", a + 1, (a + 2) % writer->cells + 1,
                        (a + 3 + below(writer, writer->cells - 3)) % writer->cells + 1);
        }
    }
    static const char *const ONE_WAY[] = {" right down", " up-left right", "",
                                          " right",      " clockwise",     " forward"};
    /* The first three can be played on a large board without filling it. */
    static const char *const RULES[] = {
        "1 1 0 -> 0 0 1", "1 0 -> 0 1",     "1 1 0 -> 0 1 1", "0 0 -> 0 1",     "0 0 1 -> 1 1 0",
        "1 1 -> 0 0",     "0 0 -> 1 1",     "1 0 1 -> 0 1 0", "x y -> y x",     "1 x 0 -> 0 x 1",
        "1 x -> x 0",     "x 1 y -> y 1 x", "1 0 -> 1 1",     "1 0 0 -> 0 0 1", "1 1 -> 1 0"};
    for (unsigned rules = 1 + below(writer, 5) / 2; rules > 0; rules--) {
        text_format(text, "rule r%u%s: ", rules, below(writer, 4) ? "" : ONE_WAY[kind]);
        bool sparing = large || below(writer, 4) == 0;
        for (const char *at = RULES[below(writer, sparing ? 3 : LENGTH_OF(RULES))]; *at; at++)
            text_add_bytes(text, *at == '0' || *at == '1' ? &writer->names[*at - '0'] : at, 1);
        text_add(text, "\n");
    }
}

/* A start that reads the same backwards is often symmetric. `W` is a wall. */
static void write_start(Writer *writer, bool large) {
    char start[MOST_CELLS];
    memset(start, writer->names[0], sizeof start);
    bool mirrored = below(writer, 3) == 0;
    unsigned pegs = large ? 2 + below(writer, 5) : 1 + below(writer, 2 * writer->cells);
    unsigned first = below(writer, writer->cells);
    for (unsigned i = 0; i < (mirrored ? (pegs + 1) / 2 : pegs); i++) {
        unsigned cell = (first + below(writer, large ? 8 : writer->cells)) % writer->cells;
        start[cell] = (char)(below(writer, 30) ? writer->names[1] : 'W');
        if (mirrored)
            start[writer->cells - 1 - cell] = start[cell];
    }
    text_add(&writer->text, "start");
    for (unsigned cell = 0; cell < writer->cells; cell++)
        text_format(&writer->text, " %c", start[cell]);
    text_add(&writer->text, "\n");
}

static void walk(Writer *writer, const Puzzle *puzzle, Value *position) {
    size_t bytes = puzzle->cell_count * sizeof *position;
    memcpy(position, puzzle->start, bytes);
    for (unsigned tries = below(writer, 20 * puzzle->action_count + 1); tries > 0; tries--) {
        const Action *action = &puzzle->actions[below(writer, puzzle->action_count)];
        Value before[MOST_CELLS];
        memcpy(before, position, bytes);
        if (action_applies(action, before))
            action_apply(action, before, position);
    }
}

/* The end of a walk, sometimes spoilt or blurred; or the start with its two values exchanged. */
static void write_goal(Writer *writer, const Puzzle *puzzle) {
    unsigned style = below(writer, 8);
    Value position[MOST_CELLS];
    walk(writer, puzzle, position);
    text_add(&writer->text, "goal");
    for (unsigned cell = 0; cell < writer->cells; cell++) {
        char name = puzzle->values[style == 0 ? puzzle->start[cell] : position[cell]].name[0];
        bool chosen = below(writer, writer->cells) < 3;
        if (name != 'W' && (style == 0 || (style == 1 && chosen)))
            name = writer->names[name == writer->names[0]];
        text_format(&writer->text, " %c", style == 2 && chosen ? '?' : name);
    }
    text_add(&writer->text, "\n");
}

/* NULL where the text has a slip, such as a rule that can never apply. */
static const Puzzle *random_peg_puzzle(Arena *arena, uint64_t seed, const char **text) {
    Writer writer = {.seed = hash_step(3, seed), .text = {.arena = arena}};
    writer.names = below(&writer, 3) ? ".o" : "AB";
    text_format(&writer.text, "group x y = %s\n", writer.names[0] == '.' ? "any" : "A B");
    bool large = below(&writer, 3) == 0;
    write_board(&writer, large);
    write_start(&writer, large);
    const Puzzle *puzzle = try_input(arena, (ParseInput){.text = text_string(&writer.text)}).puzzle;
    if (!puzzle)
        return NULL;
    for (unsigned goals = below(&writer, 4) ? 1 : 3; goals > 0; goals--)
        write_goal(&writer, puzzle);
    unsigned metric = below(&writer, 6);
    text_add(&writer.text, metric == 0 ? "metric plays\n" : metric == 1 ? "metric runs\n" : "");
    *text = text_string(&writer.text);
    return try_input(arena, (ParseInput){.text = *text}).puzzle;
}

typedef struct {
    lf_host host;
    Arena *arena;
    const char *text;
    unsigned solved, impossible, in_units, graded, within_block, beyond_chunk, symmetric;
} Trial;

static Answer ask(Trial *trial, const Puzzle *puzzle, Question question, lf_options options) {
    Budget budget;
    budget_init(&budget, &trial->host, &options);
    Study *study = study_new(&budget);
    assert_non_null(study);
    Answer answer = study_ask(study, puzzle, question, trial->arena);
    study_free(study);
    assert_int_equal(budget.used, 0);
    return answer;
}

static bool same_bytes(const void *a, const void *b, size_t count) {
    return count == 0 || memcmp(a, b, count) == 0;
}

static bool agree(Trial *trial, const Puzzle *puzzle, Question question, const Answer *a,
                  const Answer *b) {
    bool lists_all = b->depth_count > 0 && b->depths[b->depth_count - 1] <= MAX_FARTHEST;
    return a->status == b->status && a->length == b->length && a->optimal == b->optimal &&
           a->has_moves == b->has_moves &&
           (question != QUESTION_COUNT || strcmp(big_decimal(trial->arena, &a->solutions),
                                                 big_decimal(trial->arena, &b->solutions)) == 0) &&
           a->depth_count == b->depth_count && a->farthest_count == b->farthest_count &&
           same_bytes(a->depths, b->depths, a->depth_count * sizeof *a->depths) &&
           (!lists_all || same_bytes(a->farthest, b->farthest,
                                     a->farthest_count * sizeof(Value) * puzzle->cell_count));
}

static Answer compare(Trial *trial, const Puzzle *puzzle, Question question, lf_engine referee) {
    static const lf_options WAYS[] = {
        {.threads = 1}, {.threads = 2}, {.threads = 2, .without = EVERY_SHORTCUT}};
    Answer truth = ask(trial, puzzle, question, (lf_options){.engine = referee});
    Answer first = {0};
    for (size_t way = 0; way < LENGTH_OF(WAYS); way++) {
        lf_options options = WAYS[way];
        options.engine = LF_ENGINE_PEGS;
        Answer answer = ask(trial, puzzle, question, options);
        if (!agree(trial, puzzle, question, &answer, &truth))
            fail_msg("way %zu, question %d: status %d, length %u, not %d, %u (%s)\n%s", way,
                     question, answer.status, answer.length, truth.status, truth.length,
                     answer.reason ? answer.reason : "", trial->text);
        if (way == 0)
            first = answer;
        if (way == 1 && !same_bytes(first.moves, answer.moves, first.move_count * sizeof(Move)))
            fail_msg("two threads find another solution\n%s", trial->text);
    }
    return truth;
}

static void add_least_image(KeySet *set, const Puzzle *puzzle, const Symmetries *symmetries,
                            const Value *position) {
    Value least[MOST_CELLS] = {0};
    for (uint32_t g = 0; g < symmetries->count; g++) {
        Value image[MOST_CELLS] = {0};
        symmetry_apply(symmetries, g, puzzle, position, image);
        if (g == 0 || memcmp(image, least, sizeof image) < 0)
            memcpy(least, image, sizeof image);
    }
    uint64_t key[POSITION_WORDS];
    memcpy(key, least, sizeof key);
    assert_int_not_equal(keyset_add(set, key), NO_KEY);
}

/* Against a plain search that keeps one image of each position. */
static void compare_orbits(Trial *trial, const Puzzle *puzzle) {
    const Symmetries *symmetries = symmetries_of_start(trial->arena, puzzle, MOST_MIRRORS);
    if (symmetries->count == 1 || symmetries->count > 48)
        return;
    trial->symmetric++;
    Answer answer = ask(trial, puzzle, QUESTION_CENSUS,
                        (lf_options){.engine = LF_ENGINE_PEGS, .symmetry = true});
    KeySet seen = {.budget = trial->arena->budget, .words = POSITION_WORDS};
    add_least_image(&seen, puzzle, symmetries, puzzle->start);
    uint32_t depth = 0;
    for (uint32_t next = 0; next < seen.count; depth++) {
        if (depth >= answer.depth_count || answer.depths[depth] != seen.count - next)
            fail_msg("the orbits at depth %u are miscounted\n%s", depth, trial->text);
        for (uint32_t end = seen.count; next < end; next++) {
            Value before[MOST_CELLS];
            memcpy(before, keyset_key(&seen, next), sizeof before);
            for (uint32_t id = 0; id < puzzle->action_count; id++) {
                if (!action_applies(&puzzle->actions[id], before))
                    continue;
                Value after[MOST_CELLS];
                memcpy(after, before, sizeof after);
                action_apply(&puzzle->actions[id], before, after);
                add_least_image(&seen, puzzle, symmetries, after);
            }
        }
    }
    keyset_free(&seen);
    assert_int_equal(answer.depth_count, depth);
    assert_int_equal(answer.symmetry_count, symmetries->count);
    assert_int_equal(answer.farthest_count, MIN(answer.depths[depth - 1], MAX_FARTHEST));
}

/* One play may lead almost anywhere, so puzzles counted in plays have to be smaller. */
static bool suits_the_referee(Trial *trial, const Puzzle *puzzle) {
    Puzzle in_moves = *puzzle;
    in_moves.metric = LF_METRIC_MOVES;
    Answer census = ask(trial, &in_moves, QUESTION_CENSUS,
                        (lf_options){.engine = LF_ENGINE_PLAIN, .memory = REFEREE_MEMORY});
    return census.status == LF_SOLVED &&
           (puzzle->metric != LF_METRIC_PLAYS || census.positions <= MOST_POSITIONS_IN_PLAYS);
}

static void try_puzzle(Trial *trial, const Puzzle *puzzle) {
    Facts *facts = facts_new(trial->arena, puzzle);
    facts_derive(facts, puzzle->start);
    const PegRules *rules = peg_rules_find(trial->arena, puzzle, facts);
    if (!rules || !suits_the_referee(trial, puzzle))
        return;
    /* Two separate eliminations must agree on how many cells the others settle. */
    const Changes *changes = changes_find(trial->arena, puzzle, facts);
    assert_int_equal(colourings_rank(colourings_find(trial->arena, changes, 2)),
                     rules->site_count - rules->rank);
    bool solved = compare(trial, puzzle, QUESTION_SOLVE, LF_ENGINE_PLAIN).status == LF_SOLVED;
    compare(trial, puzzle, QUESTION_COUNT, LF_ENGINE_PLAIN);
    if (puzzle->metric == LF_METRIC_MOVES) {
        compare(trial, puzzle, QUESTION_CENSUS, LF_ENGINE_PLAIN);
        compare_orbits(trial, puzzle);
    }
    trial->solved += solved;
    trial->impossible += !solved;
    trial->in_units += puzzle->metric != LF_METRIC_MOVES;
    trial->graded += rules->grade != 0;
    trial->within_block += rules->rank <= SITES_IN_BLOCK;
    trial->beyond_chunk += rules->rank > 21;
}

/* LEAPFROG_SEEDS multiplies the number of puzzles, for a longer soak. */
static void random_puzzles_agree_with_the_referee(void **state) {
    const char *multiple = getenv("LEAPFROG_SEEDS");
    Trial trial = {.arena = *state};
    lf_host_open(&trial.host);
    for (uint64_t seed = 0; seed < 300 * (multiple ? strtoull(multiple, NULL, 10) : 1); seed++) {
        const Puzzle *puzzle = random_peg_puzzle(trial.arena, seed, &trial.text);
        if (puzzle)
            try_puzzle(&trial, puzzle);
        arena_free(trial.arena);
    }
    lf_host_close(&trial.host);
    assert_true(trial.solved > 100 && trial.impossible > 20 && trial.in_units > 40);
    assert_true(trial.graded > 20 && trial.within_block > 40 && trial.beyond_chunk > 20);
    assert_true(trial.symmetric > 20);
}

/* Too large for the referee, but large enough for threads to share the work. */
static Answer compare_with_layers(Arena *arena, const char *text, Question question) {
    Trial trial = {.arena = arena, .text = text};
    lf_host_open(&trial.host);
    Answer truth = compare(&trial, accept_text(arena, text), question, LF_ENGINE_BOTH_ENDS);
    lf_host_close(&trial.host);
    assert_int_equal(truth.status, LF_SOLVED);
    return truth;
}

static void counts_widen(void **state) {
    Answer answer = compare_with_layers(
        *state, "board line 23\nstart o*6 .*17\ngoal .*17 o*6\nrule step right: o . -> . o\n",
        QUESTION_COUNT);
    assert_true(answer.solutions.length >= 4);
}

static void a_goal_that_mirrors_the_start_is_searched_once(void **state) {
    for (Question question = QUESTION_SOLVE; question <= QUESTION_COUNT; question++)
        compare_with_layers(*state,
                            "board triangle 5\nstart . o*14\ngoal o .*14\n"
                            "rule jump: o o . -> . . o\n",
                            question);
    compare_with_layers(*state,
                        "board triangle 5\nstart . o*14\ngoal o .*14\nmetric plays\n"
                        "rule jump: o o . -> . . o\n",
                        QUESTION_COUNT);
}

static const char SCATTERED[] = "board grid 6x5\nstart o*4 .*26\ngoal .*26 o*4\n"
                                "rule slide: o . -> . o\n";

static void threads_share_large_layers(void **state) {
    for (Question question = QUESTION_SOLVE; question <= QUESTION_COUNT; question++)
        compare_with_layers(*state, SCATTERED, question);
}

static void running_out_of_memory_is_a_status(void **state) {
    Trial trial = {.arena = *state};
    const Puzzle *puzzle = accept_text(*state, SCATTERED);
    unsigned stopped = 0;
    for (size_t memory = 4 << 10; memory < 8 << 20; memory += memory / 2) {
        for (Question question = QUESTION_SOLVE; question <= QUESTION_CENSUS; question++) {
            Answer answer = ask(&trial, puzzle, question,
                                (lf_options){.engine = LF_ENGINE_PEGS, .memory = memory});
            assert_true(answer.status == LF_SOLVED || answer.limit == LF_LIMIT_MEMORY);
            stopped += answer.status == LF_UNKNOWN;
        }
    }
    assert_true(stopped > 20);
}

static void the_position_class_refutes_a_board_of_any_size(void **state) {
    Trial trial = {.arena = *state};
    const Puzzle *puzzle = accept_text(*state, "board grid 10x10\nstart . o*99\n"
                                               "goal count o = 1\nrule jump: o o . -> . . o\n");
    Answer answer = ask(&trial, puzzle, QUESTION_SOLVE, (lf_options){.engine = LF_ENGINE_PEGS});
    assert_int_equal(answer.status, LF_IMPOSSIBLE);
    assert_non_null(strstr(answer.reason, "coloured A, B and C"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(random_puzzles_agree_with_the_referee),
        ARENA_TEST(counts_widen),
        ARENA_TEST(a_goal_that_mirrors_the_start_is_searched_once),
        ARENA_TEST(threads_share_large_layers),
        ARENA_TEST(running_out_of_memory_is_a_status),
        ARENA_TEST(the_position_class_refutes_a_board_of_any_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
