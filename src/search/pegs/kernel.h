/* The inner loops: all that the moves bring into one chunk, as positions or as counts of ways. */
#ifndef LF_SEARCH_PEGS_KERNEL_H
#define LF_SEARCH_PEGS_KERNEL_H

#include "search/pegs/block_moves.h"

/* The blocks of one source page that one move takes. */
typedef struct Feed {
    uint64_t slots;
    uint32_t source; /* the chunk's entry in its set */
    uint32_t move;
} Feed;

typedef struct ChunkTally {
    uint32_t *ranks[PAGES]; /* for each word of each block, the chunk's positions before it */
    uint64_t *counts;
    uint64_t top_limbs; /* of all the counts, or-ed together */
} ChunkTally;

/* A count for each position of a set. */
typedef struct Tally {
    const PegSet *set;
    Heap heap;
    uint32_t limbs;
    ChunkTally *chunks; /* by entry */
} Tally;

/* One page of a tally. */
typedef struct Ledger {
    uint64_t present;
    const Block *blocks;
    const uint32_t *ranks;
    uint64_t *counts;
} Ledger;

ALWAYS_INLINE Ledger ledger_of(const Tally *tally, uint32_t entry, unsigned page) {
    const Chunk *chunk = tally->set->chunks[entry];
    return (Ledger){chunk->present[page], chunk->blocks[page], tally->chunks[entry].ranks[page],
                    tally->chunks[entry].counts};
}

/* `word` counts through the page's blocks. */
ALWAYS_INLINE size_t rank_in(const Ledger *ledger, size_t word, unsigned bit) {
    return ledger->ranks[word] + bits_before(((const uint64_t *)ledger->blocks)[word], bit);
}

enum { HIT_ROOM = 1024, HIT_ORIGINS = 64 };

/* The positions that moves have brought into a page, a word at a time, waiting to be counted. */
typedef struct Hits {
    uint64_t bits[HIT_ROOM];
    uint64_t places[HIT_ROOM]; /* the word in its page, the same at its origin, and the origin */
    Ledger origins[HIT_ORIGINS];
    uint8_t bit_flips[HIT_ORIGINS];
} Hits;

/* One thread's scratch. A page is made whole before the next, so it stays in the nearest cache. */
typedef struct Bench {
    Block page[SLOTS]; /* empty between uses */
    Hits hits;
    uint32_t feed_counts[PAGES];
    Feed feeds[]; /* for each page, room for one from each move */
} Bench;

enum { MOST_LEFT_OUT = 6 };

typedef struct Pass {
    const BlockMoves *moves;
    const PegSet *from;
    /* For positions. `within` may be NULL, and `without` ends at its first NULL. */
    PegSet *to;
    const PegSet *within, *without[MOST_LEFT_OUT];
    /* For counts. */
    const Tally *from_tally;
    Tally *to_tally;
} Pass;

typedef void PegKernel(const Pass *pass, Bench *bench, uint32_t entry, unsigned worker);

typedef struct PegKernels {
    PegKernel *reach; /* fills a listed chunk of `to` */
    PegKernel *count; /* makes a chunk of `to_tally`; with no `from_tally`, each count is one */
} PegKernels;

PegKernels choose_peg_kernels(const Budget *budget);

#endif
