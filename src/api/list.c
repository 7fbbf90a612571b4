/* Handing over solutions one at a time. */
#include "api/questions.h"
#include "study/solutions.h"

#include <inttypes.h>

bool listing_hand_over(Listing *listing, const lf_result *entry) {
    listing->count++;
    listing->was_ended = !listing->each(listing->context, entry);
    return !listing->was_ended;
}

bool listing_pass_on(Listing *listing, lf_result *entry) {
    entry = entry ? end_result(entry) : NULL;
    if (!entry) {
        budget_stop(&listing->solver->budget, LF_LIMIT_MEMORY);
        return false;
    }
    entry->report.summary.status = LF_SOLVED;
    entry->report.summary.goal = true;
    if (listing->draws && !listing->fault)
        return draws_offer(listing->draws, entry);
    bool going = !listing->fault && listing_hand_over(listing, entry);
    lf_result_free(entry);
    return going;
}

static Answer make_list(Listing *listing, bool at_random, Arena *results) {
    const Genre *genre = genre_of(listing->puzzle->parsed.puzzle);
    if (!genre->list)
        return (Answer){.status = LF_ERROR,
                        .reason = "the solutions of this kind of puzzle cannot be listed"};
    Budget *budget = &listing->solver->budget;
    if (budget->options.symmetry)
        return (Answer){.status = LF_ERROR,
                        .reason = "a list has every solution; only a count is up to symmetry"};
    const char *fault = any_length_fault(budget, listing->puzzle->parsed.puzzle);
    if (fault)
        return (Answer){.status = LF_ERROR, .reason = fault};
    budget_restart(budget);
    Answer (*sample)(Listing *, Arena *) = genre->sample ? genre->sample : sample_by_listing;
    Answer answer = (at_random ? sample : genre->list)(listing, results);
    if (listing->fault)
        return (Answer){.status = LF_ERROR,
                        .reason = "a fault in Leapfrog: a solution that it found breaks the rules; "
                                  "please report this"};
    if (listing->was_ended)
        return (Answer){.status = LF_SOLVED};
    lf_limit limit = budget_limit(budget);
    if (answer.status == LF_UNKNOWN ||
        (answer.status == LF_SOLVED && (at_random || limit != LF_LIMIT_NONE)))
        return (Answer){.limit = limit == LF_LIMIT_NONE ? LF_LIMIT_MEMORY : limit};
    if (answer.status == LF_IMPOSSIBLE && !answer.reason)
        answer.reason = "A complete search found none.";
    return answer.status == LF_SOLVED ? (Answer){.status = LF_SOLVED} : answer;
}

static lf_result *report_list(Listing listing, bool at_random) {
    const lf_puzzle *puzzle = listing.puzzle;
    lf_result *result = listing.solver ? begin_result(puzzle, REPORT_LIST) : NULL;
    if (!result || !result->report.puzzle)
        return result;
    Arena *arena = &result->handle.arena;
    Answer answer = make_list(&listing, at_random, arena);
    result->report.is_sample = at_random;
    take_answer(result, puzzle, &answer);
    lf_summary *summary = &result->report.summary;
    if (!summary->error) {
        summary->solutions = arena_format(arena, "%" PRIu64, listing.count);
        summary->complete = answer.status != LF_UNKNOWN && !listing.was_ended;
    }
    return end_result(result);
}

lf_result *lf_list(lf_solver *solver, const lf_puzzle *puzzle,
                   bool (*each)(void *context, const lf_result *solution), void *context) {
    return report_list(
        (Listing){.solver = solver, .puzzle = puzzle, .each = each, .context = context}, false);
}

lf_result *lf_sample(lf_solver *solver, const lf_puzzle *puzzle,
                     bool (*each)(void *context, const lf_result *solution), void *context) {
    return report_list(
        (Listing){.solver = solver, .puzzle = puzzle, .each = each, .context = context}, true);
}
