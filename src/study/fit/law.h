/* One polynomial or recurrence that holds for a whole set of terms. */
#ifndef LF_STUDY_FIT_LAW_H
#define LF_STUDY_FIT_LAW_H

#include "study/fit/equations.h"

typedef struct FitTerm {
    int64_t at[2];
    BigCount value;
    uint64_t residue;
} FitTerm;

/* In rising order of the first parameter, then of the second. */
typedef struct FitTerms {
    FitTerm *at;
    size_t count;
} FitTerms;

/* The values that one parameter takes among some terms. */
typedef struct FitAxis {
    int64_t least;
    int64_t stride; /* the greatest that divides every difference; 0 if there is one value */
    size_t count;
} FitAxis;

typedef struct FitLaw {
    bool is_recurrence;
    size_t fitted, checked; /* `checked` is 0 where there is no law */
    FitAxis axes[2];        /* of the terms that it speaks of */
    size_t size;
    int64_t numerators[FIT_MOST_UNKNOWNS], denominator;
    /* Of each monomial, the lowest first. A recurrence's coefficient i is for i + 1 terms back. */
    uint8_t powers[FIT_MOST_UNKNOWNS][2];
} FitLaw;

typedef struct Fitter {
    Arena *scratch;
    FitEquations equations;
    BigCount sides[2], products[2]; /* kept between checks, for their room */
} Fitter;

/* Counts no more than `FIT_MOST_UNKNOWNS` values. There is at least one term. */
FitAxis fit_axis(FitTerms terms, unsigned axis);
/* Each gives the one of least degree or order that leaves a term to spare. */
FitLaw fit_polynomial(Fitter *fitter, FitTerms terms);
FitLaw fit_recurrence(Fitter *fitter, FitTerms terms);

/* `least` has the least value of each parameter in the whole table. */
lf_conjecture fit_wording(Arena *arena, const FitLaw *law, const char *const names[2],
                          const int64_t least[2]);

#endif
