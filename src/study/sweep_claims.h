/* Holding the formulas of `claim` and `expect` lines against the rows of a sweep. */
#ifndef LF_STUDY_SWEEP_CLAIMS_H
#define LF_STUDY_SWEEP_CLAIMS_H

#include "model/puzzle.h"
#include "view/sweep.h"

/* Begin with all zero. */
typedef struct SweepClaims {
    struct SweepClaim *at;
    size_t count;
} SweepClaims;

/* Takes in one finished row, and the puzzle that `source` gave for it. */
void sweep_claims_note(Arena *arena, SweepClaims *claims, const SweepTable *table,
                       const lf_row *row, const Puzzle *puzzle, const char *source);
/* Gives the table its checks. */
void sweep_claims_judge(Arena *arena, const SweepClaims *claims, SweepTable *table);

#endif
