/* Advice on a train puzzle: each state is solved as a start of its own. */
#include "lang/train_runs.h"
#include "study/advice.h"

#include <string.h>

/* Long track has thousands of runs, and each takes a search. */
enum { MOST_RUNS_WEIGHED = 64 };

typedef struct {
    Puzzle puzzle;
    Train train;
} Restart;

static const Puzzle *restart_at(Restart *restart, const Puzzle *puzzle, const Value *state) {
    *restart = (Restart){*puzzle, *puzzle->train};
    restart->train.start = restart->puzzle.start = state;
    restart->puzzle.train = &restart->train;
    return &restart->puzzle;
}

/* `found` is left as it was unless there is a solution, which need not be proved least. */
static Prospect prospect_from(const Bench *bench, const Puzzle *puzzle, Arena *arena,
                              TrainReplay *found) {
    if (train_is_goal(puzzle->train, puzzle->train->start))
        return (Prospect){.status = LF_SOLVED};
    if (budget_spent(bench->budget))
        return (Prospect){0};
    Answer answer = study_ask(bench->study, puzzle, QUESTION_SOLVE, arena);
    if (answer.train_runs)
        *found = train_replay_text(arena, puzzle, answer.train_runs);
    if (answer.status == LF_IMPOSSIBLE)
        return (Prospect){.status = LF_IMPOSSIBLE};
    return answer.status == LF_SOLVED && answer.optimal
               ? (Prospect){LF_SOLVED, answer.length, found->replay.move_count, NULL}
               : (Prospect){0};
}

/* Where the candidate leads; NULL when memory is out. */
static const Value *state_after(Arena *arena, const Puzzle *puzzle, const char *run) {
    return train_replay_text(arena, puzzle, run).replay.game.state;
}

static Prospect weigh_run(const Bench *bench, const Puzzle *puzzle, const lf_move *run) {
    Arena arena = {.budget = bench->results->budget};
    const Value *state = state_after(&arena, puzzle, run->text);
    Restart next;
    TrainReplay found = {0};
    Prospect after = state ? prospect_from(bench, restart_at(&next, puzzle, state), &arena, &found)
                           : (Prospect){0};
    after.length += run->counts;
    arena_free(&arena);
    return after;
}

/* Brings the first run of a solution to the front. Its choice is the one that comes to the same
 * state, and may be written otherwise. */
static void lead_with(const Bench *bench, const Puzzle *puzzle, Advice *advice,
                      const Replay *solution) {
    const lf_move *run = &solution->steps[0];
    const Value *wanted = state_after(bench->results, puzzle, run->text);
    size_t bytes = train_state_size(puzzle->train) * sizeof *wanted;
    for (uint32_t i = 0; wanted && i < advice->count; i++) {
        Candidate *candidate = &advice->candidates[i];
        const Value *state = strcmp(candidate->move.to, run->to) == 0
                                 ? state_after(bench->results, puzzle, candidate->move.text)
                                 : NULL;
        if (!state || memcmp(state, wanted, bytes) != 0)
            continue;
        Candidate first = {candidate->move, advice->here};
        first.prospect.rank = solution->move_count - 1;
        *candidate = advice->candidates[0];
        advice->candidates[0] = first;
        return;
    }
}

Advice advise_on_trains(const Bench *bench, const Puzzle *puzzle, const Value *state,
                        const lf_choice *choices, uint32_t count) {
    if (puzzle->train->condition_count == 0)
        return advice_refused("the puzzle has no `goal`, so no move is better than another");
    Restart restart;
    const Puzzle *here = restart_at(&restart, puzzle, state);
    TrainReplay found = {0};
    Advice advice = {.here = prospect_from(bench, here, bench->results, &found),
                     .count = count,
                     .candidates = ARENA_NEW(bench->results, Candidate, count)};
    if (!advice.candidates)
        return (Advice){0};
    bool is_lost = advice.here.status == LF_IMPOSSIBLE;
    for (uint32_t i = 0; i < count; i++)
        advice.candidates[i] = (Candidate){choices[i].move, is_lost ? advice.here : (Prospect){0}};
    if (found.replay.move_count > 0)
        lead_with(bench, here, &advice, &found.replay);
    bool weighs_all = advice.here.status == LF_SOLVED && count <= MOST_RUNS_WEIGHED;
    for (uint32_t i = 0; weighs_all && i < count; i++)
        if (advice.candidates[i].prospect.status == LF_UNKNOWN)
            advice.candidates[i].prospect = weigh_run(bench, here, &advice.candidates[i].move);
    advice.stopped_by_choice = budget_limit(bench->budget) == LF_LIMIT_NONE;
    if (!weighs_all && found.replay.move_count > 0)
        advice.here.reason = advice.here.status == LF_SOLVED
                                 ? "There are too many runs to weigh them all."
                                 : "The first run begins a solution, which is not proved least.";
    return advice;
}
