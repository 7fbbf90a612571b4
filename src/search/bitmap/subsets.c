#include "search/bitmap/subsets.h"

enum { LARGEST_HALVED = 28 };

double binomial(unsigned n, unsigned k) {
    if (k > n)
        return 0;
    double result = 1;
    for (unsigned i = 1; i <= MIN(k, n - k); i++)
        result = result * (n + 1 - i) / i;
    return result;
}

/* What these members add to a rank, when `before` others come below them. */
static uint32_t partial_rank(const Subsets *subsets, uint64_t mask, unsigned before) {
    uint32_t rank = 0;
    for (; mask; mask &= mask - 1)
        rank += subsets->choose[lowest_bit(mask)][++before];
    return rank;
}

static uint64_t next_of_same_size(uint64_t mask) {
    uint64_t carried = mask + (mask & -mask);
    return carried | (mask ^ carried) >> 2 >> lowest_bit(mask);
}

static bool tabulate_halves(Subsets *subsets, Arena *arena, unsigned universe, unsigned size) {
    unsigned low_bits = subsets->low_bits = universe / 2;
    subsets->low = ARENA_NEW(arena, uint32_t, (size_t)1 << low_bits);
    subsets->high = ARENA_NEW(arena, uint32_t, (size_t)1 << (universe - low_bits));
    if (arena->failed)
        return false;
    for (uint64_t half = 0; half < bit_at(universe - low_bits); half++) {
        if (count_bits(half) > size)
            continue;
        if (half < bit_at(low_bits))
            subsets->low[half] = partial_rank(subsets, half, 0);
        subsets->high[half] = partial_rank(subsets, half << low_bits, size - count_bits(half));
    }
    return true;
}

bool subsets_init(Subsets *subsets, Arena *arena, unsigned universe, unsigned size) {
    *subsets = (Subsets){.count = (uint32_t)binomial(universe, size)};
    subsets->masks = ARENA_NEW(arena, uint64_t, subsets->count);
    subsets->choose = arena_alloc(arena, universe + 1, sizeof *subsets->choose);
    if (arena->failed)
        return false;
    /* Entries too big for 32 bits wrap round, and are never used. */
    for (unsigned n = 0; n <= universe; n++) {
        subsets->choose[n][0] = 1;
        for (unsigned k = 1; k <= n; k++)
            subsets->choose[n][k] = subsets->choose[n - 1][k - 1] + subsets->choose[n - 1][k];
    }
    subsets->masks[0] = bits_below(size);
    for (uint32_t rank = 1; rank < subsets->count; rank++)
        subsets->masks[rank] = next_of_same_size(subsets->masks[rank - 1]);
    return universe > LARGEST_HALVED || tabulate_halves(subsets, arena, universe, size);
}
