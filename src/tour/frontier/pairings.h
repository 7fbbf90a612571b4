/* The ways in which the loose ends on a frontier are paired by the paths behind it.
 *
 * A pairing knows the ends only by their order, so all patterns with as many ends share the same
 * few. They are numbered as they turn up. What a move does to them is then a table. */
#ifndef LF_TOUR_FRONTIER_PAIRINGS_H
#define LF_TOUR_FRONTIER_PAIRINGS_H

#include "base/keyset.h"
#include "tour/frontier/plan.h"

/* The first pairing of no ends is FIRST_PAIRING. SHORT_CIRCUIT is a cycle closed too soon. */
enum { UNKNOWN_PAIRING, SHORT_CIRCUIT, FIRST_PAIRING };
enum { MOST_PATHS = MOST_SLOTS / 2, SPLICE_BATCH = 32 };

typedef struct Pairings {
    /* By the number of paths. A key has a byte for each end, which says where its mate is. The
     * settled ones are read without a lock; the recent ones are numbered after them. */
    KeySet settled[MOST_PATHS + 1], recent[MOST_PATHS + 1];
    uint32_t agreed[MOST_PATHS + 1]; /* how many have the same numbers on every rank */
    _Alignas(64) atomic_bool busy;
} Pairings;

/* A piece of path laid between two tips. A tip is twice the number of loose ends before it, plus
 * one if it is a loose end itself, and so stops being one. */
typedef struct Splice {
    unsigned paths, early_tip, late_tip;
} Splice;

/* False when memory is out. Either way, they must be freed. */
bool pairings_init(Pairings *pairings, Budget *budget);
void pairings_free(Pairings *pairings);

/* For when no thread is splicing. False when memory is out. */
bool pairings_settle(Pairings *pairings);

/* Says that every rank now has the same. */
void pairings_agree(Pairings *pairings);
/* Takes back the numbers of all but the agreed ones. */
void pairings_withdraw(Pairings *pairings, unsigned paths);
/* Whether the key pairs off the ends of so many paths. */
bool pairings_key_is_sound(const uint64_t *key, unsigned paths);

/* Replaces each of at most SPLICE_BATCH settled pairings by what becomes of it. False when memory
 * is out. Any thread may ask. */
bool pairings_splice(Pairings *pairings, Splice splice, uint32_t *numbers, size_t count);

#endif
