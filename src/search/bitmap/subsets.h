/* Numbering the sets of a fixed size, in the order of their bit masks. */
#ifndef LF_SEARCH_BITMAP_SUBSETS_H
#define LF_SEARCH_BITMAP_SUBSETS_H

#include "base/arena.h"
#include "base/bits.h"

typedef struct Subsets {
    uint32_t count;
    uint64_t *masks; /* by rank */
    /* In a small universe, a rank is the sum of one look-up for each half of the mask. */
    uint32_t low_bits;
    uint32_t *low, *high;
    uint32_t (*choose)[65]; /* otherwise it is summed from binomials */
} Subsets;

/* Exact up to 2^53. */
double binomial(unsigned n, unsigned k);

/* There are fewer than 2^31 sets. False when memory is out. */
bool subsets_init(Subsets *subsets, Arena *arena, unsigned universe, unsigned size);

ALWAYS_INLINE uint32_t subset_rank_by_halves(const Subsets *subsets, uint64_t mask) {
    return subsets->low[mask & (bit_at(subsets->low_bits) - 1)] +
           subsets->high[mask >> subsets->low_bits];
}

ALWAYS_INLINE uint32_t subset_rank(const Subsets *subsets, uint64_t mask) {
    if (subsets->low)
        return subset_rank_by_halves(subsets, mask);
    uint32_t rank = 0;
    for (unsigned i = 1; mask; mask &= mask - 1, i++)
        rank += subsets->choose[lowest_bit(mask)][i];
    return rank;
}

#endif
