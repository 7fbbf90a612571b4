/* The inner loop of IDA*: making the children of a batch of nodes.
 *
 * A table look-up is a chain of dependent loads that ends in a branch nobody can predict. Taken one
 * node at a time, the processor would spend its life waiting. So each step is done for a whole
 * batch before the next, without branches, and the loads overlap. */
#ifndef LF_SEARCH_DEEPENING_EXPANSION_H
#define LF_SEARCH_DEEPENING_EXPANSION_H

#include "search/deepening/automaton.h"
#include "search/deepening/estimator.h"

enum { BATCH = 64 };

/* After the cursors, one for each part, comes the layout. */
typedef struct Node {
    Arc arc; /* the move that made it */
    uint16_t sums[MAX_VIEWS];
    Cursor cursors[];
} Node;

/* One part, with all that a look-up needs in one place. */
typedef struct Lookup {
    const uint16_t *turns;
    const uint32_t *low_ranks, *high_ranks, *first_node;
    const uint8_t *region_of;
    const uint64_t *second_bits;
    uint32_t length, entries;
    uint8_t site_map[MAX_SITES];
} Lookup;

typedef struct Candidate {
    uint32_t parent, arc;
    uint8_t token;
    uint8_t parts[MAX_VIEWS];
    uint16_t sums[MAX_VIEWS];
    const void *entry;
    Cursor cursors[MAX_VIEWS];
} Candidate;

typedef struct Expansion Expansion;

/* Writes the children of up to BATCH nodes that are within `remaining` of the target, in order, and
 * for each its parent's offset in bytes. Returns how many, and adds up all that it looked at. */
typedef uint32_t ExpandBatch(const Expansion *expansion, const char *parents, uint32_t count,
                             uint32_t remaining, Candidate *scratch, char *children,
                             uint32_t *parent_of, uint64_t *positions);

struct Expansion {
    const Estimator *estimator;
    const Automaton *automaton;
    Lookup *lookups; /* NULL unless every table is of the commonest kind */
    uint32_t layout_offset, node_bytes;
    uint32_t most_children; /* of a batch, and the room that `scratch` needs */
    ExpandBatch *expand;
};

/* False when memory is out. */
bool expansion_init(Expansion *expansion, Arena *arena, const Estimator *estimator,
                    const Automaton *automaton);

#endif
