/* Ground rules in a normal form, so that two which do the same thing compare equal. */
#ifndef LF_ANALYSIS_SIGNATURE_H
#define LF_ANALYSIS_SIGNATURE_H

#include "base/keyset.h"
#include "model/puzzle.h"

/* A signature is SIGNATURE_HEAD words, then a pair of words for each slot in cell order, then
 * zeros. What the puzzle's metric does not look at is left as zero. */
enum { SIGNATURE_LENGTH, SIGNATURE_ENDS, SIGNATURE_DIRECTION, SIGNATURE_HEAD };

typedef struct SignedSlot {
    Cell cell;
    uint32_t accepts; /* a number in Signatures.sets */
    Cell source;      /* NO_CELL wherever the result is known */
    uint32_t result;
} SignedSlot;

typedef struct Signatures {
    const Puzzle *puzzle;
    KeySet sets, actions;
    uint64_t *scratch;
} Signatures;

/* Collects those of all the puzzle's actions. False when memory is out; free it either way. */
bool signatures_collect(Signatures *signatures, Budget *budget, const Puzzle *puzzle);
/* Whether the action, which is no longer than the puzzle's own, does what one of those does. */
bool signatures_contain(Signatures *signatures, const Action *action);
SignedSlot signature_slot(const uint64_t *signature, uint32_t index);
void signatures_free(Signatures *signatures);

#endif
