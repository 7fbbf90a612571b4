/* Certificates of seeded random puzzles: the genuine are accepted, and nothing that is done to them
 * makes the checker prove what the referee shows false. */
#include "analysis/argument.h"
#include "base/text.h"
#include "model/replay.h"
#include "search/plain.h"
#include "study/prove.h"
#include "support/parsing.h"
#include "support/random_puzzle.h"
#include "support/random_slides.h"
#include "verify/logic/invariant.h"
#include "verify/logic/packing.h"
#include "verify/verify.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum {
    PUZZLES = 1500,
    MOST_POSITIONS = 100,
    MUTANTS = 3,
    LARGEST_TO_MUTATE = 3000,
    MOST_NODES = 256
};

typedef struct {
    Arena *arena;
    uint64_t seed;
    unsigned by_invariants, by_closed_set, by_depths, by_two_ends;
    unsigned mutants, false_claims; /* the second: those that the referee contradicts outright */
} Trial;

typedef struct {
    const Puzzle *puzzle;
    const char *shown;
    Answer truth;
} Subject;

static unsigned scaled(unsigned count) {
    const char *factor = getenv("LEAPFROG_SEEDS");
    return count * (factor ? (unsigned)strtoul(factor, NULL, 10) : 1);
}

static uint32_t pick(Trial *trial, size_t bound) {
    return random_below(&trial->seed, (uint32_t)bound);
}

static const char *random_text(Trial *trial, uint64_t seed) {
    char *text = ARENA_NEW(trial->arena, char, RANDOM_PUZZLE_BYTES);
    assert_non_null(text);
    (seed % 3 == 0 ? random_slides_text : random_puzzle_text)(seed, text, RANDOM_PUZZLE_BYTES);
    return text;
}

/* A few large puzzles would take all the time. With LEAPFROG_SEEDS, none is left out. */
static bool is_small(Trial *trial, const Puzzle *puzzle) {
    Task task = {.budget = trial->arena->budget,
                 .results = trial->arena,
                 .puzzle = puzzle,
                 .space = space_of_rules(trial->arena, puzzle, 0),
                 .question = QUESTION_SOLVE,
                 .max_length = ANY_LENGTH,
                 .max_positions = MOST_POSITIONS};
    return scaled(1) > 1 || plain_search(&task).status != LF_UNKNOWN;
}

static Subject subject_of(Trial *trial, const Parsed *parsed) {
    Budget budget;
    budget_init(&budget, NULL, &(lf_options){.engine = LF_ENGINE_PLAIN, .without = ~0U});
    Study *study = study_new(&budget);
    Subject subject = {parsed->puzzle, show_puzzle(trial->arena, parsed),
                       study_ask(study, parsed->puzzle, QUESTION_SOLVE, trial->arena)};
    study_free(study);
    return subject;
}

static Proof prove_within(Trial *trial, const Subject *subject, const lf_host *host,
                          lf_options options) {
    Budget budget;
    budget_init(&budget, host, &options);
    Study *study = study_new(&budget);
    assert_non_null(study);
    Proof proof = study_prove(study, &budget, subject->puzzle, subject->shown, LF_PROOF_CERTIFICATE,
                              trial->arena);
    study_free(study);
    assert_int_equal(budget.used, 0);
    return proof;
}

static bool is_true(const Subject *subject, const Verdict *verdict) {
    const Answer *truth = &subject->truth;
    if (verdict->proved == PROVED_IMPOSSIBLE)
        return truth->status == LF_IMPOSSIBLE;
    return verdict->proved == PROVED_SHORTEST && truth->status == LF_SOLVED &&
           verdict->length == truth->length &&
           (subject->puzzle->rest != REST_MOST || verdict->resting == truth->resting);
}

