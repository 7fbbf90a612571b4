#include "study/prove.h"

#include "proof/army.h"
#include "proof/coq.h"
#include "proof/invariants.h"
#include "proof/positions.h"
#include "proof/tour.h"

#include <string.h>

typedef struct {
    Study *study;
    Budget *budget;
    const Puzzle *puzzle;
    const char *puzzle_text;
    Arena *results;
} Prover;

static Proof without_certificate(const char *reason) {
    return (Proof){.answer.reason = reason};
}

static Proof impossible(const Prover *prover, const char *reason, lf_certificate certificate) {
    return (Proof){{.status = LF_IMPOSSIBLE, .reason = arena_format(prover->results, "%s", reason)},
                   certificate};
}

/* The refutation lives in scratch memory, so its words are copied. */
static Proof refuted(const Prover *prover, const Refutation *refutation,
                     lf_certificate certificate) {
    Proof proof = impossible(prover, refutation->reason, certificate);
    uint32_t count = prover->puzzle->cell_count;
    const char **marks = refutation->marks ? ARENA_NEW(prover->results, const char *, count) : NULL;
    for (Cell cell = 0; marks && cell < count; cell++)
        marks[cell] = arena_format(prover->results, "%s", refutation->marks[cell]);
    proof.answer.marks = marks;
    return proof;
}

static Proof disagreement(void) {
    return (Proof){.answer = {.status = LF_ERROR,
                              .reason = "a fault in Leapfrog: two of its searches disagree; please "
                                        "report this"}};
}

static Proof give_up(const Prover *prover, const Reach *reach) {
    if (reach->outcome == REACH_STOPPED)
        return (Proof){0};
    unsigned count = reach->keys.count - 1;
    bool millions = count >= 1000000;
    return without_certificate(arena_format(
        prover->results, "None of a sensible size was found: it would list over %u %s positions.",
        count / (millions ? 1000000 : 1000), millions ? "million" : "thousand"));
}

static Answer solve(const Prover *prover) {
    bool quick = prover->budget->options.quick;
    prover->budget->options.quick = false;
    Answer answer = study_ask(prover->study, prover->puzzle, QUESTION_SOLVE, prover->results);
    prover->budget->options.quick = quick;
    return answer;
}

/* `far` and `stricter` are as for certify_depths. */
static Proof prove_shortest(const Prover *prover, const Answer *solution, Reach *near, Reach *far,
                            Reach *stricter) {
    if (solution->status == LF_UNKNOWN || solution->status == LF_ERROR)
        return (Proof){.answer = *solution};
    if (solution->status != LF_SOLVED || solution->length != reach_bound(near, far))
        return disagreement();
    return (Proof){*solution, certify_depths(prover->results, prover->puzzle_text, solution, near,
                                             far, stricter)};
}

/* The positions are listed before any engine runs: if they are too many, its answer is of no use,
 * and if they are few enough, it is quick. */
static Proof prove_by_listing(const Prover *prover, uint32_t rest) {
    Reach reach;
    Reach far;
    Proof proof;
    reach_explore(&reach, &far, prover->budget, prover->puzzle, rest);
    if (reach.outcome == REACH_CLOSED) {
        proof = impossible(prover, "No position that can be reached meets the goal.",
                           certify_closed_set(prover->results, prover->puzzle_text, &reach));
    } else if (reach.outcome == REACH_GOAL) {
        Answer solution = solve(prover);
        proof = prove_shortest(prover, &solution, &reach, &far, NULL);
    } else {
        proof = give_up(prover, &reach);
    }
    proof.answer.lower_bound = reach_bound(&reach, &far);
    reach_free(&reach);
    reach_free(&far);
    return proof;
}

static Proof prove_most_resting(const Prover *prover) {
    Answer solution = solve(prover);
    if (solution.status == LF_IMPOSSIBLE)
        return prove_by_listing(prover, 0);
    if (solution.status != LF_SOLVED)
        return (Proof){.answer = solution};
    Reach near;
    Reach stricter = {0};
    reach_explore(&near, NULL, prover->budget, prover->puzzle, solution.resting);
    if (near.outcome == REACH_GOAL)
        reach_explore(&stricter, NULL, prover->budget, prover->puzzle, solution.resting + 1);
    Proof proof;
    if (near.outcome == REACH_CLOSED || stricter.outcome == REACH_GOAL)
        proof = disagreement();
    else if (stricter.outcome == REACH_CLOSED)
        proof = prove_shortest(prover, &solution, &near, NULL, &stricter);
    else
        proof = give_up(prover, near.outcome == REACH_GOAL ? &stricter : &near);
    reach_free(&near);
    reach_free(&stricter);
    return proof;
}

static Proof prove_finite(const Prover *prover, const Refutation *refutation) {
    const Puzzle *puzzle = prover->puzzle;
    if (refutation) {
        lf_certificate certificate = certify_refutation(prover->budget, prover->results, puzzle,
                                                        prover->puzzle_text, refutation);
        if (certificate.bytes)
            return refuted(prover, refutation, certificate);
        if (prover->results->failed)
            return (Proof){0};
        budget_explain(prover->budget, "The rules refute it, but in too many cases to write out.");
    }
    if (budget_spent(prover->budget))
        return (Proof){0};
    budget_explain(prover->budget, "Listing the positions that lie nearer than any goal.");
    return puzzle->rest == REST_MOST ? prove_most_resting(prover)
                                     : prove_by_listing(prover, puzzle->rest);
}

