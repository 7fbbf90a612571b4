/* The chunks that a new layer may have, and which rank is to make each.
 *
 * A rank takes a range of their numbers. The highest bits of a number are a few cells at an edge of
 * the board, which most moves leave alone, so few blocks lead from one range into another. The
 * ranges are cut afresh for each layer, to hold equal work. */
#ifndef LF_SEARCH_PEGS_TARGETS_H
#define LF_SEARCH_PEGS_TARGETS_H

#include "search/pegs/layer.h"

/* What a new layer is made from. */
typedef struct PegRecipe {
    PegLayer *const *sources;
    unsigned source_count;
    /* It is what moves lead to from the first source, less all the sources if `leaves_out` is set.
     * Otherwise it is the union of two. */
    bool moves, leaves_out;
} PegRecipe;

typedef struct PegTarget {
    uint64_t number;
    uint64_t work;
    uint32_t most_blocks;
    uint32_t source_kilobytes; /* the most memory that the chunks it is made from can take */
} PegTarget;

typedef struct PegTargets {
    PegTarget *all; /* by rising number; from the budget */
    size_t capacity;
    uint32_t next, end; /* this rank's */
} PegTargets;

/* Lists them in the layer's set too. False when the budget is out. */
bool peg_targets_list(PegTargets *targets, const PegRecipe *recipe, PegLayer *layer);

/* Whether a target needs the sources' chunks of its own number. */
static inline bool recipe_reads_in_range(const PegRecipe *recipe) {
    return !recipe->moves || recipe->leaves_out;
}

#endif