static lf_certificate prove_and_check(Trial *trial, const Subject *subject, Verdict *verdict) {
    lf_certificate genuine = prove_within(trial, subject, NULL, (lf_options){0}).certificate;
    if (!genuine.bytes)
        fail_msg("no certificate for\n%s", subject->shown);
    *verdict = verify_certificate(trial->arena, subject->puzzle, genuine.bytes, genuine.size);
    if (!is_true(subject, verdict))
        fail_msg("%s\n%s\n%.2000s", verdict->text, subject->shown, genuine.bytes);
    if (strcmp(genuine.kind, "closed-set") == 0 && refute_by_rules(trial->arena, subject->puzzle))
        fail_msg("a refutation was not certified for\n%s", subject->shown);
    return genuine;
}

static void judge_mutant(Trial *trial, const Subject *subject, const json_t *mutant) {
    char *bytes = json_dumps(mutant, 0);
    assert_non_null(bytes);
    Verdict verdict = verify_certificate(trial->arena, subject->puzzle, bytes, strlen(bytes));
    if (verdict.proved != PROVED_NOTHING && !is_true(subject, &verdict))
        fail_msg("a false claim was accepted: %s\n%s\n%s", verdict.text, subject->shown, bytes);
    trial->mutants++;
    free(bytes);
}

/* A member of an object, or with no key an element of an array. */
typedef struct {
    json_t *parent, *value;
    const char *key;
    size_t index;
} Node;

static size_t list_nodes(json_t *parent, Node *nodes, size_t count) {
    const char *key = NULL;
    size_t index = 0;
    json_t *value = NULL;
    json_object_foreach(parent, key, value) {
        if (count < MOST_NODES)
            nodes[count++] = (Node){parent, value, key, 0};
        count = list_nodes(value, nodes, count);
    }
    json_array_foreach(parent, index, value) {
        if (count < MOST_NODES)
            nodes[count++] = (Node){parent, value, NULL, index};
        count = list_nodes(value, nodes, count);
    }
    return count;
}

/* Drops the end of a string, or drops or changes one character. */
static json_t *damaged_string(Trial *trial, const char *string) {
    size_t length = strlen(string);
    char *copy = arena_string(trial->arena, string, length);
    size_t at = pick(trial, length + 1);
    uint32_t way = at == length ? 0 : pick(trial, 3);
    if (way == 1)
        memmove(copy + at, copy + at + 1, length - at);
    if (way == 2)
        copy[at] = LIST_ALPHABET[pick(trial, sizeof LIST_ALPHABET - 1)];
    return json_stringn_nocheck(copy, way == 0 ? at : strlen(copy));
}

static void mutate(Trial *trial, json_t *proof) {
    Node *nodes = ARENA_NEW(trial->arena, Node, MOST_NODES);
    size_t count = list_nodes(proof, nodes, 0);
    Node node = nodes[pick(trial, count)];
    json_t *other = NULL;
    uint32_t way = pick(trial, 4);
    if (way == 0) {
        (void)(node.key ? json_object_del(node.parent, node.key)
                        : json_array_remove(node.parent, node.index));
        return;
    }
    if (way > 1 && json_is_integer(node.value))
        other = json_integer(json_integer_value(node.value) + (way == 2 ? 1 : -1));
    else if (way > 1 && json_is_string(node.value))
        other = damaged_string(trial, json_string_value(node.value));
    else if (json_is_boolean(node.value))
        other = json_boolean(!json_is_true(node.value));
    else
        other = json_deep_copy(nodes[pick(trial, count)].value);
    (void)(node.key ? json_object_set_new(node.parent, node.key, other)
                    : json_array_set_new(node.parent, node.index, other));
}

/* Two cells are swapped, or one becomes like another. */
static const char *altered_start(Trial *trial, const Puzzle *puzzle, bool swaps) {
    Cell first = pick(trial, puzzle->cell_count);
    Cell second = pick(trial, puzzle->cell_count);
    Text words = {.arena = trial->arena};
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        Cell source = cell == first ? second : cell == second && swaps ? first : cell;
        text_format(&words, " %s",
                    puzzle->start[source] == EMPTY ? "." : puzzle->start_names[source]);
    }
    return text_string(&words);
}

