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

typedef struct FloodWorker {
    _Alignas(64) uint64_t reached;
    uint64_t turn; /* of the unit in hand */
    uint64_t *gathered;
    uint32_t sample_count;
    FloodSample samples[FLOOD_SAMPLES];
} FloodWorker;

typedef struct Flood {
    Budget *budget;
    const Lattice *lattice;
    bool doubled;          /* block 2n + p is node n at a depth of parity p; if not, block n is */
    bool parities_differ;  /* a node's two blocks stand for different positions */
    unsigned seed_colour;  /* if not doubled */
    uint64_t *second_bits; /* if given, gets bit 1 of each depth, laid out as `seen` is */
    uint8_t *depths;       /* if given, gets depth + 1 (at most 255), a byte to a node's bit */

    Arena arena;
    uint64_t *seen;
    /* The work is cut into units: whole blocks if they are small, and otherwise segments. */
    uint32_t units_per_block, unit_words;
    uint8_t *unit_states;
    FloodWorker *workers;
    uint32_t depth;
    uint64_t reached; /* at that depth */
} Flood;

enum { UNIT_QUIET, UNIT_CHANGED = 1, UNIT_FULL = 2 };

/* The caller sets the fields up to `depths`. False when the budget is out; free it even then. */
bool flood_begin(Flood *flood);
void flood_seed(Flood *flood, uint32_t node, Order order);
/* Finds the next depth, which is empty when the search is over. False when the budget is out. */
bool flood_advance(Flood *flood);
/* The first FLOOD_SAMPLES words, or fewer, that the last depth changed. Returns how many. */
uint32_t flood_samples(const Flood *flood, FloodSample *samples);
void flood_free(Flood *flood);

#endif
