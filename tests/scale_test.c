/* Work folders and teams against one process in memory, on a disk that fails. With no clock, every
 * layer is committed. LEAPFROG_SEEDS multiplies the number of trials. */
#include "base/bits.h"
#include "base/text.h"
#include "support/mock_disk.h"
#include "support/parsing.h"
#include "support/random_puzzle.h"
#include "support/random_slides.h"
#include "support/thread_team.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { KB = 1 << 10, MB = 1 << 20 };

typedef struct {
    const char *text;
    lf_result *(*ask)(lf_solver *solver, const lf_puzzle *puzzle);
    lf_engine engine;
    bool symmetry;
    size_t tight_memory; /* at which it spills */
} Case;

typedef struct {
    unsigned ranks;
    bool has_folder;
    size_t memory, last_rank_memory; /* 0: plenty; the same as the others */
    unsigned interrupted_rank;
    uint64_t interrupt_at; /* polls of that rank; 0: never */
} Setup;

/* As `interrupt_at`: while the first commit waits for the disk. */
static const uint64_t IN_A_COMMIT = UINT64_MAX;

typedef struct {
    lf_status status;
    lf_limit limit;
    const char *json;
    uint64_t bytes_sent, polls;
} Outcome;

typedef struct {
    _Atomic uint64_t polls;
    uint64_t interrupt_at;
} Poller;

static const Case CASES[] = {
    {"board grid 5x2\nstart . 1..9\nrule slide: any . -> . any\n", lf_census, LF_ENGINE_BITMAP,
     false, 850 * (size_t)KB},
    {"board grid 3x3\nstart . 1..8\nrule slide: any . -> . any\ngoal 8 7 6 5 4 3 2 1 .\n", lf_solve,
     LF_ENGINE_LAYERED, false, 2 * (size_t)MB},
    {"board grid 8x8\ntour closed orthogonal diagonal\n", lf_count, LF_ENGINE_AUTO, false,
     2 * (size_t)MB},
    {"board grid 6x4\nstart o*3 .*21\nrule slide: o . -> . o\nrule bud right: o . -> o o\n",
     lf_census, LF_ENGINE_PEGS, false, 6 * (size_t)MB},
};

static bool is_cancelled(void *context) {
    Poller *poller = context;
    if (poller->interrupt_at == IN_A_COMMIT)
        return mock_disk_has_synced_pack();
    return ++poller->polls >= poller->interrupt_at && poller->interrupt_at > 0;
}

static void add_output(void *context, const char *bytes, size_t length) {
    text_add_bytes(context, bytes, length);
}

static Outcome run(Arena *arena, const Case *test, Setup setup) {
    lf_solver *solvers[MOST_TEST_RANKS];
    Poller pollers[MOST_TEST_RANKS] = {0};
    unsigned ranks = MAX(setup.ranks, 1);
    pollers[setup.interrupted_rank].interrupt_at = setup.interrupt_at;
    for (unsigned rank = 0; rank < ranks; rank++) {
        bool differs = rank + 1 == ranks && setup.last_rank_memory > 0;
        solvers[rank] = lf_solver_new(
            NULL, &(lf_options){.memory = differs ? setup.last_rank_memory : setup.memory,
                                .engine = test->engine,
                                .symmetry = test->symmetry,
                                .context = &pollers[rank],
                                .cancelled = is_cancelled});
        assert_non_null(solvers[rank]);
        if (setup.has_folder)
            mock_disk_attach(solvers[rank]);
    }
    ThreadTeam *team = ranks > 1 ? thread_team_start(solvers, ranks) : NULL;
    lf_puzzle *puzzle =
        lf_puzzle_parse(NULL, &(lf_source){.text = test->text, .length = strlen(test->text)});
    lf_result *result = test->ask(solvers[0], puzzle);
    Text json = {.arena = arena};
    lf_write_result(&(lf_output){.write = add_output, .context = &json, .format = LF_FORMAT_JSON},
                    result);
    Outcome outcome = {lf_result_summary(result)->status, lf_result_summary(result)->limit,
                       text_string(&json), team ? thread_team_end(team) : 0, 0};
    outcome.polls = pollers[setup.interrupted_rank].polls;
    lf_result_free(result);
    lf_puzzle_free(puzzle);
    for (unsigned rank = 0; rank < ranks; rank++)
        lf_solver_free(solvers[rank]);
    return outcome;
}

