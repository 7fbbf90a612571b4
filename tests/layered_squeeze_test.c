/* Random puzzles are too small to fill any memory, so here it runs out at random moments instead.
 * The layered search must then go to disk, or stop and be resumed, and end with the same output.
 * LEAPFROG_SEEDS multiplies the number of puzzles. */
#include "base/bits.h"
#include "base/text.h"
#include "support/mock_disk.h"
#include "support/parsing.h"
#include "support/random_puzzle.h"
#include "support/random_slides.h"
#include "support/symmetric_puzzle.h"
#include "support/thread_team.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_RANKS = 3, ATTEMPTS = 6, ROUNDS_PER_SQUEEZE = 4, LINE_BYTES = 64 };

typedef struct {
    unsigned spills, resumptions, shared;
    size_t most_packs;
} Coverage;

typedef struct {
    const char *text;
    lf_result *(*ask)(lf_solver *solver, const lf_puzzle *puzzle);
    lf_engine engine;
    bool symmetry;
} Search;

/* One rank's host. Its clock races, so that every round is reported and every layer committed. */
typedef struct {
    uint64_t seed;
    double time;
    bool is_alone, squeezes, refuses_next;
    unsigned spills;
    size_t live_bytes, most_packs;
} Machine;

static void *allocate(void *context, size_t size) {
    Machine *machine = context;
    if (machine->refuses_next) {
        machine->refuses_next = false;
        return NULL;
    }
    machine->live_bytes += size;
    return memset(aligned_alloc(LINE_BYTES, (size / LINE_BYTES + 1) * LINE_BYTES), 0, size);
}

static void release(void *context, void *memory, size_t size) {
    ((Machine *)context)->live_bytes -= size;
    free(memory);
}

static double now(void *context) {
    return ++((Machine *)context)->time;
}

static void begin_round(void *context, const lf_progress *progress) {
    Machine *machine = context;
    (void)progress;
    if (machine->is_alone)
        machine->most_packs = MAX(machine->most_packs, mock_disk_use().packs);
    machine->refuses_next =
        machine->squeezes && random_below(&machine->seed, ROUNDS_PER_SQUEEZE) == 0;
}

static void count_spills(void *context, const char *sentence) {
    ((Machine *)context)->spills += strstr(sentence, "go to disk") != NULL;
}

static void add_output(void *context, const char *bytes, size_t length) {
    text_add_bytes(context, bytes, length);
}

static lf_solver *solver_on(Machine *machine, const Search *search) {
    return lf_solver_new(
        &(lf_host){.context = machine, .allocate = allocate, .release = release, .now = now},
        &(lf_options){.memory = 8 << 20,
                      .engine = search->engine,
                      .symmetry = search->symmetry,
                      .context = machine,
                      .progress = begin_round,
                      .explain = count_spills});
}

/* NULL if memory ran out. Without a seed it is one process, with no folder and no squeeze. */
static const char *run(Arena *arena, const Search *search, uint64_t *seed, bool squeezes,
                       Coverage *coverage) {
    Machine machines[MOST_RANKS];
    lf_solver *solvers[MOST_RANKS];
    unsigned ranks = seed && random_below(seed, 4) == 0 ? 2 + random_below(seed, 2) : 1;
    for (unsigned rank = 0; rank < ranks; rank++) {
        machines[rank] = (Machine){.seed = seed ? random_below(seed, UINT32_MAX) : 0,
                                   .is_alone = ranks == 1,
                                   .squeezes = squeezes};
        solvers[rank] = solver_on(&machines[rank], search);
        if (seed)
            mock_disk_attach(solvers[rank]);
    }
    ThreadTeam *team = ranks > 1 ? thread_team_start(solvers, ranks) : NULL;
    lf_puzzle *puzzle =
        lf_puzzle_parse(NULL, &(lf_source){.text = search->text, .length = strlen(search->text)});
    lf_result *result = search->ask(solvers[0], puzzle);
    machines[0].refuses_next = false;
    Text json = {.arena = arena};
    lf_write_result(&(lf_output){.write = add_output, .context = &json, .format = LF_FORMAT_JSON},
                    result);
    bool ran_out = lf_result_summary(result)->limit == LF_LIMIT_MEMORY;
    coverage->shared += team && thread_team_end(team) > 0;
    coverage->spills += machines[0].spills;
    coverage->most_packs = MAX(coverage->most_packs, machines[0].most_packs);
    lf_result_free(result);
    lf_puzzle_free(puzzle);
    for (unsigned rank = 0; rank < ranks; rank++) {
        lf_solver_free(solvers[rank]);
        assert_int_equal(machines[rank].live_bytes, 0);
    }
    return ran_out ? NULL : text_string(&json);
}

