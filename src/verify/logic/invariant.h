/* Things that are true of the start, and that every move keeps true. */
#ifndef LF_VERIFY_LOGIC_INVARIANT_H
#define LF_VERIFY_LOGIC_INVARIANT_H

#include "verify/logic/region.h"

/* Weights and moduli are smaller than this, so no total over a board comes near 2^63. */
#define WEIGHT_LIMIT ((int64_t)1 << 40)
#define NOT_LISTED UINT32_MAX

typedef enum {
    INVARIANT_SUM,    /* the total weight is the start's, modulo `modulus` unless that is 0 */
    INVARIANT_WEIGHT, /* the total weight is at most the start's */
    INVARIANT_PARITY, /* the cells hold a permutation of their first contents, whose parity goes
                         with the colour of the empty one */
    INVARIANT_ORDER   /* the pieces along the cells keep their order, or their cyclic order */
} InvariantKind;

typedef struct Invariant {
    InvariantKind kind;
    const int64_t *weights; /* at cell * value_count + value */
    int64_t modulus;
    uint32_t cell_count;
    const Cell *cells;
    const bool *colours; /* for each of `cells` */
    bool cyclic;

    /* Filled in by invariant_fault. */
    int64_t start_total;
    uint32_t *index_of_cell; /* its place in `cells`, or NOT_LISTED */
    uint32_t *home_of_value; /* for parity, where it starts in `cells`, or NOT_LISTED */
    uint32_t piece_count;
    Value *pieces; /* for order, as they start */
} Invariant;

static inline const char *invariant_kind_name(InvariantKind kind) {
    static const char *const names[] = {"sum", "weight", "parity", "order"};
    return names[kind];
}

/* Each of these two returns NULL if the claim is true, and otherwise a clause that says why it is
 * not. When memory is out, that is the fault. */

/* The domains, set_words words for each cell, include the start, and no move leaves them. */
const char *domains_fault(Arena *arena, const Puzzle *puzzle, const uint64_t *domains);
/* Every move within the domains keeps the invariant. */
const char *invariant_fault(Arena *arena, const Puzzle *puzzle, const uint64_t *domains,
                            Invariant *invariant);

/* True only if every position of the region breaks the invariant, which has no fault. The region is
 * not void by region_is_void. */
bool invariant_excludes(const Invariant *invariant, const GoalRegion *region);

/* Whether i -> images[i] is an odd permutation. It is sorted on the way. */
bool permutation_is_odd(int64_t *images, uint32_t count);

#endif
