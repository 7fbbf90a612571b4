/* Wherever memory runs out, each call gives the right answer or says that it ran out.
 *
 * This tries a seeded sample of the allocations. With LEAPFROG_FAULTS=N, best under
 * AddressSanitizer, it fails every place that allocates, in the first N trials that come to it. */
#include "support/failing_host.h"

#include <ctype.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#ifdef __SANITIZE_ADDRESS__
enum { FAILURES_PER_TRIAL = 1, FORKS_ARE_CHEAP = false };
#else
enum { FAILURES_PER_TRIAL = 2, FORKS_ARE_CHEAP = true };
#endif

enum { MOST_FACTS = 512, MOST_WRITINGS = 32, MOST_LISTED = 3 };

/* Each call is a letter: Write the puzzle, Solve, Count, cEnsus, Goals, Test, Replay, List, sAmple,
 * Prove, coQ, adVise, plaY, Hardest, scraMble, Dead ends, Family, perft as N, or solve and
 * Untangle, which is the one slow picture. In lower case, it is tried at every allocation. */
typedef struct {
    const char *puzzle; /* a name in the library, or a text */
    const char *calls;
    lf_options options;
    lf_setting setting;
    const char *start, *from;
} Subject;

static const char TILES[] = "board grid 2x3\nstart 4 1 3 2 . 5\ngoal 1..5 .\n"
                            "rule slide: any . -> . any\n";
static const char TWO_HOLES[] = "board grid 2x3\nstart 4 1 3 2 . .\ngoal 1..4 . .\n"
                                "rule slide: any . -> . any\n";
static const char RESTING[] = "board grid 2x3\nstart 1 2 3 . 4 .\ngoal 1..4 . .\nrest 1\n"
                              "rule slide: any . -> . any\n";

