/* A set whose chunks may be in any rank's memory, on disk, or both. Every rank has the whole list.
 *
 * Functions that return bool give false when the budget is out. */
#ifndef LF_SEARCH_PEGS_LAYER_H
#define LF_SEARCH_PEGS_LAYER_H

#include "search/pegs/store.h"

#define NO_HOLDER UINT32_MAX

typedef struct ChunkPlace {
    uint32_t holder; /* the rank that has it in memory */
    uint32_t piece;  /* counted from 1, or 0 if it is not on disk */
    uint16_t block_count;
    bool is_news; /* only this rank knows, and `piece` counts among the layer's new pieces */
} ChunkPlace;

typedef struct PegLayer {
    PegStore *store;
    /* It lists the chunks in the order that stepper_reach would, and has those that are here. */
    PegSet *set;
    ChunkPlace *places; /* by entry */
    Packet pieces, new_pieces;
    Pack pack;       /* this rank's */
    uint64_t listed; /* the chunks, with those that turned out to be empty */
    uint64_t size;   /* positions; not kept for a union of layers */
    uint64_t blocks;
    uint64_t on_disk; /* the memory that it would take to load the chunks that nobody holds */
    bool is_held;     /* some rank has some of it in memory */
} PegLayer;

/* With no chunks listed. NULL when memory is out. */
PegLayer *peg_layer_new(PegStore *store);
/* NULL is allowed. No rank will read it again. */
void peg_layer_free(PegLayer *layer);
/* Crew. The start alone. */
PegLayer *peg_layer_of_start(PegStore *store);

/* To make a layer, all ranks list the same chunks in its set and open it. Each then takes in some
 * of them, as parts with rising numbers, and all close it. A part is either kept, if its blocks are
 * in the heap of the layer's set, or written. */
bool peg_layer_open(PegLayer *layer);
void peg_layer_keep(PegLayer *layer, const PegSet *part);
bool peg_layer_write(PegLayer *layer, const PegSet *part);
/* Crew. */
bool peg_layer_close(PegLayer *layer);

/* Crew. Writes whatever is not yet on disk. */
bool peg_layer_save(PegLayer *layer);
/* Crew. The same, and then it gives up the memory. */
bool peg_layer_evict(PegLayer *layer);
/* Works out the last three fields. */
void peg_layer_measure(PegLayer *layer);

static inline size_t peg_layer_piece_count(const PegLayer *layer) {
    return layer->pieces.size / sizeof(DiskPiece);
}

static inline const DiskPiece *peg_layer_piece(const PegLayer *layer, uint32_t piece) {
    return (const DiskPiece *)(const void *)layer->pieces.bytes + (piece - 1);
}

/* NULL if the layer has no such chunk. */
static inline ChunkPlace *peg_layer_place(const PegLayer *layer, uint64_t number) {
    uint32_t entry = keyset_find(&layer->set->numbers, &number);
    return entry == NO_KEY ? NULL : &layer->places[entry];
}

#endif
