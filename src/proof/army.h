/* Certificates for an unbounded board. docs/soldiers.md gives their format. */
#ifndef LF_PROOF_ARMY_H
#define LF_PROOF_ARMY_H

#include "model/answer.h"

/* `answer` is the study's, and is either LF_IMPOSSIBLE or a solution proved shortest. The bytes are
 * NULL if the budget ran out, or if the certificate would be too large. */
lf_certificate certify_army(Budget *budget, Arena *results, const Puzzle *puzzle,
                            const char *puzzle_text, const Answer *answer);

#endif
