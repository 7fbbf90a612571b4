/* The positions of some tracked pieces, as a graph of blocks of bits.
 *
 * A node says which sites hold tracked pieces, and its block has a bit for each order of them. If
 * one hole moves among untracked pieces, which costs nothing, the node also says which region of
 * the other sites it is in. An edge is a move of a tracked piece, with the turn that it gives. */
#ifndef LF_SEARCH_BITMAP_LATTICE_H
#define LF_SEARCH_BITMAP_LATTICE_H

#include "analysis/slides.h"
#include "search/bitmap/orders.h"

typedef struct LatticeEdge {
    uint32_t node, turn;
} LatticeEdge;

typedef struct Lattice {
    Orders orders;
    uint32_t site_count;
    Subsets placements;
    /* With regions: a placement's first node, and the region of each site by placement. */
    uint32_t *first_node;
    uint8_t *region_of;
    uint32_t node_count;
    size_t *first_edge; /* by node, and one more */
    LatticeEdge *edges;
    bool bipartite;
    uint8_t *colours; /* by node, if bipartite */
} Lattice;

typedef struct LatticeSize {
    double nodes, edges, words; /* estimates; the words are of all the blocks together */
} LatticeSize;

/* False if it is far too big to build. */
bool lattice_estimate(const SiteGraph *graph, const Orders *measured, LatticeSize *size);

/* Moves follow `graph`, or only those of `exact` if that is given, which needs every piece to be
 * tracked. NULL when the budget is out. */
const Lattice *lattice_build(Arena *arena, const SiteGraph *graph, const Slides *exact,
                             const Orders *measured);

/* The order of the labels that `label_at` gives for the filled sites. */
Order lattice_order(const Lattice *lattice, uint64_t filled, const uint8_t *label_at);

/* `hole` matters only with regions. */
ALWAYS_INLINE uint32_t lattice_node(const Lattice *lattice, uint64_t filled, unsigned hole) {
    uint32_t rank = subset_rank(&lattice->placements, filled);
    if (!lattice->first_node)
        return rank;
    return lattice->first_node[rank] +
           lattice->region_of[(size_t)rank * lattice->site_count + hole];
}

/* The turn that a move gives the row of tracked pieces. `from` and `to` are single bits. */
ALWAYS_INLINE uint32_t turn_of_move(uint32_t length, uint64_t filled, uint64_t from, uint64_t to) {
    return count_bits(filled & (from - 1)) * length + count_bits((filled ^ from) & (to - 1));
}

#endif
