/* The hole's moves, less those sequences that do the same as an earlier one.
 *
 * Order sequences by length and then as in a dictionary. The first shortest solution has no stretch
 * that an earlier stretch could replace, so it survives. No shortest solution at all has a stretch
 * that a shorter one could replace, so an automaton that keeps ties loses none from a count. The
 * idea is Taylor and Korf's (1993); here it is derived for any graph. */
#ifndef LF_SEARCH_DEEPENING_AUTOMATON_H
#define LF_SEARCH_DEEPENING_AUTOMATON_H

#include "analysis/slides.h"

/* A piece goes `from` a site `to` the hole; the moves that may follow are the arcs named. */
typedef struct Arc {
    uint32_t first_next;
    uint8_t next_count, from, to;
} Arc;

typedef struct Automaton {
    Arc starts[MAX_SITES]; /* by the site of the hole, which `from` also gives */
    Arc *arcs;
    uint32_t most_next;
} Automaton;

/* Looks at about `effort` sequences; with 0, prunes nothing. NULL when memory is out. */
const Automaton *automaton_build(Arena *arena, const SiteGraph *graph, uint32_t effort,
                                 bool keep_ties);

#endif
