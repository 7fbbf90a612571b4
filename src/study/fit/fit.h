/* Guessing formulas for a table of figures. */
#ifndef LF_STUDY_FIT_FIT_H
#define LF_STUDY_FIT_FIT_H

#include "base/arena.h"

typedef struct FitFigure {
    int64_t at[2];      /* within 32 bits; the second is 0 where there is one parameter */
    const char *digits; /* NULL where there is no figure */
} FitFigure;

typedef struct FitTable {
    const char *names[2]; /* the second is NULL where there is one parameter */
    const FitFigure *figures;
    size_t count;
} FitTable;

typedef struct FitConjectures {
    lf_conjecture *at;
    size_t count, capacity;
} FitConjectures;

/* Adds what it finds to `found`, with no column. Each holds exactly for every figure that meets its
 * condition, and was fitted to only some of them. If memory runs out, the arena has failed. */
void fit_table(Arena *arena, const FitTable *table, FitConjectures *found);

#endif
