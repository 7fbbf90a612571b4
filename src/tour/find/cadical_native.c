#include "tour/find/formula.h"

#ifdef LEAPFROG_HAS_CADICAL
#include <ccadical.h>

enum { SATISFIABLE = 10, UNSATISFIABLE = 20 };

static int must_stop(void *budget) {
    return budget_spent(budget);
}

static void *open_solver(Budget *budget) {
    CCaDiCaL *solver = ccadical_init();
    ccadical_set_option(solver, "quiet", 1);
    ccadical_set_option(solver, "phase", 0); /* most steps are not taken */
    ccadical_set_terminate(solver, budget, must_stop);
    return solver;
}

static void close_solver(void *solver) {
    ccadical_release(solver);
}

static void add(void *solver, Literal literal) {
    ccadical_add(solver, literal);
}

static lf_status solve(void *solver, int conflicts) {
    ccadical_limit(solver, "conflicts", conflicts);
    int outcome = ccadical_solve(solver);
    return outcome == SATISFIABLE     ? LF_SOLVED
           : outcome == UNSATISFIABLE ? LF_IMPOSSIBLE
                                      : LF_UNKNOWN;
}

/* Releases differ in what they answer for a negation, so only variables are asked about. */
static bool holds(void *solver, Literal literal) {
    return (ccadical_val(solver, literal < 0 ? -literal : literal) > 0) == (literal > 0);
}

const SatSolver CADICAL = {open_solver, close_solver, add, solve, holds};
#endif
