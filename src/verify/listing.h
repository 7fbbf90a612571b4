/* The positions that a certificate lists. */
#ifndef LF_VERIFY_LISTING_H
#define LF_VERIFY_LISTING_H

#include "base/keyset.h"
#include "verify/checker.h"
#include "verify/logic/packing.h"

typedef struct Listing {
    Checker *checker;
    Packing packing;
    KeySet keys;    /* numbered in the order listed */
    uint32_t *ends; /* of each depth among the keys */
    uint32_t depth_count;
} Listing;

/* Reads the proof's "cells" and "pieces", for the states of `puzzle` in which `rest` pieces never
 * move. Free the keys whether it succeeds or not. */
bool listing_begin(Listing *listing, Checker *checker, const json_t *proof, const Puzzle *puzzle,
                   uint32_t rest);
/* Adds the positions that a string spells, none of which may be there already. */
bool listing_add(Listing *listing, const json_t *string);
/* Adds an array of such strings, one for each depth. */
bool listing_add_depths(Listing *listing, const json_t *array);

/* These `count` states have depth 0, no position is a goal, and one counted unit from any depth but
 * the last leads at most one depth further. So all that can be reached from them in fewer than
 * `depth_count` units is listed. */
bool listing_holds_all_near(Listing *listing, const Value *seeds, uint32_t count);
/* The start is listed, no position is a goal, and no move leads to one that is not listed. */
bool listing_is_closed(Listing *listing);

#endif