/* The puzzle with another start or metric, or one more rule or goal. It may not parse. */
static Parsed neighbour_of(Trial *trial, const Subject *subject) {
    const Puzzle *puzzle = subject->puzzle;
    const char *cell = puzzle->cells[pick(trial, puzzle->cell_count)].name;
    const char *piece = puzzle->values[pick(trial, puzzle->value_count)].name;
    ParseInput input = {.text = subject->shown};
    uint32_t way = pick(trial, 5);
    if (way == 0)
        input.metric = (lf_metric)(puzzle->metric % LF_METRIC_PLAYS + 1);
    else if (way == 1)
        input.text = arena_format(trial->arena, "%sgoal %s on %s\n", input.text, piece, cell);
    else if (way == 2)
        input.text = arena_format(trial->arena, "%srule extra: any ? . -> . ? any\n", input.text);
    else
        input.start = altered_start(trial, puzzle, way == 3);
    return try_input(trial->arena, input);
}

static void judge_mutants(Trial *trial, const Subject *subject, const json_t *certificate) {
    for (unsigned i = 0; i < MUTANTS; i++) {
        json_t *mutant = json_deep_copy(certificate);
        mutate(trial, json_object_get(mutant, "proof"));
        judge_mutant(trial, subject, mutant);
        json_decref(mutant);
    }
}

/* The proof is kept, and the copy of the puzzle is made to match. */
static void pass_off(Trial *trial, const Subject *subject, const Verdict *claim, json_t *forgery) {
    Parsed parsed = neighbour_of(trial, subject);
    if (!parsed.puzzle || !is_small(trial, parsed.puzzle))
        return;
    Subject neighbour = subject_of(trial, &parsed);
    Verdict own;
    prove_and_check(trial, &neighbour, &own);
    json_object_set_new(forgery, "puzzle", json_stringn(neighbour.shown, strlen(neighbour.shown)));
    json_t *goals = json_object_get(json_object_get(forgery, "proof"), "goals");
    if (goals && json_array_size(goals) < parsed.puzzle->goal_count)
        json_array_append(goals, json_array_get(goals, 0));
    judge_mutant(trial, &neighbour, forgery);
    judge_mutants(trial, &neighbour, forgery);
    trial->false_claims += !is_true(&neighbour, claim);
}

/* Says that a solvable puzzle is not, with the start as its closed set. */
static void claim_impossible(Trial *trial, const Subject *subject, json_t *forgery) {
    json_t *proof = json_object_get(forgery, "proof");
    json_t *first_depth = json_array_get(json_object_get(proof, "depths"), 0);
    if (!first_depth)
        return;
    json_object_set_new(forgery, "kind", json_pack("s", "closed-set"));
    json_object_set_new(forgery, "proof",
                        json_pack("{sOsOsO}", "cells", json_object_get(proof, "cells"), "pieces",
                                  json_object_get(proof, "pieces"), "positions", first_depth));
    judge_mutant(trial, subject, forgery);
}

static void try_puzzle(Trial *trial, const char *text) {
    Parsed parsed = accept_input(trial->arena, (ParseInput){.text = text});
    if (parsed.puzzle->goal_count == 0 || !is_small(trial, parsed.puzzle))
        return;
    Subject subject = subject_of(trial, &parsed);
    Verdict verdict;
    lf_certificate genuine = prove_and_check(trial, &subject, &verdict);
    trial->by_invariants += strcmp(genuine.kind, "invariants") == 0;
    trial->by_closed_set += strcmp(genuine.kind, "closed-set") == 0;
    trial->by_depths += strcmp(genuine.kind, "depths") == 0;
    trial->by_two_ends += strcmp(genuine.kind, "two-ends") == 0;
    if (genuine.size > LARGEST_TO_MUTATE)
        return;
    json_t *certificate = json_loadb(genuine.bytes, genuine.size, 0, NULL);
    judge_mutants(trial, &subject, certificate);
    json_t *forgery = json_deep_copy(certificate);
    pass_off(trial, &subject, &verdict, forgery);
    claim_impossible(trial, &subject, certificate);
    json_decref(forgery);
    json_decref(certificate);
}