static const Subject SUBJECTS[] = {
    {"toads-and-frogs", .calls = "WSCEgTRLAPQVYHMDF", .setting = {"n", 2}},
    {"toads-and-frogs", .calls = "SCEL", .options.engine = LF_ENGINE_PLAIN},
    {"toads-and-frogs", .calls = "CLA", .options.any_length = true},
    {"toads-and-frogs", .calls = "SPQV", .start = ". F F F T T T"},
    {"four-frogs", .calls = "WSUCETLPVH"},
    {"four-frogs", .calls = "CEG", .options.symmetry = true},
    {TILES, .calls = "SUCEGPHM"},
    {TILES, .calls = "SCP", .start = "2 1 3 4 5 ."},
    {TILES, .calls = "SC", .options.engine = LF_ENGINE_DEEPENING},
    {TILES, .calls = "sC", .options.engine = LF_ENGINE_BOTH_ENDS},
    {TILES, .calls = "E", .options.engine = LF_ENGINE_BITMAP},
    {TILES, .calls = "S", .options.quick = true},
    {TWO_HOLES, .calls = "SC", .options.engine = LF_ENGINE_GUIDED},
    {RESTING, .calls = "WSC"},
    {"triangle-solitaire", .calls = "SCE", .options.engine = LF_ENGINE_PEGS},
    {"triangle-solitaire", .calls = "WS", .options.quick = true},
    {"french-solitaire", .calls = "SpQ"},
    {"prisoners-question", .calls = "WSP"},
    {"wolf-goat-cabbage", .calls = "WSRY"},
    {"tower-of-hanoi", .calls = "WS", .setting = {"n", 3}},
    {"lights-out", .calls = "WS", .setting = {"n", 3}},
    {"sharps-star", .calls = "WSUC"},
    {"lodging-house", .calls = "WS"},
    {"klotski", .calls = "W"},
    {"sokoban", .calls = "W"},
    {"conways-soldiers", .calls = "WSPY", .setting = {"level", 5}},
    {"conways-soldiers", .calls = "SPR", .setting = {"level", 2}},
    {"knights-tour", .calls = "WSRY", .setting = {"w", 5}},
    {"knights-tour", .calls = "SP", .setting = {"w", 4}},
    {"greyhound", .calls = "WSCTLAV"},
    {"greyhound", .calls = "c", .options.symmetry = true},
    {"compartments", .calls = "WSC"},
    {"cornfields-symmetric", .calls = "WS"},
    {"mutilated-board", .calls = "WSC"},
    {"longest-knights-path", .calls = "WSCRYV", .setting = {"w", 3}},
    {"uncrossed-knight", .calls = "WS", .setting = {"n", 4}},
    {"rookery-chess", .calls = "WSCTRVYNL"},
    {"crusader-mate", .calls = "WSCTRVYL"},
    {"chess start\n", .calls = "WN"},
    {"chess start\ngoal helpmate in 2\n", .calls = "SCL"},
    {"chess start\ngoal position rnbqkbnr/pppp1ppp/4p3/8/8/4PN2/PPPP1PPP/RNBQKB1R\n",
     .calls = "SCA"},
    {"kangaroos-quarters", .calls = "WS"},
    {"board grid 5x6\ntour closed knight\n", .calls = "SCP"},
    {"board grid 5x6\ntour closed knight\n", .calls = "C", .options.symmetry = true},
    {"board grid 4x4\ntour 2 closed orthogonal\ncongruent\n", .calls = "WSC"},
    {"board grid 4x4\nroute open orthogonal diagonal\nstraight 2\nuncrossed\nlongest distance\n",
     .calls = "WS"},
    {"board grid 4x4\nplace any rectangle 2x1 turned\ncover\n", .calls = "WSCA"},
    {"inglenook", .calls = "WS"},
    {"kennel", .calls = "W"},
    {"passing-spur", .calls = "WSRYV", .setting = {"n", 1}},
    {"counting-squares", .calls = "WSCTF", .setting = {"n", 3}},
    {"eight-queens", .calls = "WSL"},
    {"setting-the-board", .calls = "WC"},
    {"two-pawns", .calls = "WC"},
    {"ooBoooooBoCCAABooDoooooDoEEEoDoooxoo", .calls = "W"},
    {"ABBC\nABBC\nDEEF\nDGHF\nI..J\n", .calls = "W", .from = "blocks"},
    {"[[1, 2, 3], [4, _, 6], [7, 5, 8]]", .calls = "W"},
    {"  o\n ooo\noo.oo\n ooo\n  o\n", .calls = "W", .from = "pegs"},
    {"; One\n######\n#@$ .#\n# *  #\n######\n", .calls = "W"},
    {"7k/8/6K1/8/8/8/8/R7 w - - dm 1; id \"x\";", .calls = "W", .from = "fen"},
    {"a b\nb c\nc -- d\nd,a\n", .calls = "w", .from = "edges"},
    {"c a square\np edge 4 4\ne 1 2\ne 2 3\ne 3 4\ne 4 1\n", .calls = "w", .from = "dimacs"},
    {"TYPE: HCP\nDIMENSION: 3\nEDGE_DATA_FORMAT: ADJ_LIST\nEDGE_DATA_SECTION\n1 2 3 -1\n2 3 "
     "-1\n-1\n",
     .calls = "w", .from = "hcp"},
    {">>graph6<<Dhc", .calls = "wS", .from = "graph6"},
    {"\xef\xbb\xbf  BOARD line 2\r\n  start A\xc2\xa0.\r\n  rule A . \xe2\x86\x92 . A\r\n",
     .calls = "W"},
    {"board lime 3\n", .calls = "WS"},
};

static const char *text_of(const Subject *subject) {
    const char *text = lf_library_text(subject->puzzle);
    return text ? text : subject->puzzle;
}

static lf_source source_of(const Subject *subject) {
    return (lf_source){.text = text_of(subject),
                       .length = strlen(text_of(subject)),
                       .settings = &subject->setting,
                       .setting_count = subject->setting.name != NULL,
                       .start = subject->start,
                       .from = subject->from};
}

