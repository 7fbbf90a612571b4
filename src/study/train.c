#include "study/train.h"

#include "lang/train_runs.h"
#include "shunt/shunt.h"

/* Efforts are in states. On endless track no search is sure to end in a proof, so these say when
 * to settle for a solution without one. */
enum { GLANCE = 1 << 15, BOUND_EFFORT = 1 << 21, FIRST_WIDTH = 16, LAST_WIDTH = 1024 };

static bool is_over(Shunt *shunt) {
    return shunt_is_settled(shunt) || shunt->arena->failed || budget_spent(shunt->budget) ||
           (shunt->budget->options.quick && shunt->length != SHUNT_NO_LENGTH);
}

static void bound(Shunt *shunt, uint64_t effort) {
    if (is_over(shunt))
        return;
    if (!shunt_bound_by_order(shunt, false, effort) && !is_over(shunt))
        shunt_bound_by_order(shunt, true, effort);
    if (shunt->lower_bound != SHUNT_NO_LENGTH)
        budget_explain(shunt->budget,
                       "the order of the vehicles in each section bounds the "
                       "length at %u",
                       shunt->lower_bound);
}

static void widen_beams(Shunt *shunt) {
    bool may_see_more = true;
    for (uint32_t width = FIRST_WIDTH; may_see_more && !is_over(shunt); width *= 4) {
        budget_explain(shunt->budget, "searching likely runs, %u states wide", width);
        may_see_more = shunt_search_beam(shunt, width) && width < LAST_WIDTH;
    }
}

static void run_engines(Shunt *shunt) {
    bool is_endless = train_is_endless(shunt->train);
    if (shunt->budget->options.engine == LF_ENGINE_AUTO) {
        if (!is_endless && !is_over(shunt)) {
            budget_explain(shunt->budget, "trying every run, since the track is finite");
            shunt_search_exactly(shunt, GLANCE);
        }
        bound(shunt, GLANCE);
        widen_beams(shunt);
        if (is_endless)
            bound(shunt, BOUND_EFFORT);
    }
    if (!is_over(shunt) && (!is_endless || shunt->length == SHUNT_NO_LENGTH)) {
        budget_explain(shunt->budget, "trying every run, cheapest first");
        shunt_search_exactly(shunt, UINT64_MAX);
    }
}

static Answer refusal(const char *reason) {
    return (Answer){.status = LF_ERROR, .reason = reason};
}

static Answer answer_without_runs(const Shunt *shunt) {
    if (shunt->lower_bound == SHUNT_NO_LENGTH)
        return (Answer){.status = LF_IMPOSSIBLE,
                        .reason =
                            "A complete search found no way to bring the vehicles to a goal."};
    if (budget_limit(shunt->budget) != LF_LIMIT_NONE || shunt->arena->failed)
        return (Answer){.lower_bound = shunt->lower_bound};
    return (Answer){.lower_bound = shunt->lower_bound,
                    .reason = "Undecided: no solution stays within the stretch of endless track "
                              "that is searched, but a longer one has not been ruled out. List "
                              "more cells, or leave out `endless`."};
}

static Answer answer_with_runs(const Shunt *shunt, Arena *results) {
    /* The writing is not charged to the search, which may have used up its memory. */
    const char *runs = train_write_runs(results, shunt->puzzle, shunt->runs, shunt->run_count);
    if (!runs)
        return (Answer){0};
    Replay replay = train_replay_text(results, shunt->puzzle, runs).replay;
    if (results->failed)
        return (Answer){0};
    if (!replay.goal || replay.game.length != shunt->length || shunt->length < shunt->lower_bound)
        return refusal("a fault in Leapfrog: the solution that it found does not replay; please "
                       "report this");
    bool is_least = shunt_is_settled(shunt);
    bool was_cut_short = !is_least && budget_limit(shunt->budget) != LF_LIMIT_NONE;
    return (Answer){.status = was_cut_short ? LF_UNKNOWN : LF_SOLVED,
                    .lower_bound = shunt->lower_bound,
                    .length = shunt->length,
                    .optimal = is_least,
                    .train_runs = runs};
}

Answer ask_of_train(Budget *budget, Arena *results, const Puzzle *puzzle, Question question) {
    if (question != QUESTION_SOLVE)
        return refusal("a train puzzle has no count and no census; `solve` finds the fewest moves "
                       "or reversals");
    if (puzzle->train->condition_count == 0)
        return refusal("the puzzle has no `goal`; add one");
    if (budget->options.engine != LF_ENGINE_AUTO && budget->options.engine != LF_ENGINE_PLAIN)
        return refusal("that engine does not suit a train puzzle, which takes `auto` or `plain`");
    Arena scratch = {.budget = budget};
    Shunt shunt;
    Answer answer = {0};
    if (shunt_begin(&shunt, budget, &scratch, puzzle)) {
        run_engines(&shunt);
        answer = shunt.length == SHUNT_NO_LENGTH ? answer_without_runs(&shunt)
                                                 : answer_with_runs(&shunt, results);
    }
    arena_free(&scratch);
    return answer;
}