static void genuine_certificates_pass_and_mutants_prove_nothing_false(void **state) {
    Trial trial = {.arena = *state};
    for (uint64_t seed = 0; seed < scaled(PUZZLES); seed++) {
        try_puzzle(&trial, random_text(&trial, seed));
        arena_free(trial.arena);
    }
    print_message("%u by invariants, %u by closed sets, %u by depths, %u by two ends; %u mutants, "
                  "%u neighbours "
                  "for which the claim is false\n",
                  trial.by_invariants, trial.by_closed_set, trial.by_depths, trial.by_two_ends,
                  trial.mutants, trial.false_claims);
    assert_true(trial.by_invariants > 100 && trial.by_closed_set > 20 && trial.by_depths > 200);
    assert_true(trial.by_two_ends > 100 && trial.false_claims > 200);
}

static Invariant random_invariant(Trial *trial, const Puzzle *puzzle) {
    uint32_t count = puzzle->cell_count;
    int64_t *weights = ARENA_NEW(trial->arena, int64_t, (size_t)count * puzzle->value_count);
    Cell *cells = ARENA_NEW(trial->arena, Cell, count);
    bool *colours = ARENA_NEW(trial->arena, bool, count);
    Invariant invariant = {.kind = (InvariantKind)pick(trial, INVARIANT_ORDER + 1),
                           .weights = weights,
                           .cells = cells,
                           .colours = colours,
                           .cyclic = pick(trial, 2)};
    invariant.modulus = invariant.kind == INVARIANT_SUM ? pick(trial, 4) : 0;
    /* Regular patterns hold far more often than noise would. */
    uint32_t period = 1 + pick(trial, 3);
    for (uint32_t value = 0; value < puzzle->value_count; value++) {
        int64_t base = (int64_t)pick(trial, 3) - 1;
        int64_t slope = pick(trial, 2) ? 0 : (int64_t)pick(trial, 3) - 1;
        for (Cell cell = 0; cell < count; cell++)
            weights[cell * puzzle->value_count + value] =
                base + slope * (period == 1 ? cell : cell % period);
    }
    Cell skipped = pick(trial, 2 * count);
    for (Cell cell = 0; cell < count; cell++) {
        colours[invariant.cell_count] =
            (puzzle->cells[cell].row + puzzle->cells[cell].column) % period;
        if (cell != skipped)
            cells[invariant.cell_count++] = cell;
    }
    return invariant;
}

/* A region that holds the end of a random walk, with a goal that counts something truly. */
static GoalRegion region_around_a_walk(Trial *trial, const Puzzle *puzzle) {
    Arena *arena = trial->arena;
    Game game;
    assert_true(game_begin(&game, arena, puzzle));
    Move *moves = ARENA_NEW(arena, Move, game.space->max_moves);
    for (uint32_t steps = pick(trial, 12); steps > 0; steps--) {
        uint32_t count = game_list_moves(&game, NO_CELL, moves);
        if (count > 0)
            game_play(&game, &moves[pick(trial, count)], 1);
    }
    uint64_t *sets = ARENA_NEW(arena, uint64_t, puzzle->cell_count + 1);
    ValueSet *counted =
        arena_copy(arena, &(ValueSet){sets + puzzle->cell_count}, 1, sizeof *counted);
    Condition *count = ARENA_NEW(arena, Condition, 1);
    *count = (Condition){.kind = CONDITION_COUNT, .set_count = 1, .sets = counted};
    bitset_add(sets + puzzle->cell_count, pick(trial, puzzle->value_count));
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        bitset_add(sets + cell, game.state[cell]);
        if (pick(trial, 4) == 0)
            bitset_add(sets + cell, pick(trial, puzzle->value_count));
        count->least += bitset_has(*counted, game.state[cell]);
    }
    count->most = count->least + pick(trial, 2);
    GoalRegion region;
    assert_true(region_begin(&region, arena, puzzle,
                             arena_copy(arena, &(Goal){1, count}, 1, sizeof(Goal)), sets));
    return region;
}

