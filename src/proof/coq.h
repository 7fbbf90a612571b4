/* Proofs as self-contained Coq files, which need only Coq's standard library. */
#ifndef LF_PROOF_COQ_H
#define LF_PROOF_COQ_H

#include "analysis/argument.h"
#include "model/answer.h"

/* Each returns the text of a file, or NULL with `*why_not` set to plain sentences. That is
 * also how they say that memory ran out, and then `arena->failed` is set. Neither checks what it is
 * given: that is left to Coq. */

/* The theorem is that no goal can be reached. Parity and order arguments are declined. */
const char *coq_of_refutation(Arena *arena, const Puzzle *puzzle, const Refutation *refutation,
                              const char **why_not);

/* The theorem is that the answer's moves reach a goal, have its length in the puzzle's metric and
 * let enough pieces rest. It does not say that they are the fewest. */
const char *coq_of_solution(Arena *arena, const Puzzle *puzzle, const Answer *answer,
                            const char **why_not);

#endif
