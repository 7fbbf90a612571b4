/* Linear equations modulo the prime 2^61 - 1. They only suggest coefficients, which keeps the
 * numbers small however large the terms are; what they suggest is then checked exactly. */
#ifndef LF_STUDY_FIT_EQUATIONS_H
#define LF_STUDY_FIT_EQUATIONS_H

#include "base/bigcount.h"

enum { FIT_MOST_UNKNOWNS = 64 };

/* Row i, once it is there, has 1 in column i and 0 before it. The last column is the right side. */
typedef struct FitEquations {
    size_t unknowns, rank;
    uint64_t rows[FIT_MOST_UNKNOWNS][FIT_MOST_UNKNOWNS + 1];
} FitEquations;

uint64_t fit_residue(int64_t value);
uint64_t fit_big_residue(const BigCount *value);
uint64_t fit_multiply(uint64_t a, uint64_t b);

void fit_equations_begin(FitEquations *equations, size_t unknowns);
/* Uses up `row`. False if it contradicts the earlier ones. */
bool fit_equations_add(FitEquations *equations, uint64_t *row);
/* The one solution, as fractions over their least common denominator. False if there are several,
 * or if the fractions are not small. */
bool fit_equations_solve(const FitEquations *equations, int64_t *numerators, int64_t *denominator);

#endif
