/* Splitting the goals into cases, until each case breaks one invariant. */
#ifndef LF_PROOF_CASES_H
#define LF_PROOF_CASES_H

#include "base/text.h"
#include "verify/logic/invariant.h"

typedef struct Cases {
    const Puzzle *puzzle;
    const char *const *words; /* for each value */
    const uint64_t *domains;
    const Invariant *invariants; /* each without fault */
    uint32_t invariant_count;

    /* The invariants that were needed, in the order of their numbers in the certificate. The caller
     * gives the room. */
    uint32_t *used;
    uint32_t used_count;
} Cases;

/* Writes the elements of the array "goals". False if some goal position breaks no invariant, if
 * there are too many cases, or when the budget is out. */
bool write_cases(Text *text, Cases *cases);

#endif
