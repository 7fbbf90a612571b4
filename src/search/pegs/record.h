/* Chunks as runs of bytes, for the disk and for other ranks.
 *
 * A record is a word with the chunk's number; for each of its 64 pages, a word with a bit for each
 * slot that has a block; and then those blocks in order, of eight words each. */
#ifndef LF_SEARCH_PEGS_RECORD_H
#define LF_SEARCH_PEGS_RECORD_H

#include "search/pegs/block_moves.h"

enum { RECORD_HEAD = (1 + PAGES) * 8, LARGEST_RECORD = RECORD_HEAD + CHUNK_BLOCKS * 64 };

/* The blocks that it takes to make the chunks numbered from `low` to `high`. */
typedef struct PegNeed {
    uint64_t low, high;
    bool in_range; /* all those of the same chunks */
    bool by_moves; /* those from which a move leads there */
} PegNeed;

/* A record where it lies. */
typedef struct PegRecord {
    SlotMap present;
    uint64_t number;
    const uint8_t *blocks;
    uint32_t block_count;
} PegRecord;

static inline size_t peg_record_bytes(uint32_t block_count) {
    return RECORD_HEAD + (size_t)block_count * sizeof(Block);
}

/* Leaves in `slots` the blocks of a chunk that are needed, and returns how many they are. */
uint32_t peg_slots_needed(const PegNeed *need, const PegRules *rules, const BlockMoves *moves,
                          uint64_t number, SlotMap *slots);
/* Writes some of a chunk's blocks, and returns the end of the record. */
uint8_t *peg_record_write(uint8_t *at, uint64_t number, const Chunk *chunk, const SlotMap *slots);
/* False if the bytes do not begin with a whole record. */
bool peg_record_read(PegRecord *record, const uint8_t *bytes, size_t size);
/* Copies some of its blocks into a listed chunk. False when memory is out. */
bool peg_record_unpack(const PegRecord *record, const SlotMap *slots, PegSet *set, uint32_t entry,
                       unsigned worker);

#endif
