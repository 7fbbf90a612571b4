/* A sweep under way. */
#ifndef LF_API_SWEEP_H
#define LF_API_SWEEP_H

#include "api/questions.h"
#include "view/sweep.h"

typedef struct Sweep {
    lf_solver *solver;
    const lf_family *family;
    Arena *arena; /* the result's */
    SweepTable *table;
    const lf_row *too_large; /* NULL, or the last row whose census was not quick */
} Sweep;

/* Puts the questions that the row's columns call for. */
void sweep_fill_row(Sweep *sweep, const lf_puzzle *puzzle, lf_row *row);

#endif
