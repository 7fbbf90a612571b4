/* Sets of positions, as sparse bitmaps over their indexes.
 *
 * From its lowest bit an index is: 9 bits for the place in a block, which is one cache line; 6 for
 * the block's slot in a page; 6 for the page; and the number of the chunk. A page keeps only the
 * blocks that are not empty, and a chunk is the work of one thread at a time. */
#ifndef LF_SEARCH_PEGS_SET_H
#define LF_SEARCH_PEGS_SET_H

#include "base/keyset.h"
#include "search/pegs/heap.h"
#include "search/pegs/rules.h"

enum { BLOCK_WORDS = 8, BLOCK_BITS = 512, SLOTS = 64, PAGES = 64 };
enum { WORD_SHIFT = 6, SLOT_SHIFT = SITES_IN_BLOCK, PAGE_SHIFT = 15, CHUNK_SHIFT = 21 };
enum { CHUNK_BLOCKS = PAGES * SLOTS, LARGE_BLOCK_COUNT = 2048 };

typedef struct Block {
    _Alignas(64) uint64_t words[BLOCK_WORDS];
} Block;

typedef struct Chunk {
    _Alignas(64) uint64_t present[PAGES]; /* the slots that have a block */
    Block *blocks[PAGES];
    uint32_t size; /* positions */
} Chunk;

typedef struct PegSet {
    const PegRules *rules;
    Heap heap;
    KeySet numbers; /* of the chunks */
    Chunk **chunks; /* in the same order; NULL where one turned out to be empty */
    size_t capacity;
    uint64_t size, block_count; /* kept up by all but peg_set_absorb */
} PegSet;

/* Calls that can fail return NULL or false when the budget is spent. */
PegSet *peg_set_new(Depot *depot, const PegRules *rules);
/* NULL is allowed. */
void peg_set_free(PegSet *set);

/* These two grow only a set that nothing else has filled. */
bool peg_set_add(PegSet *set, Diff diff);
bool peg_set_absorb(PegSet *set, const PegSet *other);
/* A new set, with the sites of `mirror` flipped in each position. */
PegSet *peg_set_mirrored(const PegSet *set, Diff mirror);
/* Fills the listed chunks with what either set has there. It does not count the positions. */
bool peg_set_unite(PegSet *set, const PegSet *a, const PegSet *b, bool parallel);

typedef bool PegVisitor(void *context, Diff diff);
/* Visits the positions in a fixed order, for as long as `visit` returns true. False if the
 * budget is spent. */
bool peg_set_visit(const PegSet *set, PegVisitor *visit, void *context);
/* The same for a chunk that is there. False if `visit` was. */
bool peg_set_visit_chunk(const PegSet *set, uint32_t entry, PegVisitor *visit, void *context);

/* For those who fill a set chunk by chunk: list the chunks, make room for each page that is not
 * empty, and then add up the sizes. */
uint32_t peg_set_list_chunk(PegSet *set, uint64_t number);
Block *peg_set_open_page(PegSet *set, unsigned worker, uint32_t entry, unsigned page,
                         uint64_t present);
void peg_set_measure(PegSet *set);
/* Whether a pass over the set is worth sharing between threads. */
bool peg_set_is_large(const PegSet *set);

static inline uint64_t chunk_number(const PegSet *set, size_t entry) {
    return set->numbers.keys[entry];
}

static inline uint32_t blocks_in_chunk(const Chunk *chunk) {
    return (uint32_t)bitset_count(chunk->present, PAGES);
}

/* NULL if the set has nothing there, or is itself NULL. */
static inline const Chunk *peg_set_chunk(const PegSet *set, uint64_t number) {
    uint32_t entry = set ? keyset_find(&set->numbers, &number) : NO_KEY;
    return entry == NO_KEY ? NULL : set->chunks[entry];
}

ALWAYS_INLINE unsigned bits_before(uint64_t word, unsigned bit) {
    return count_bits(word & (bit_at(bit) - 1));
}

/* The slot is present. */
ALWAYS_INLINE Block *block_in(const Chunk *chunk, unsigned page, unsigned slot) {
    return chunk->blocks[page] + bits_before(chunk->present[page], slot);
}

/* The index lies in the chunk. */
static inline bool chunk_has(const Chunk *chunk, uint64_t index) {
    unsigned page = (index >> PAGE_SHIFT) % PAGES;
    unsigned slot = (index >> SLOT_SHIFT) % SLOTS;
    return chunk->present[page] >> slot & 1 &&
           bitset_has(block_in(chunk, page, slot)->words, index % BLOCK_BITS);
}

static inline bool peg_set_has(const PegSet *set, Diff diff) {
    uint64_t index = index_of_diff(set->rules, diff);
    const Chunk *chunk = peg_set_chunk(set, index >> CHUNK_SHIFT);
    return chunk && chunk_has(chunk, index);
}

/* The bits of a word whose own number has that bit set. */
ALWAYS_INLINE uint64_t bits_numbered_with(unsigned bit) {
    static const uint64_t STRIPES[] = {0xaaaaaaaaaaaaaaaaU, 0xccccccccccccccccU,
                                       0xf0f0f0f0f0f0f0f0U, 0xff00ff00ff00ff00U,
                                       0xffff0000ffff0000U, 0xffffffff00000000U};
    return STRIPES[bit];
}

/* Moves each bit i of the word to i ^ flip. */
ALWAYS_INLINE uint64_t flip_bit_numbers(uint64_t word, unsigned flip) {
    for (unsigned bit = 0; bit < WORD_SHIFT; bit++) {
        uint64_t upper = flip >> bit & 1 ? bits_numbered_with(bit) : 0;
        uint64_t unlike = (word ^ word << (1U << bit)) & upper;
        word ^= unlike | unlike >> (1U << bit);
    }
    return word;
}

#endif
