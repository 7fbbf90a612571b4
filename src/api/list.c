/* Handing over solutions one at a time. */
#include "api/questions.h"

#include <inttypes.h>

bool listing_pass_on(Listing *listing, lf_result *entry) {
    entry = entry ? end_result(entry) : NULL;
    if (!entry) {
        budget_stop(&listing->solver->budget, LF_LIMIT_MEMORY);
        return false;
    }
    entry->report.summary.status = LF_SOLVED;
    entry->report.summary.goal = true;
    if (!listing->fault) {
        listing->count++;
        listing->was_ended = !listing->each(listing->context, entry);
    }
    lf_result_free(entry);
    return !listing->fault && !listing->was_ended;
}

static Answer make_list(Listing *listing, Arena *results) {
    const Genre *genre = genre_of(listing->puzzle->parsed.puzzle);
    if (!genre->list)
        return (Answer){.status = LF_ERROR,
                        .reason = "the solutions of this kind of puzzle cannot be listed"};
    Budget *budget = &listing->solver->budget;
    if (budget->options.symmetry)
        return (Answer){.status = LF_ERROR,
                        .reason = "a list has every solution; only a count is up to symmetry"};
    budget_restart(budget);
    Answer answer = genre->list(listing, results);
    if (listing->fault)
        return (Answer){.status = LF_ERROR,
                        .reason = "a fault in Leapfrog: a solution that it found breaks the rules; "
                                  "please report this"};
    if (listing->was_ended)
        return (Answer){.status = LF_SOLVED};
    lf_limit limit = budget_limit(budget);
    if (answer.status == LF_UNKNOWN || (answer.status == LF_SOLVED && limit != LF_LIMIT_NONE))
        return (Answer){.limit = limit == LF_LIMIT_NONE ? LF_LIMIT_MEMORY : limit};
    if (answer.status == LF_IMPOSSIBLE && !answer.reason)
        answer.reason = "A complete search found none.";
    return answer.status == LF_SOLVED ? (Answer){.status = LF_SOLVED} : answer;
}

lf_result *lf_list(lf_solver *solver, const lf_puzzle *puzzle,
                   bool (*each)(void *context, const lf_result *solution), void *context) {
    lf_result *result = solver ? begin_result(puzzle, REPORT_LIST) : NULL;
    if (!result || !result->report.puzzle)
        return result;
    Arena *arena = &result->handle.arena;
    Listing listing = {.solver = solver, .puzzle = puzzle, .each = each, .context = context};
    Answer answer = make_list(&listing, arena);
    take_answer(result, puzzle, &answer);
    lf_summary *summary = &result->report.summary;
    if (!summary->error) {
        summary->solutions = arena_format(arena, "%" PRIu64, listing.count);
        summary->complete = answer.status != LF_UNKNOWN && !listing.was_ended;
    }
    return end_result(result);
}
