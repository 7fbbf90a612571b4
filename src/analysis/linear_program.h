/* Linear programs, solved in floating point by Clp in builds and on machines that have it. Nothing
 * that comes back may be trusted before it has been checked exactly. */
#ifndef LF_ANALYSIS_LINEAR_PROGRAM_H
#define LF_ANALYSIS_LINEAR_PROGRAM_H

#include "base/budget.h"

/* Minimise costs . x over x >= 0, where for each row r the sum of entries[i] * x[columns[i]], over
 * i in [first[r], first[r + 1]), is at most bounds[r]. No cost is negative. */
typedef struct LinearProgram {
    int column_count, row_count;
    double *costs, *bounds, *entries;
    int *first, *columns;
} LinearProgram;

/* Whether this build may be able to solve any. */
bool can_solve_linear_programs(void);

/* Writes x. False if there is none, if none was found within a fixed amount of work or the time
 * limit, or if there is no solver. */
bool linear_program_solve(const LinearProgram *program, Budget *budget, double *solution);

#endif
