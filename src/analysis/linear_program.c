/* For builds without Clp. The others have these in clp_native.c. */
#include "analysis/linear_program.h"

#ifndef LEAPFROG_CLP_LIBRARY
bool can_solve_linear_programs(void) {
    return false;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): a real solver writes there. */
bool linear_program_solve(const LinearProgram *program, Budget *budget, double *solution) {
    (void)program;
    (void)budget;
    (void)solution;
    return false;
}
#endif