/* What a run found and wrote, as hashes. Zero is "not known" or "not written". */
typedef struct {
    uint64_t facts[MOST_FACTS], writings[MOST_WRITINGS];
    size_t fact_count, writing_count;
    lf_summary summary; /* without what it points at */
    uint64_t listed;
} Outcome;

typedef struct {
    Failing *failing;
    const Subject *subject;
    char call;
    char moves[2048], opening[2048]; /* a solution, and its first move */
    Outcome right, found;
} Trial;

static void hash_bytes(void *context, const char *bytes, size_t length) {
    uint64_t *hash = context;
    for (size_t i = 0; i < length; i++)
        *hash = (*hash + (unsigned char)bytes[i] + 1) * 0x100000001B3U;
}

static uint64_t hash_text(const char *text) {
    uint64_t hash = 0;
    hash_bytes(&hash, text, text ? strlen(text) : 0);
    return hash;
}

static void note(Outcome *outcome, uint64_t fact) {
    if (outcome->fact_count < MOST_FACTS)
        outcome->facts[outcome->fact_count++] = fact;
}

static void note_summary(Outcome *outcome, const lf_summary *summary, bool is_exact) {
    bool known = summary->status != LF_UNKNOWN;
    uint64_t figures[] = {summary->length, summary->optimal, summary->positions,
                          summary->lost,   summary->stuck,   summary->longest,
                          outcome->listed, summary->goal,    summary->depth_count};
    note(outcome, summary->status);
    note(outcome, hash_text(summary->error ? summary->error->message : NULL));
    note(outcome, hash_text(known ? summary->solutions : NULL));
    for (size_t i = 0; is_exact && i < COUNT_OF(figures); i++)
        note(outcome, known ? figures[i] + 1 : 0);
}

static void note_result(Outcome *outcome, const lf_result *result, bool is_exact) {
    outcome->summary = *lf_result_summary(result);
    note_summary(outcome, &outcome->summary, is_exact);
    note(outcome, lf_result_certificate(result) != NULL);
    /* Each list has a fixed share of the facts, since a limit may cut it short. */
    for (size_t i = 0; i < 40; i++) {
        const lf_check *check = lf_result_check(result, i);
        const lf_arrangement *arrangement = lf_result_arrangement(result, i);
        const lf_row *row = lf_result_row(result, i);
        note(outcome, i < outcome->summary.depth_count ? outcome->summary.depths[i] : 0);
        note(outcome, check ? check->verdict : 0);
        note(outcome, arrangement ? arrangement->status : 0);
        note(outcome, row ? row->status : 0);
        note(outcome, row ? hash_text(row->length) : 0);
        note(outcome, row ? hash_text(row->solutions) : 0);
    }
    uint64_t choices = 0;
    for (size_t i = 0; outcome->summary.limit == LF_LIMIT_NONE && lf_result_choice(result, i);
         i++) {
        const lf_choice *choice = lf_result_choice(result, i);
        choices += hash_text(choice->move.text) * (1 + choice->effect + 4 * choice->length);
    }
    note(outcome, choices);
}

static bool take_solution(void *context, const lf_result *solution) {
    Outcome *outcome = context;
    outcome->listed += lf_result_summary(solution)->status == LF_SOLVED ? 1 : 1000;
    return outcome->listed < MOST_LISTED;
}

static lf_result *sweep(lf_solver *solver, const Subject *subject) {
    lf_source source = source_of(subject);
    source.setting_count = 0;
    lf_range range = {subject->setting.name, 1, 7, 1};
    return lf_sweep(solver, &source, &(lf_family){.ranges = &range, .range_count = 1});
}