static void squeeze(Arena *arena, const Search *search, uint64_t seed, Coverage *coverage) {
    const char *truth = run(arena, search, NULL, false, coverage);
    const char *output = NULL;
    assert_non_null(truth);
    mock_disk_wipe();
    for (unsigned attempt = 1; !output; attempt++) {
        assert_true(attempt <= ATTEMPTS);
        coverage->resumptions += mock_disk_use().packs > 0;
        output = run(arena, search, &seed, attempt < ATTEMPTS, coverage);
    }
    if (strcmp(output, truth) != 0)
        fail_msg("engine %d on\n%sgave\n%sand not\n%s", search->engine, search->text, output,
                 truth);
}

static void squeeze_all(Arena *arena, void (*write)(uint64_t, char *, size_t), uint64_t count) {
    static const Search SEARCHES[] = {
        {NULL, lf_census, LF_ENGINE_LAYERED, false},  {NULL, lf_census, LF_ENGINE_LAYERED, true},
        {NULL, lf_solve, LF_ENGINE_LAYERED, false},   {NULL, lf_count, LF_ENGINE_LAYERED, true},
        {NULL, lf_solve, LF_ENGINE_BOTH_ENDS, false}, {NULL, lf_count, LF_ENGINE_BOTH_ENDS, false},
        {NULL, lf_solve, LF_ENGINE_GUIDED, false}};
    const char *multiple = getenv("LEAPFROG_SEEDS");
    char text[RANDOM_PUZZLE_BYTES];
    Coverage coverage = {0};
    if (!mock_disk_is_possible())
        skip();
    for (uint64_t seed = 0; seed < count * (multiple ? strtoull(multiple, NULL, 10) : 1); seed++) {
        write(seed, text, sizeof text);
        for (size_t i = 0; i < LENGTH_OF(SEARCHES); i++) {
            Search search = SEARCHES[i];
            search.text = text;
            squeeze(arena, &search, seed * LENGTH_OF(SEARCHES) + i, &coverage);
        }
        arena_free(arena);
    }
    mock_disk_wipe();
    assert_true(coverage.spills > count / 2);
    assert_true(coverage.resumptions > count / 4);
    assert_true(coverage.shared > count / 4);
}

static void any_puzzle(void **state) {
    squeeze_all(*state, random_puzzle_text, 40);
}

static void sliding_puzzles(void **state) {
    squeeze_all(*state, random_slides_text, 12);
}

static void symmetric_puzzles(void **state) {
    squeeze_all(*state, symmetric_puzzle_text, 30);
}

static void thin_layers_share_their_files(void **state) {
    static const Search WALK = {
        "board line 400\nstart o .*399\ngoal .*399 o\nrule step: o . -> . o\n", lf_solve,
        LF_ENGINE_LAYERED, false};
    Coverage coverage = {0};
    if (!mock_disk_is_possible())
        skip();
    for (uint64_t seed = 0; coverage.most_packs < 10; seed++) {
        assert_true(seed < 100);
        squeeze(*state, &WALK, seed, &coverage);
    }
    mock_disk_wipe();
    assert_true(coverage.most_packs < 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(any_puzzle),
        ARENA_TEST(sliding_puzzles),
        ARENA_TEST(symmetric_puzzles),
        ARENA_TEST(thin_layers_share_their_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
