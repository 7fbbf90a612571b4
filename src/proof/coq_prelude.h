/* The fixed parts of an exported proof, which the build copies from the folder of proofs. */
#ifndef LF_PROOF_COQ_PRELUDE_H
#define LF_PROOF_COQ_PRELUDE_H

extern const char coq_puzzle_prelude[];     /* Puzzle.v */
extern const char coq_refutation_prelude[]; /* Refutation.v */

#endif
