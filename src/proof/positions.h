/* The kinds of certificate that list positions. Each sorts the keys of its searches, which can then
 * only be freed. The bytes are NULL when the budget is out. */
#ifndef LF_PROOF_POSITIONS_H
#define LF_PROOF_POSITIONS_H

#include "model/answer.h"
#include "proof/reach.h"

/* The kind "closed-set", from a search whose outcome is REACH_CLOSED. */
lf_certificate certify_closed_set(Arena *results, const char *puzzle_text, Reach *closed);

/* The kind "depths" or "two-ends", from a shortest solution and a search that met a goal at its
 * length. Under `rest most`, `stricter` is the closed search with one more piece at rest. It and
 * `far` may be NULL. */
lf_certificate certify_depths(Arena *results, const char *puzzle_text, const Answer *solution,
                              Reach *near, Reach *far, Reach *stricter);

#endif
