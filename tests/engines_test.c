/* Every engine against the referee, on seeded random puzzles. */
#include "study/study.h"
#include "support/parsing.h"
#include "support/random_puzzle.h"
#include "support/random_slides.h"

#include <stdlib.h>
#include <string.h>

enum { ENGINE_COUNT = LF_ENGINE_PEGS + 1, EVERY_SHORTCUT = 0xffff };

typedef struct {
    lf_host host;
    Arena *arena;
    const char *text;
    unsigned compared[ENGINE_COUNT], solved, impossible;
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
    if (a->status != b->status || a->length != b->length || a->optimal != b->optimal)
        return false;
    if (question == QUESTION_COUNT)
        return strcmp(big_decimal(trial->arena, &a->solutions),
                      big_decimal(trial->arena, &b->solutions)) == 0;
    if (question == QUESTION_SOLVE)
        return a->status != LF_SOLVED || (a->resting == b->resting && a->has_moves);
    return a->depth_count == b->depth_count && a->farthest_count == b->farthest_count &&
           same_bytes(a->depths, b->depths, a->depth_count * sizeof *a->depths) &&
           (a->depths[a->depth_count - 1] > MAX_FARTHEST ||
            same_bytes(a->farthest, b->farthest,
                       (size_t)a->farthest_count * puzzle->cell_count * sizeof(Value)));
}

static void compare_engine(Trial *trial, const Puzzle *puzzle, Question question,
                           const Answer *truth, lf_engine engine) {
    static const lf_options WAYS[] = {{.threads = 1},
                                      {.threads = 2},
                                      {.threads = 2, .without = LF_SHORTCUT_VECTORS},
                                      {.threads = 1, .without = EVERY_SHORTCUT}};
    Answer first = {0};
    for (size_t way = 0; way < LENGTH_OF(WAYS); way++) {
        lf_options options = WAYS[way];
        options.engine = engine;
        /* With no pruning at all, IDA* would take longer than these tests may. */
        if (engine == LF_ENGINE_DEEPENING || engine == LF_ENGINE_AUTO)
            options.without &= ~(unsigned)LF_SHORTCUT_MOVE_PRUNING;
        Answer answer = ask(trial, puzzle, question, options);
        if (answer.status == LF_ERROR && strstr(answer.reason, "engine that was asked for"))
            return;
        if (!agree(trial, puzzle, question, &answer, truth))
            fail_msg("engine %d, way %zu, question %d: status %d, length %u, not %d, %u (%s)\n%s",
                     engine, way, question, answer.status, answer.length, truth->status,
                     truth->length, answer.reason ? answer.reason : "", trial->text);
        if (way == 0)
            first = answer;
        if (way == 1 && !same_bytes(first.moves, answer.moves, first.move_count * sizeof(Move)))
            fail_msg("engine %d finds another solution with two threads\n%s", engine, trial->text);
    }
    trial->compared[engine]++;
}

static void compare_all(Trial *trial, const Puzzle *puzzle) {
    for (Question question = QUESTION_SOLVE; question <= QUESTION_CENSUS; question++) {
        Answer truth = ask(trial, puzzle, question, (lf_options){.engine = LF_ENGINE_PLAIN});
        assert_true(truth.status == LF_SOLVED || truth.status == LF_IMPOSSIBLE);
        trial->solved += question == QUESTION_SOLVE && truth.status == LF_SOLVED;
        trial->impossible += question == QUESTION_SOLVE && truth.status == LF_IMPOSSIBLE;
        for (lf_engine engine = LF_ENGINE_AUTO; engine < (lf_engine)ENGINE_COUNT; engine++) {
            /* Left to itself, IDA* need not end where there is no solution. */
            bool may_not_end = engine == LF_ENGINE_DEEPENING &&
                               (truth.status == LF_IMPOSSIBLE || puzzle->rest > 0) &&
                               (puzzle->goal_count > 1 || puzzle->goals[0].condition_count > 1 ||
                                puzzle->goals[0].conditions[0].kind != CONDITION_ALL);
            if (engine != LF_ENGINE_PLAIN && !may_not_end)
                compare_engine(trial, puzzle, question, &truth, engine);
        }
    }
}

/* LEAPFROG_SEEDS multiplies the number of puzzles, for a longer soak. */
static Trial run_trials(Arena *arena, void (*write)(uint64_t, char *, size_t), uint64_t seeds) {
    const char *multiple = getenv("LEAPFROG_SEEDS");
    char text[RANDOM_PUZZLE_BYTES];
    Trial trial = {.arena = arena, .text = text};
    lf_host_open(&trial.host);
    for (uint64_t seed = 0; seed < seeds * (multiple ? strtoull(multiple, NULL, 10) : 1); seed++) {
        write(seed, text, sizeof text);
        compare_all(&trial, accept_text(arena, text));
        arena_free(arena);
    }
    lf_host_close(&trial.host);
    trial.text = NULL;
    assert_true(trial.solved > seeds / 3);
    assert_true(trial.impossible > seeds / 20);
    return trial;
}

static void engines_agree_on_any_puzzle(void **state) {
    Trial trial = run_trials(*state, random_puzzle_text, 400);
    assert_true(trial.compared[LF_ENGINE_LAYERED] >= 1200);
    assert_true(trial.compared[LF_ENGINE_BOTH_ENDS] > 300);
}

static void engines_agree_on_sliding_puzzles(void **state) {
    Trial trial = run_trials(*state, random_slides_text, 150);
    assert_true(trial.compared[LF_ENGINE_BITMAP] > 130);
    assert_true(trial.compared[LF_ENGINE_DEEPENING] > 150);
    assert_true(trial.compared[LF_ENGINE_GUIDED] > 250);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(engines_agree_on_any_puzzle),
        ARENA_TEST(engines_agree_on_sliding_puzzles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
