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

/* The moves that lead from the same chunks to the same chunks. */
typedef struct ChunkLink {
    Diff tested, expected;
    Diff change;
    uint64_t flip;
    uint32_t move_count;
    uint32_t work; /* how many blocks they move, on average, for every SLOTS in the chunk */
} ChunkLink;

/* For each site, the blocks of chunk 0 whose bases have it. */
typedef uint64_t SitePlanes[MAX_SITES][PAGES];

typedef struct BlockMoves {
    uint32_t count;
    BlockMove *moves;
    const SitePlanes *planes;
    uint32_t link_count;
    ChunkLink *links; /* in the order of their first moves */
} BlockMoves;

typedef struct BlockRules {
    BlockMoves forward, backward;
    BlockMoves stay; /* the one move that changes nothing */
} BlockRules;

/* False if the moves split too many ways, or when memory is out. */
bool block_rules_compile(BlockRules *compiled, Arena *arena, const PegRules *rules);

static inline bool link_leads_from(const ChunkLink *link, Diff base) {
    return !((base ^ link->expected) & link->tested);
}

/* A bit for each block of a chunk: a word for each page. */
typedef struct SlotMap {
    Block parts[PAGES / BLOCK_WORDS];
} SlotMap;

ALWAYS_INLINE uint64_t slots_of_page(const SlotMap *map, unsigned page) {
    return map->parts[page / BLOCK_WORDS].words[page % BLOCK_WORDS];
}

ALWAYS_INLINE void slots_present(SlotMap *map, const Chunk *chunk) {
    __builtin_memcpy(map, chunk->present, sizeof *map);
}

/* Keeps the blocks that the move takes. `wrong` is the chunk's base ^ what the move expects. */
ALWAYS_INLINE void slots_keep_taken(SlotMap *map, const BlockMoves *moves, const BlockMove *move,
                                    Diff wrong) {
    for (Diff sites = move->tested_by_block; sites; sites &= sites - 1) {
        const uint64_t *plane = (*moves->planes)[lowest_bit(sites)];
        uint64_t lacks = (wrong >> lowest_bit(sites) & 1) - 1;
        for (unsigned i = 0; i < LENGTH_OF(map->parts); i++)
            for (unsigned w = 0; w < BLOCK_WORDS; w++)
                map->parts[i].words[w] &= plane[i * BLOCK_WORDS + w] ^ lacks;
    }
}

#endif