static lf_certificate coq_file(const char *argument, const char *text) {
    return (lf_certificate){"coq", argument, text, strlen(text)};
}

static Proof prove_in_coq(const Prover *prover, const Refutation *refutation) {
    const char *why_not = NULL;
    if (refutation) {
        const char *text = coq_of_refutation(prover->results, prover->puzzle, refutation, &why_not);
        return text ? refuted(prover, refutation, coq_file("invariants, in Coq", text))
                    : without_certificate(why_not);
    }
    Answer answer = study_ask(prover->study, prover->puzzle, QUESTION_SOLVE, prover->results);
    if (answer.status == LF_IMPOSSIBLE)
        return without_certificate("There is no solution, but only a search shows that, and it "
                                   "cannot be exported to Coq. Leave out --coq for a certificate.");
    if (answer.status != LF_SOLVED)
        return (Proof){.answer = answer};
    const char *text = coq_of_solution(prover->results, prover->puzzle, &answer, &why_not);
    answer.optimal = false; /* the file does not prove that */
    return text ? (Proof){answer, coq_file("the moves, replayed in Coq", text)}
                : without_certificate(why_not);
}

static Proof prove_on_plane(const Prover *prover, lf_proof_form form) {
    if (form == LF_PROOF_COQ)
        return without_certificate("An unbounded board cannot be exported to Coq. Leave out --coq "
                                   "for a certificate.");
    Answer answer = solve(prover);
    if (answer.status == LF_UNKNOWN || answer.status == LF_ERROR)
        return (Proof){.answer = answer};
    lf_certificate certificate =
        certify_army(prover->budget, prover->results, prover->puzzle, prover->puzzle_text, &answer);
    return certificate.bytes
               ? (Proof){answer, certificate}
               : without_certificate("'solve' settles it, but in too many cases to write out.");
}

static Proof obstructed(const Prover *prover, Obstacle obstacle) {
    return (Proof){
        obstacle_answer(prover->results, prover->puzzle, &obstacle),
        certify_obstacle(prover->results, prover->puzzle, prover->puzzle_text, &obstacle)};
}

static Proof prove_tour(const Prover *prover, lf_proof_form form, Arena *scratch) {
    const Puzzle *puzzle = prover->puzzle;
    if (puzzle->tour->aim != AIM_COVER)
        return without_certificate("Only a search shows that a route is the longest, and there is "
                                   "no certificate for that. 'replay' checks the route itself.");
    if (form == LF_PROOF_COQ)
        return without_certificate("A tour cannot be exported to Coq. Leave out --coq for a "
                                   "certificate.");
    Answer answer = solve(prover);
    if (answer.status == LF_SOLVED)
        return (Proof){
            answer, certify_tour(prover->results, puzzle, prover->puzzle_text, answer.itinerary)};
    if (answer.status != LF_IMPOSSIBLE)
        return (Proof){.answer = answer};
    Obstacle obstacle = find_obstacle(scratch, puzzle, false);
    if (!obstacle.kind)
        obstacle = find_obstacle(scratch, puzzle, true);
    if (obstacle.kind)
        return obstructed(prover, obstacle);
    lf_certificate certificate = certify_tour_cases(prover->results, puzzle, prover->puzzle_text);
    return certificate.bytes
               ? impossible(prover, "Whichever steps are taken, some cell is left out.",
                            certificate)
               : without_certificate("There is no tour, but only a search shows that, and no "
                                     "certificate of a sensible size was found.");
}

/* The one place that chooses among the kinds of certificate. */
static Proof prove(const Prover *prover, lf_proof_form form, Arena *scratch) {
    if (prover->puzzle->train)
        return without_certificate("There are no certificates for train puzzles. `solve` says "
                                   "whether its answer is least, and `replay` checks a solution.");
    if (prover->puzzle->chess)
        return without_certificate("There are no certificates for chess problems. `solve` searches "
                                   "them exhaustively, and `replay` checks a game.");
    const Puzzle *puzzle = prover->puzzle;
    if (puzzle->setup)
        return without_certificate("There are no certificates for arrangements or placements. "
                                   "`count` takes in all of them, and `replay` checks one.");
    if (puzzle->plane)
        return prove_on_plane(prover, form);
    if (puzzle->tour)
        return prove_tour(prover, form, scratch);
    if (puzzle->goal_count == 0)
        return (Proof){
            .answer = {.status = LF_ERROR,
                       .reason = "the puzzle has no `goal`, so there is nothing to prove"}};
    const Refutation *refutation = refute_by_rules(scratch, puzzle);
    return (form == LF_PROOF_COQ ? prove_in_coq : prove_finite)(prover, refutation);
}

Proof study_prove(Study *study, Budget *budget, const Puzzle *puzzle, const char *puzzle_text,
                  lf_proof_form form, Arena *arena) {
    Arena scratch = {.budget = budget};
    Proof proof = prove(&(Prover){study, budget, puzzle, puzzle_text, arena}, form, &scratch);
    arena_free(&scratch);
    const Answer *answer = &proof.answer;
    if (proof.certificate.bytes || answer->status == LF_ERROR)
        return proof;
    Answer unknown = {.lower_bound = answer->lower_bound, .limit = budget_limit(budget)};
    if (unknown.limit == LF_LIMIT_NONE && answer->status == LF_UNKNOWN && answer->reason)
        unknown.reason = answer->reason;
    else if (unknown.limit == LF_LIMIT_NONE)
        unknown.limit = LF_LIMIT_MEMORY;
    return (Proof){.answer = unknown};
}