static void no_accepted_invariant_excludes_a_reachable_position(void **state) {
    Trial trial = {.arena = *state};
    unsigned accepted[INVARIANT_ORDER + 1] = {0};
    for (uint64_t seed = 0; seed < scaled(PUZZLES); seed++) {
        const char *text = random_text(&trial, seed);
        const Puzzle *puzzle = accept_text(trial.arena, text);
        assert_int_equal(puzzle->set_words, 1);
        const uint64_t *domains = open_domains(trial.arena, puzzle);
        for (unsigned i = 0; i < 10; i++) {
            Invariant invariant = random_invariant(&trial, puzzle);
            if (invariant_fault(trial.arena, puzzle, domains, &invariant))
                continue;
            accepted[invariant.kind]++;
            GoalRegion region = region_around_a_walk(&trial, puzzle);
            if (region_is_void(&region) || invariant_excludes(&invariant, &region))
                fail_msg("an invariant of the type %s is unsound for\n%s",
                         invariant_kind_name(invariant.kind), text);
        }
        arena_free(trial.arena);
    }
    for (size_t kind = 0; kind < LENGTH_OF(accepted); kind++)
        assert_true(accepted[kind] > 20);
}

static const char SLIDES[] = "board grid 3x3\nstart A A B B C C D D .\ngoal . D D C C B B A A\n"
                             "rule slide: any . -> . any\n";

static void certificates_do_not_depend_on_the_threads(void **state) {
    Trial trial = {.arena = *state};
    Parsed parsed = accept_input(trial.arena, (ParseInput){.text = SLIDES});
    Subject subject = subject_of(&trial, &parsed);
    lf_host host;
    lf_host_open(&host);
    Proof alone = prove_within(&trial, &subject, &host, (lf_options){.threads = 1});
    Proof shared = prove_within(&trial, &subject, &host, (lf_options){.threads = 3});
    lf_host_close(&host);
    assert_non_null(alone.certificate.bytes);
    assert_string_equal(alone.certificate.bytes, shared.certificate.bytes);
}

static void too_little_memory_is_a_limit_for_both_sides(void **state) {
    Trial trial = {.arena = *state};
    Parsed parsed = accept_input(trial.arena, (ParseInput){.text = SLIDES});
    Subject subject = subject_of(&trial, &parsed);
    lf_certificate genuine = prove_within(&trial, &subject, NULL, (lf_options){0}).certificate;
    unsigned stopped = 0;
    for (size_t memory = 4096; memory < 4 << 20; memory += memory / 2) {
        Proof proof = prove_within(&trial, &subject, NULL, (lf_options){.memory = memory});
        stopped += !proof.certificate.bytes;
        if (!proof.certificate.bytes)
            assert_true(proof.answer.status == LF_UNKNOWN && proof.answer.limit == LF_LIMIT_MEMORY);
        Budget budget;
        budget_init(&budget, NULL, &(lf_options){.memory = memory});
        Arena arena = {.budget = &budget};
        Verdict verdict = verify_certificate(&arena, parsed.puzzle, genuine.bytes, genuine.size);
        assert_true(is_true(&subject, &verdict) || strstr(verdict.text, "memory"));
        arena_free(&arena);
        assert_int_equal(budget.used, 0);
    }
    assert_true(stopped > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(genuine_certificates_pass_and_mutants_prove_nothing_false),
        ARENA_TEST(no_accepted_invariant_excludes_a_reachable_position),
        ARENA_TEST(certificates_do_not_depend_on_the_threads),
        ARENA_TEST(too_little_memory_is_a_limit_for_both_sides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
