/* The positions that a certificate lists. */
#ifndef LF_VERIFY_LISTING_H
#define LF_VERIFY_LISTING_H

#include "base/keyset.h"
#include "verify/checker.h"
#include "verify/logic/packing.h"

typedef struct Listing {
    Checker *checker;
    Packing packing;
    KeySet keys; /* numbered in the order listed */
} Listing;

/* Reads the proof's "cells" and "pieces", for states in which `rest` pieces never move. Free the
 * keys whether it succeeds or not. */
bool listing_begin(Listing *listing, Checker *checker, const json_t *proof, uint32_t rest);
/* Adds the positions that a string spells, none of which may be there already. */
bool listing_add(Listing *listing, const json_t *string);

/* The start is the first `ends[0]` positions, or among them, and the positions before ends[d] are
 * those of depth d or less. No position is a goal, and one counted unit from a depth before the
 * last leads at most one depth further. So every solution takes at least `depth_count` units. */
bool listing_bounds_length(Listing *listing, const uint32_t *ends, uint32_t depth_count);
/* The start is listed, no position is a goal, and no move leads to one that is not listed. */
bool listing_is_closed(Listing *listing);

#endif