static lf_result *ask(Trial *trial, lf_solver *solver, const lf_puzzle *puzzle) {
    static const char PLAIN[] = "SUCEGTHD";
    static lf_result *(*const QUESTIONS[])(lf_solver *, const lf_puzzle *) = {
        lf_solve, lf_solve, lf_count, lf_census, lf_goals, lf_test, lf_hardest, lf_dead_ends};
    switch (trial->call) {
    case 'R':
        return lf_replay(puzzle, trial->moves);
    case 'L':
        return lf_list(solver, puzzle, take_solution, &trial->found);
    case 'A':
        return lf_sample(solver, puzzle, take_solution, &trial->found);
    case 'P':
        return lf_prove(solver, puzzle, LF_PROOF_CERTIFICATE);
    case 'Q':
        return lf_prove(solver, puzzle, LF_PROOF_COQ);
    case 'V':
        return lf_advise(solver, puzzle, trial->opening);
    case 'Y':
        return lf_play(puzzle, trial->opening);
    case 'M':
        return lf_scramble(solver, puzzle, &(lf_scrambling){.distance = 3, .count = 2});
    case 'F':
        return sweep(solver, trial->subject);
    case 'N':
        return lf_perft(solver, puzzle, 2);
    default:
        return QUESTIONS[strchr(PLAIN, trial->call) - PLAIN](solver, puzzle);
    }
}

/* A child has no need to go on to the writings after the one that failed. */
static bool next_writing(Trial *trial, lf_output *output, lf_format format) {
    Outcome *found = &trial->found;
    if (trial->failing->has_failed)
        return false;
    *output = (lf_output){hash_bytes, &found->writings[found->writing_count++], format, true, 0};
    return true;
}

/* A call that says that it wrote, and did not, must not pass for one that ran out. */
static void end_writing(const lf_output *output, bool written) {
    uint64_t *hash = output->context;
    *hash += written;
}

static void draw(Trial *trial, const lf_puzzle *puzzle, const lf_result *result) {
    lf_output output;
    for (lf_view view = 0; view <= LF_VIEW_DOT; view++)
        if ((view == LF_VIEW_STRING) == (trial->call == 'U') && next_writing(trial, &output, 0))
            end_writing(&output, !lf_draw(&output, puzzle, result, &(lf_drawing){.view = view}));
}

static void write_puzzle(Trial *trial, const lf_puzzle *puzzle) {
    lf_output output;
    for (lf_format format = LF_FORMAT_TEXT; format <= LF_FORMAT_JSON; format++) {
        if (next_writing(trial, &output, format))
            end_writing(&output, lf_write_puzzle(&output, puzzle));
        if (next_writing(trial, &output, format))
            end_writing(&output, lf_write_about(&output, puzzle));
    }
    if (next_writing(trial, &output, LF_FORMAT_TEXT))
        end_writing(&output, !lf_write_pddl(&output, &output, puzzle));
    draw(trial, puzzle, NULL);
}

static void write_result(Trial *trial, const lf_puzzle *puzzle, const lf_result *result) {
    lf_output output;
    for (lf_format form = 0; form <= LF_FORMAT_BFILE && next_writing(trial, &output, form); form++)
        end_writing(&output, strchr("PQ", trial->call) ? lf_write_proof(&output, result, "a", "b")
                                                       : lf_write_result(&output, result));
    if (strchr("SYUE", trial->call))
        draw(trial, puzzle, result);
}

static const char *find_fault(const Outcome *found, const Outcome *right) {
    static char fault[80];
    bool ran_out = found->summary.limit == LF_LIMIT_MEMORY;
    for (size_t i = 0; i < found->fact_count; i++)
        if (found->facts[i] != right->facts[i] && !(ran_out && found->facts[i] == 0)) {
            (void)snprintf(fault, sizeof fault, "fact %zu is %u, not %u", i,
                           (unsigned)found->facts[i], (unsigned)right->facts[i]);
            return fault;
        }
    if (right->summary.optimal && found->summary.lower_bound > right->summary.length)
        return "the lower bound is too high";
    for (size_t i = 0; i < found->writing_count; i++)
        if (found->writings[i] != right->writings[i] && found->writings[i] != 0)
            return "a writing differs";
    return NULL;
}

