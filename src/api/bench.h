/* What advice and the designer's questions share. */
#ifndef LF_API_BENCH_H
#define LF_API_BENCH_H

#include "api/questions.h"
#include "study/advice.h"

/* Starts the clock, and switches off the options under which a distance or a count would not be
 * the plain one. Returns the options to put back. */
static inline lf_options bench_begin(lf_solver *solver) {
    lf_options *options = &solver->budget.options;
    lf_options before = *options;
    options->symmetry = options->quick = options->any_length = false;
    budget_restart(&solver->budget);
    return before;
}

static inline Bench bench_of(lf_solver *solver, lf_result *result) {
    return (Bench){solver->study, &solver->budget, &result->handle.arena};
}

/* Why something was left undecided. */
static inline lf_limit bench_limit(const lf_solver *solver) {
    lf_limit limit = budget_limit(&solver->budget);
    return limit == LF_LIMIT_NONE ? LF_LIMIT_MEMORY : limit;
}

#endif
