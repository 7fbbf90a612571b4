/* Where the layers of a long census may be kept: the memories of a crew, and a work folder. */
#ifndef LF_SEARCH_PEGS_STORE_H
#define LF_SEARCH_PEGS_STORE_H

#include "scale/journal.h"
#include "search/pegs/record.h"
#include "search/pegs/stepper.h"

enum { LARGEST_PIECE = LARGEST_RECORD };

typedef struct PegStore {
    Budget *budget;
    Stepper *stepper;
    Crew *crew;
    Journal *journal;         /* NULL with no folder */
    unsigned threads_allowed; /* fewer are used where their buffers would crowd out the chunks */
    size_t usable;            /* the memory that was left once it was open */
    uint8_t *pieces;          /* room for one for each thread */

    Packet *to_each, received;
    size_t parcel_bytes; /* no record is added to a parcel of this size */
    uint64_t bytes_sent;
} PegStore;

/* Crew. The stepper has no sets. `state` is as for journal_open. Close the store either way. */
bool peg_store_open(PegStore *store, Stepper *stepper, Crew *crew, uint64_t key, Packet *state);
/* Crew. Its layers have been freed. */
void peg_store_close(PegStore *store);

static inline uint8_t *peg_store_piece(const PegStore *store, unsigned worker) {
    return store->pieces + (size_t)worker * LARGEST_PIECE;
}

/* The most memory that a chunk takes, with its share of the ends of slabs. */
static inline size_t peg_chunk_memory(uint64_t block_count) {
    return (sizeof(Chunk) + (size_t)MIN(block_count, CHUNK_BLOCKS) * sizeof(Block)) / 6 * 7;
}

#endif
