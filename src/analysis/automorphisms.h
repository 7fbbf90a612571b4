/* The automorphisms of an undirected graph with coloured vertices. The work is done by bliss, in
 * builds that have it. */
#ifndef LF_ANALYSIS_AUTOMORPHISMS_H
#define LF_ANALYSIS_AUTOMORPHISMS_H

#include "base/arena.h"

/* Begin with `Diagram diagram = {.arena = arena}`, and check the arena once it is drawn. */
typedef struct Diagram {
    Arena *arena;
    uint32_t vertex_count, edge_count;
    uint32_t *colours;
    uint32_t (*edges)[2];
    size_t colour_capacity, edge_capacity;
    bool too_large; /* further additions were ignored */
} Diagram;

/* Vertices are numbered in the order they are added. */
uint32_t diagram_add_vertex(Diagram *diagram, uint32_t colour);
void diagram_add_edge(Diagram *diagram, uint32_t a, uint32_t b);

/* Each generator at least doubles the group, so no group that can be listed needs more. */
enum { MAX_GENERATORS = 32 };

/* Permutations of the first `points` vertices. None is the identity. */
typedef struct Generators {
    uint32_t points, count;
    const uint32_t *maps[MAX_GENERATORS];
    bool complete; /* they generate every automorphism, as far as it moves those vertices */
} Generators;

/* No later vertex shares a colour with the first `points`. Finds none, and says that this is not
 * complete, if the diagram is too large or the build has no bliss. */
Generators diagram_generators(const Diagram *diagram, uint32_t points);

/* Whether this build can find any. */
bool can_find_automorphisms(void);

/* For diagram_generators alone. Hands `found` each generator, as the image of every vertex. */
void run_bliss(const Diagram *diagram, void (*found)(void *, unsigned, const unsigned *),
               void *context);

#endif
