/* A refutation as a certificate of the kind "invariants". */
#ifndef LF_PROOF_INVARIANTS_H
#define LF_PROOF_INVARIANTS_H

#include "analysis/argument.h"

/* The work is charged to `budget`, and the certificate put in `results`. Its bytes are NULL if the
 * goals would have to be split into too many cases, or when the budget is out. */
lf_certificate certify_refutation(Budget *budget, Arena *results, const Puzzle *puzzle,
                                  const char *puzzle_text, const Refutation *refutation);

#endif
