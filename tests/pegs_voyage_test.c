/* Censuses of seeded random two-valued boards, with ranks and a folder, against one process in
 * memory. With no clock, every layer is committed. LEAPFROG_SEEDS multiplies their number. */
#include "base/bits.h"
#include "base/text.h"
#include "support/mock_disk.h"
#include "support/parsing.h"
#include "support/thread_team.h"

#include <stdlib.h>
#include <string.h>

enum { KB = 1 << 10, MB = 1 << 20 };

typedef struct {
    Arena *arena;
    const char *text;
    bool symmetry;
} Board;

typedef struct {
    unsigned ranks;
    bool has_folder;
    size_t memory;
} Setup;

typedef struct {
    lf_limit limit;
    const char *json;
    uint64_t bytes_sent;
} Outcome;

static void add_output(void *context, const char *bytes, size_t length) {
    text_add_bytes(context, bytes, length);
}

static Outcome take_census(const Board *board, Setup setup) {
    lf_solver *solvers[MOST_TEST_RANKS] = {0};
    for (unsigned rank = 0; rank < setup.ranks; rank++) {
        solvers[rank] = lf_solver_new(NULL, &(lf_options){.memory = setup.memory << rank % 2,
                                                          .engine = LF_ENGINE_PEGS,
                                                          .symmetry = board->symmetry});
        if (setup.has_folder)
            mock_disk_attach(solvers[rank]);
    }
    ThreadTeam *team = setup.ranks > 1 ? thread_team_start(solvers, setup.ranks) : NULL;
    lf_puzzle *puzzle =
        lf_puzzle_parse(NULL, &(lf_source){.text = board->text, .length = strlen(board->text)});
    lf_result *result = lf_census(solvers[0], puzzle);
    Text json = {.arena = board->arena};
    lf_write_result(&(lf_output){.write = add_output, .context = &json, .format = LF_FORMAT_JSON},
                    result);
    Outcome outcome = {lf_result_summary(result)->limit, text_string(&json),
                       team ? thread_team_end(team) : 0};
    lf_result_free(result);
    lf_puzzle_free(puzzle);
    for (unsigned rank = 0; rank < setup.ranks; rank++)
        lf_solver_free(solvers[rank]);
    return outcome;
}

static void expect_same(const Board *board, Outcome outcome, Outcome truth) {
    if (strcmp(outcome.json, truth.json) != 0)
        fail_msg("%sgave\n%sand not\n%s", board->text, outcome.json, truth.json);
}

/* In turn: rules that use something up, that can be undone, and that do neither. Each start is its
 * own image when the board is turned over. */
static Board random_board(Arena *arena, uint64_t seed) {
    static const struct {
        unsigned width, height, pairs;
        const char *rules;
    } KINDS[] = {
        {6, 4, 2, "rule a: o . -> o o\n"},
        {5, 5, 2, "rule a: o . -> . o\nrule b: o o . -> . o o\n"},
        {12, 2, 2, "rule a: o . -> . o\nrule b: o o o -> o . o\n"},
        {7, 4, 3, "rule a: o . . -> . o o\n"},
        {8, 3, 3, "rule a: o . -> . o\n"},
        {5, 5, 2, "rule a: o . -> . o\nrule b: o o . -> . . o\n"},
    };
    size_t kind = seed % LENGTH_OF(KINDS);
    unsigned cells = KINDS[kind].width * KINDS[kind].height;
    Board board = {.arena = arena, .symmetry = random_below(&seed, 2)};
    uint64_t pegs = 0;
    while (count_bits(pegs) < 2 * KINDS[kind].pairs) {
        unsigned cell = random_below(&seed, cells);
        pegs |= bit_at(cell) | bit_at(cells - 1 - cell);
    }
    Text text = {.arena = arena};
    text_format(&text, "board grid %ux%u\nstart", KINDS[kind].width, KINDS[kind].height);
    for (unsigned cell = 0; cell < cells; cell++)
        text_add(&text, pegs >> cell & 1 ? " o" : " .");
    text_format(&text, "\n%s", KINDS[kind].rules);
    board.text = text_string(&text);
    return board;
}

static unsigned board_count(void) {
    const char *multiple = getenv("LEAPFROG_SEEDS");
    return 6 * (multiple ? (unsigned)strtoul(multiple, NULL, 10) : 1);
}

static void ranks_agree_with_one_process(void **state) {
    unsigned spread = 0;
    for (unsigned seed = 0; seed < board_count(); seed++) {
        Board board = random_board(*state, seed);
        Outcome shared = take_census(&board, (Setup){.ranks = 2 + seed % (MOST_TEST_RANKS - 1)});
        expect_same(&board, shared, take_census(&board, (Setup){.ranks = 1}));
        spread += shared.bytes_sent > 20 * (uint64_t)KB;
    }
    assert_true(spread > board_count() / 2);
}

/* Each run has other ranks and memory, and ends when the disk fills or the memory is too little. */
static unsigned count_runs_to_finish(const Board *board, uint64_t seed) {
    Outcome truth = take_census(board, (Setup){.ranks = 1});
    for (unsigned runs = 1;; runs++) {
        mock_disk_plan(MISHAP_FULL, random_below(&seed, 40 * runs));
        Outcome outcome = take_census(board, (Setup){1 + random_below(&seed, 3), true,
                                                     2 * MB + random_below(&seed, runs * MB)});
        mock_disk_recover(&seed);
        if (outcome.limit != LF_LIMIT_DISK && outcome.limit != LF_LIMIT_MEMORY) {
            expect_same(board, outcome, truth);
            expect_same(board, take_census(board, (Setup){.ranks = 1, .has_folder = true}), truth);
            return runs;
        }
    }
}

static void a_census_resumes_with_other_ranks_and_memory(void **state) {
    if (!mock_disk_is_possible())
        skip();
    unsigned runs = 0;
    for (unsigned seed = 0; seed < board_count(); seed++) {
        Board board = random_board(*state, seed);
        mock_disk_wipe();
        runs += count_runs_to_finish(&board, seed);
        assert_int_equal(mock_disk_use().packs, 0);
    }
    mock_disk_wipe();
    assert_true(runs > 2 * board_count());
}

static const char JUMPS[] = "board triangle 7\nstart . o*27\nrule jump: o o . -> . . o\n";

static void a_folder_or_more_ranks_hold_what_one_memory_cannot(void **state) {
    Board board = {*state, JUMPS, true};
    Outcome truth = take_census(&board, (Setup){.ranks = 1});
    Setup tight = {.ranks = 1, .memory = (size_t)5 * MB};
    assert_int_equal(take_census(&board, tight).limit, LF_LIMIT_MEMORY);
    expect_same(&board, take_census(&board, (Setup){.ranks = 4, .memory = tight.memory}), truth);
    if (!mock_disk_is_possible())
        skip();
    mock_disk_wipe();
    tight.has_folder = true;
    expect_same(&board, take_census(&board, tight), truth);
    assert_true(mock_disk_use().pieces_read > 0);
    mock_disk_wipe();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(ranks_agree_with_one_process),
        ARENA_TEST(a_census_resumes_with_other_ranks_and_memory),
        ARENA_TEST(a_folder_or_more_ranks_hold_what_one_memory_cannot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