static void expect_same(const Case *test, Outcome outcome, Outcome truth) {
    if (strcmp(outcome.json, truth.json) != 0)
        fail_msg("%sgave\n%sand not\n%s", test->text, outcome.json, truth.json);
}

/* Returns whether it was the answer. */
static bool expect_same_or_limit(const Case *test, Outcome outcome, Outcome truth, lf_limit limit) {
    bool stopped = outcome.status == LF_UNKNOWN && outcome.limit == limit;
    if (!stopped)
        expect_same(test, outcome, truth);
    return !stopped;
}

static uint64_t trials(uint64_t count) {
    const char *multiple = getenv("LEAPFROG_SEEDS");
    return count * (multiple ? strtoull(multiple, NULL, 10) : 1);
}

/* Any number of ranks, and either too little memory or plenty. */
static Setup any_setup(const Case *test, uint64_t *seed) {
    return (Setup){.ranks = 1 + random_below(seed, 3),
                   .has_folder = true,
                   .memory = random_below(seed, 3) ? test->tight_memory : 0};
}

typedef void Trial(Arena *arena, const Case *test, Outcome truth, uint64_t changes, uint64_t *seed);

/* `changes` is about how many a whole run makes to the disk. */
static void for_each_case(Arena *arena, uint64_t count, Trial *trial) {
    if (!mock_disk_is_possible())
        skip();
    uint64_t seed = 0;
    for (const Case *test = CASES; test < CASES + LENGTH_OF(CASES); test++) {
        Outcome truth = run(arena, test, (Setup){0});
        assert_int_equal(truth.status, LF_SOLVED);
        mock_disk_wipe();
        expect_same(test,
                    run(arena, test, (Setup){.has_folder = true, .memory = test->tight_memory}),
                    truth);
        MockDiskUse use = mock_disk_use();
        assert_true(use.pieces_read > 0);
        assert_int_equal(use.packs, 0);
        for (uint64_t i = 0; i < trials(count); i++) {
            mock_disk_wipe();
            trial(arena, test, truth, use.changes, &seed);
        }
    }
    mock_disk_wipe();
}

static Outcome run_into(Arena *arena, const Case *test, Mishap mishap, uint64_t changes,
                        uint64_t *seed) {
    mock_disk_plan(mishap, random_below(seed, (uint32_t)changes + 1));
    Outcome outcome = run(arena, test, any_setup(test, seed));
    mock_disk_recover(seed);
    return outcome;
}

static void finish(Arena *arena, const Case *test, Outcome truth, uint64_t *seed) {
    expect_same(test, run(arena, test, any_setup(test, seed)), truth);
    assert_int_equal(mock_disk_use().packs, 0);
}

enum { MISHAPS_IN_A_RUN = 8 };

static void cut_the_power(Arena *arena, const Case *test, Outcome truth, uint64_t changes,
                          uint64_t *seed) {
    for (unsigned i = 0; i < MISHAPS_IN_A_RUN; i++) {
        Outcome outcome = run_into(arena, test, MISHAP_POWER_CUT, changes / MISHAPS_IN_A_RUN, seed);
        if (outcome.status != LF_ERROR || !strstr(outcome.json, "Input/output error"))
            expect_same(test, outcome, truth);
    }
    finish(arena, test, truth, seed);
}

static void fill_the_disk(Arena *arena, const Case *test, Outcome truth, uint64_t changes,
                          uint64_t *seed) {
    for (unsigned i = 0; i < MISHAPS_IN_A_RUN; i++)
        expect_same_or_limit(test,
                             run_into(arena, test, MISHAP_FULL, changes / MISHAPS_IN_A_RUN, seed),
                             truth, LF_LIMIT_DISK);
    finish(arena, test, truth, seed);
}

static void flip_a_bit(Arena *arena, const Case *test, Outcome truth, uint64_t changes,
                       uint64_t *seed) {
    run_into(arena, test, MISHAP_FULL, changes, seed);
    mock_disk_damage(seed);
    Outcome outcome = run(arena, test, any_setup(test, seed));
    if (outcome.status != LF_ERROR || !strstr(outcome.json, "the work folder is damaged"))
        expect_same(test, outcome, truth);
}

