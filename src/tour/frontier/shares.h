/* Which rank is to have which patterns.
 *
 * A step changes only the digits of its vertex's neighbours. If a pattern's rank follows from other
 * digits, its states never meet those of another rank, and each rank can take the step alone. The
 * digits are chosen to stay untouched for as many steps as can be. The count would be right however
 * the states were shared, since it is a sum over them. */
#ifndef LF_TOUR_FRONTIER_SHARES_H
#define LF_TOUR_FRONTIER_SHARES_H

#include "tour/frontier/strider.h"

typedef struct Shares {
    uint64_t digits; /* a mask for patterns */
    unsigned bucket_bits;
    uint16_t *ranks; /* by bucket */
    uint32_t until;  /* the first step that touches one of the digits */
} Shares;

/* Crew. Divides the layer before step `at` by the ranks' threads, or gives the leader all of it if
 * it is not to be `spread`. False when the budget is out. Either way, they must be freed. */
bool shares_choose(Shares *shares, Crew *crew, const Strider *strider, uint32_t at, bool spread);
void shares_free(Shares *shares, Budget *budget);

ALWAYS_INLINE size_t shares_bucket(const Shares *shares, uint64_t pattern) {
    return (size_t)(hash_step(0, pattern & shares->digits) >> (64 - shares->bucket_bits));
}

ALWAYS_INLINE unsigned shares_rank(const Shares *shares, uint64_t pattern) {
    return shares->ranks[shares_bucket(shares, pattern)];
}

#endif
