/* Breadth-first search over a lattice, a word of positions at a time.
 *
 * A position is reached at depth d if one of its edges leads to a position already reached, so
 * depths are distances to the seeds. Even and odd depths live in different blocks, which lets one
 * bitmap be updated in place by any number of threads. Where the lattice is bipartite, that is so
 * already; otherwise each node has two blocks, one for each parity. */
#ifndef LF_SEARCH_BITMAP_FLOOD_H
#define LF_SEARCH_BITMAP_FLOOD_H

#include "search/bitmap/lattice.h"

enum { FLOOD_SAMPLES = 32 };

/* Some positions of the last depth: a word of the bitmap, and bits of it. */
typedef struct FloodSample {
    uint64_t word, bits;
    uint64_t turn; /* of its unit in the sweep */
} FloodSample;

/* What a depth added. */
typedef struct FloodYield {
    uint64_t reached, watched;
    uint64_t sample_count;
    FloodSample samples[FLOOD_SAMPLES]; /* the first words that it changed, by turn */
} FloodYield;

typedef struct FloodWorker {
    _Alignas(64) FloodYield yield;
    uint64_t turn; /* of the unit in hand */
    uint64_t *gathered;
} FloodWorker;

/* Some segments of some nodes. */
typedef struct FloodArea {
    uint32_t first_node, node_count, first_segment, segment_count;
} FloodArea;

typedef struct Flood {
    Budget *budget;
    const Lattice *lattice;
    bool doubled;          /* block 2n + p is node n at a depth of parity p; if not, block n is */
    bool parities_differ;  /* a node's two blocks stand for different positions */
    unsigned seed_colour;  /* if not doubled */
    uint64_t *second_bits; /* if given, gets bit 1 of each depth, laid out as `seen` is */
    uint8_t *depths;       /* if given, gets depth + 1 (at most 255), a byte to a node's bit */
    bool is_paged;         /* the caller keeps the words, and says where in `addresses` */
    /* Of each unit or, if no block is divided, of each block. A unit with no address is left out of
     * a sweep, and must be quiet. */
    uint64_t **addresses;
    bool addresses_blocks;
    /* Bits of `seen`, in rising order and perhaps repeated, to be counted as they are reached. */
    const uint64_t *watched;
    size_t watched_count;

    Arena arena;
    uint64_t *seen; /* NULL if it is paged */
    /* The work is cut into units: whole blocks if they are small, and otherwise segments. */
    uint32_t units_per_block, unit_words;
    uint8_t *unit_states;
    FloodWorker *workers;
    uint32_t depth;
    FloodYield yield; /* of that depth */
} Flood;

enum { UNIT_QUIET, UNIT_CHANGED = 1, UNIT_FULL = 2 };

ALWAYS_INLINE uint64_t flood_block_count(const Flood *flood) {
    return (uint64_t)flood->lattice->node_count * (flood->doubled ? 2 : 1);
}

ALWAYS_INLINE size_t flood_block(const Flood *flood, uint32_t node, unsigned depth) {
    return flood->doubled ? (size_t)node * 2 + depth % 2 : node;
}

/* For a paged flood. */
ALWAYS_INLINE uint64_t **flood_address(const Flood *flood, size_t block, uint32_t segment) {
    return flood->addresses +
           (flood->addresses_blocks ? block : block * flood->units_per_block + segment);
}

ALWAYS_INLINE uint64_t *flood_words(const Flood *flood, size_t block, uint32_t segment) {
    if (!flood->is_paged)
        return flood->seen + (block * flood->units_per_block + segment) * flood->unit_words;
    uint64_t *words = *flood_address(flood, block, segment);
    return words && flood->addresses_blocks ? words + (size_t)segment * flood->unit_words : words;
}

/* How many of the watched bits are set in `words`, which stand for those from `first_word` on. */
uint64_t flood_count_watched(const Flood *flood, uint64_t first_word, const uint64_t *words,
                             size_t count);

/* The caller sets the fields up to `is_paged`, and the next four before any seed. These return
 * false when the budget is out; free the flood even then. */
bool flood_begin(Flood *flood);
void flood_seed(Flood *flood, uint32_t node, Order order);
/* Finds the next depth, which is empty when the search is over. */
bool flood_advance(Flood *flood);
/* Finds the part of the present depth that is in the area, and adds it to the yield. */
bool flood_sweep(Flood *flood, FloodArea area);
void flood_add_yield(FloodYield *total, const FloodYield *more);
/* Has the system back fresh memory at once. */
bool flood_claim_memory(Budget *budget, uint64_t *words, size_t count);
void flood_free(Flood *flood);

#endif