static void interrupt_one_rank(Arena *arena, const Case *test, Outcome truth, uint64_t changes,
                               uint64_t *seed) {
    (void)changes;
    for (unsigned i = 0; i < MISHAPS_IN_A_RUN; i++) {
        Setup setup = any_setup(test, seed);
        setup.interrupted_rank = random_below(seed, setup.ranks);
        setup.interrupt_at = 1 + random_below(seed, (uint32_t)truth.polls / 2);
        expect_same_or_limit(test, run(arena, test, setup), truth, LF_LIMIT_INTERRUPT);
    }
    finish(arena, test, truth, seed);
}

static void starve_one_rank(Arena *arena, const Case *test, Outcome truth, uint64_t changes,
                            uint64_t *seed) {
    (void)changes;
    for (size_t memory = KB; memory < 4 * MB; memory += memory + random_below(seed, 64 * KB)) {
        Setup setup = {.ranks = 2 + random_below(seed, 2),
                       .has_folder = random_below(seed, 2),
                       .last_rank_memory = memory};
        if (expect_same_or_limit(test, run(arena, test, setup), truth, LF_LIMIT_MEMORY))
            return;
    }
}

static void a_power_cut_loses_no_commit(void **state) {
    for_each_case(*state, 1, cut_the_power);
}

static void a_full_disk_only_stops_the_run(void **state) {
    for_each_case(*state, 1, fill_the_disk);
}

static void damage_is_reported_or_harmless(void **state) {
    for_each_case(*state, 2, flip_a_bit);
}

static void an_interrupt_on_any_rank_stops_them_all(void **state) {
    for_each_case(*state, 1, interrupt_one_rank);
}

static void a_commit_outlasts_an_interrupt(void **state) {
    if (!mock_disk_is_possible())
        skip();
    uint64_t seed = 0;
    for (const Case *test = CASES; test < CASES + LENGTH_OF(CASES); test++) {
        Setup setup = any_setup(test, &seed);
        setup.interrupted_rank = random_below(&seed, setup.ranks);
        setup.interrupt_at = IN_A_COMMIT;
        mock_disk_wipe();
        assert_int_equal(run(*state, test, setup).limit, LF_LIMIT_INTERRUPT);
        assert_int_equal(mock_disk_use().states, 1);
    }
    mock_disk_wipe();
}

static void a_rank_out_of_memory_leaves_none_waiting(void **state) {
    for_each_case(*state, 1, starve_one_rank);
}

/* Halves the range until it is at the least memory that will do, where the most is on disk. */
static bool spills_when_squeezed(Arena *arena, const Case *test, Outcome truth, unsigned ranks) {
    bool spilt = false;
    for (size_t low = 0, high = MB; high - low > 8 * KB;) {
        Setup setup = {.ranks = ranks, .has_folder = true, .memory = (low + high) / 2};
        mock_disk_wipe();
        bool fits = expect_same_or_limit(test, run(arena, test, setup), truth, LF_LIMIT_MEMORY);
        spilt |= fits && mock_disk_use().pieces_read > 0;
        *(fits ? &high : &low) = setup.memory;
    }
    mock_disk_wipe();
    return spilt;
}

static void bitmaps_of_any_shape_can_be_shared_and_spilt(void **state) {
    if (!mock_disk_is_possible())
        skip();
    char text[RANDOM_PUZZLE_BYTES];
    unsigned spilt = 0;
    unsigned count = (unsigned)trials(24);
    for (unsigned seed = 0; seed < count; seed++) {
        random_slides_text(seed, text, sizeof text);
        Case test = {text, lf_census, LF_ENGINE_BITMAP, seed % 3 == 0, 0};
        Outcome truth = run(*state, &test, (Setup){0});
        if (truth.status == LF_ERROR)
            continue;
        Outcome shared = run(*state, &test, (Setup){.ranks = 2 + seed % (MOST_TEST_RANKS - 1)});
        expect_same(&test, shared, truth);
        assert_true(shared.bytes_sent > strlen(text));
        spilt += spills_when_squeezed(*state, &test, truth, 1 + seed % 2);
        arena_free(*state);
    }
    assert_true(spilt > count / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_power_cut_loses_no_commit),
        ARENA_TEST(a_full_disk_only_stops_the_run),
        ARENA_TEST(damage_is_reported_or_harmless),
        ARENA_TEST(an_interrupt_on_any_rank_stops_them_all),
        ARENA_TEST(a_commit_outlasts_an_interrupt),
        ARENA_TEST(a_rank_out_of_memory_leaves_none_waiting),
        ARENA_TEST(bitmaps_of_any_shape_can_be_shared_and_spilt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
