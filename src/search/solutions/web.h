/* Positions and the counted units between them, kept as a graph whose paths are the solutions.
 *
 * A state may be more than its position, and yet two ways through the same positions are one
 * solution. So a node is a bundle: all the states that one sequence of positions can lead to. */
#ifndef LF_SEARCH_SOLUTIONS_WEB_H
#define LF_SEARCH_SOLUTIONS_WEB_H

#include "base/bigcount.h"
#include "search/units.h"

typedef enum { PROSPECT_UNKNOWN, PROSPECT_WINS, PROSPECT_LOSES } Prospect;

typedef struct WebNode {
    BigCount ways; /* to a goal; 0 until they have been counted */
    uint32_t first_edge, edge_count;
    uint32_t depth;   /* the least at which it has been met */
    uint8_t prospect; /* of lying on a solution, at that depth */
    bool is_met, is_expanded, is_goal;
} WebNode;

/* Node 0 is the start. */
typedef struct Web {
    Arena arena;
    const Space *space;
    bool any_length; /* every path to a goal is a solution, and not only the shortest */
    Units units;
    /* A bundle is a list of links, each a state and the rest of the list. Every link is kept once,
     * and a node has the number of its first. */
    KeySet states, links;
    WebNode *nodes;
    uint32_t *edges, *queue; /* the queue has the nodes in the order that they were met */
    size_t edge_count, queue_count, flooded;
    size_t node_capacity, edge_capacity, queue_capacity;

    KeySet positions;  /* among one bundle's successors */
    uint64_t *reached; /* those successors, each a position's number and then a state's */
    size_t reached_count, reached_capacity;
    Value *state;
    uint64_t *key;
} Web;

/* Says whether a node may lie on a solution. */
typedef struct WebFilter {
    bool (*admits)(void *context, uint32_t node);
    void *context;
} WebFilter;

/* Each of these returns false when the budget is out. Free the web even then. */
bool web_init(Web *web, Budget *budget, const Space *space, bool any_length);
/* Finds a node's edges, unless they are known. A goal has none. */
bool web_expand(Web *web, uint32_t node);
/* Goes on expanding the nodes short of `depth` that the filter admits, breadth first, until there
 * are no more or the web has `most_states`. */
bool web_flood(Web *web, uint32_t depth, size_t most_states, WebFilter filter);
/* The moves along a path of `length` edges from the start to a goal. */
bool web_trace(Web *web, const uint32_t *path, uint32_t length, Arena *arena, Move **moves,
               uint32_t *move_count);
void web_free(Web *web);

/* Unpacks a bundle's first state into web->state, and returns the rest of the bundle or NO_KEY. */
uint32_t web_take_state(Web *web, uint32_t bundle);

static inline bool web_is_flooded(const Web *web) {
    return web->flooded == web->queue_count;
}

static inline uint32_t web_child(const Web *web, uint32_t node, uint32_t index) {
    return web->edges[web->nodes[node].first_edge + index];
}

/* Whether a solution may use this edge: a shortest one never comes late to a node. */
static inline bool web_edge_counts(const Web *web, uint32_t node, uint32_t child) {
    return web->any_length || web->nodes[child].depth > web->nodes[node].depth;
}

#endif