static void run(Trial *trial, uint64_t one_in) {
    lf_host host = failing_host(trial->failing);
    lf_source source = source_of(trial->subject);
    trial->found = (Outcome){0};
    failing_begin_run(trial->failing, one_in);
    lf_puzzle *puzzle = lf_puzzle_parse(&host, &source);
    if (trial->call == 'W') {
        write_puzzle(trial, puzzle);
        /* A puzzle that comes through a failure must be whole. */
        uint64_t shown = 0;
        if (lf_write_puzzle(&(lf_output){.write = hash_bytes, .context = &shown}, puzzle))
            note(&trial->found, shown);
    } else {
        lf_solver *solver = lf_solver_new(&host, &trial->subject->options);
        lf_result *result = ask(trial, solver, puzzle);
        lf_solver_free(solver);
        note_result(&trial->found, result, !trial->subject->options.quick);
        uint64_t unchecked = 0;
        if (trial->failing->has_failed)
            (void)lf_write_result(&(lf_output){.write = hash_bytes, .context = &unchecked}, result);
        write_result(trial, puzzle, result);
        lf_result_free(result);
    }
    lf_puzzle_free(puzzle);
    failing_end_run(trial->failing, find_fault(&trial->found, &trial->right));
}

static void find_moves(Trial *trial) {
    lf_source source = source_of(trial->subject);
    lf_puzzle *puzzle = lf_puzzle_parse(NULL, &source);
    lf_solver *solver = lf_solver_new(NULL, NULL);
    lf_result *result = lf_solve(solver, puzzle);
    const lf_route *route = lf_result_route(result, 0);
    size_t count = route ? route->cell_count : lf_result_summary(result)->move_count;
    for (size_t i = 0, used = 0; i < count; i++) {
        used += (size_t)snprintf(trial->moves + used, sizeof trial->moves - used, "%s ",
                                 route ? route->cells[i] : lf_result_move(result, i)->text);
        assert_true(used < sizeof trial->moves);
        if (i == 0)
            memcpy(trial->opening, trial->moves, used);
    }
    lf_result_free(result);
    lf_solver_free(solver);
    lf_puzzle_free(puzzle);
}

static void try_call(Failing *failing, const Subject *subject, char call) {
    Trial trial = {.failing = failing, .subject = subject, .call = (char)toupper(call)};
    if (strchr("RVY", trial.call))
        find_moves(&trial);
    run(&trial, 0);
    trial.right = trial.found;
    unsigned faults = failing->faults;
    uint64_t failures = islower(call) && FORKS_ARE_CHEAP ? UINT64_MAX : FAILURES_PER_TRIAL;
    run(&trial, 1 + failing->allocations / failures);
    if (failing->faults > faults || failing->runs_per_place > 0)
        print_error("%u faults in call %c on subject %td, whose status is %d; %u runs so far\n",
                    failing->faults - faults, call, subject - SUBJECTS,
                    (int)trial.right.summary.status, failing->children);
    assert_int_equal(failing->live_bytes, 0);
}

static void every_call_is_right_or_says_that_memory_ran_out(void **state) {
    (void)state;
    static Failing failing;
    const char *runs = getenv("LEAPFROG_FAULTS");
    failing.runs_per_place = runs ? (unsigned)strtoul(runs, NULL, 10) : 0;
    for (size_t i = 0; i < COUNT_OF(SUBJECTS); i++)
        for (const char *call = SUBJECTS[i].calls; *call; call++)
            try_call(&failing, &SUBJECTS[i], *call);
    assert_true(failing.children > 0);
    assert_int_equal(failing.faults, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_call_is_right_or_says_that_memory_ran_out)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
