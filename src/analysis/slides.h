/* A puzzle seen as pieces that step into holes along the edges of a graph. The tuned engines work
 * on this view, so the shape of the board and the names of the rules make no difference to them. */
#ifndef LF_ANALYSIS_SLIDES_H
#define LF_ANALYSIS_SLIDES_H

#include "analysis/facts.h"

/* The sites are the cells whose contents can change. Sets of them are bit masks. */
enum { MAX_SITES = 64 };

typedef struct SiteGraph {
    uint32_t site_count, hole_count;
    uint64_t exits[MAX_SITES]; /* where a piece may go from each site */
} SiteGraph;

/* A step that is legal only while some other sites are filled. */
typedef struct Jump {
    uint8_t from, to;
    uint64_t over;
} Jump;

typedef struct Slides {
    SiteGraph graph;
    Cell cell_of[MAX_SITES];
    /* Whether any piece may take any edge into a hole, subject only to `jumps`. If not, the graph
     * still has every legal move, so its distances are lower bounds. */
    bool exact;
    /* Whether the metric counts every step of a shortest solution. With one hole any metric does,
     * since a piece that has just moved can only go back. */
    bool steps_are_units;
    uint64_t free_exits[MAX_SITES]; /* the edges that need no jump */
    uint32_t jump_count;            /* zero with one hole, where all else is always filled */
    const Jump *jumps;
} Slides;

/* `facts` are the start's. NULL unless every move takes one piece to a hole and changes nothing
 * else, on at most MAX_SITES sites; or when memory is out. */
const Slides *slides_find(Arena *arena, const Puzzle *puzzle, const Facts *facts);

/* Whether the action only takes a piece to a hole, and the slots of the two. */
bool action_as_step(const Puzzle *puzzle, const Action *action, uint32_t *from, uint32_t *to);

/* The same moves, with site order[i] as site i; backwards if `reverse`. NULL when memory is out. */
const Slides *slides_renumber(Arena *arena, const Slides *slides, const uint8_t *order,
                              bool reverse);

SiteGraph graph_renumber(const SiteGraph *graph, const uint8_t *order, bool reverse);
SiteGraph graph_reverse(const SiteGraph *graph);
/* With every edge both ways. */
SiteGraph graph_undirected(const SiteGraph *graph);
bool graph_is_undirected(const SiteGraph *graph);
/* Whether the sites have two colours with every edge between them, and the sites of one colour. */
bool graph_is_bipartite(const SiteGraph *graph, uint64_t *dark);
/* The sites one step from any of `sites`. */
uint64_t graph_exits_of(const SiteGraph *graph, uint64_t sites);
/* The sites that can be reached from `sites` without leaving `within`. */
uint64_t graph_spread(const SiteGraph *graph, uint64_t sites, uint64_t within);
/* Where each site goes under `map`. */
uint64_t sites_mapped(uint64_t sites, const uint8_t *map);

#endif
