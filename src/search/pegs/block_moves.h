/* Moves compiled to act on 512 positions at once.
 *
 * A block's base is the diff of its first bit. A move picks blocks by their bases and bits by a
 * mask. Every site that it flips holds a known value, so the bits all travel the same distance:
 * words change places, and each is rotated. A site outside the index depends on both the base and
 * the bit, so a move that tests one is split by what the base holds there. */
#ifndef LF_SEARCH_PEGS_BLOCK_MOVES_H
#define LF_SEARCH_PEGS_BLOCK_MOVES_H

#include "search/pegs/set.h"

typedef struct BlockMove {
    Block mask;
    Diff expected;
    Diff tested_by_chunk, tested_by_block; /* the first are alike throughout a chunk */
    Diff chunk_change;                     /* between the bases of the two chunks */
    uint64_t chunk_flip;
    uint8_t page_flip, slot_flip, word_flip, bit_flip;
    uint8_t rotation; /* to the left */
} BlockMove;

/* For each site, the blocks of chunk 0 whose bases have it. */
typedef uint64_t SitePlanes[MAX_SITES][PAGES];

typedef struct BlockMoves {
    uint32_t count;
    BlockMove *moves;
    const SitePlanes *planes;
} BlockMoves;

typedef struct BlockRules {
    BlockMoves forward, backward;
    BlockMoves stay; /* the one move that changes nothing */
} BlockRules;

/* False if the moves split too many ways, or when memory is out. */
bool block_rules_compile(BlockRules *compiled, Arena *arena, const PegRules *rules);

#endif
