/* A plain undirected graph. */
#ifndef LF_TOUR_FRONTIER_GRAPH_H
#define LF_TOUR_FRONTIER_GRAPH_H

#include "base/arena.h"
#include "base/keyset.h"
#include "scale/packet.h"

/* The neighbours of v are to[first[v]] .. to[first[v + 1] - 1], rising, and each once. */
typedef struct Graph {
    uint32_t count;
    uint32_t *first, *to;
} Graph;

/* Begin with `EdgeList list = {.arena = arena}`. Running out of memory shows in the arena. */
typedef struct EdgeList {
    Arena *arena;
    uint64_t *arcs;
    size_t count, capacity;
} EdgeList;

void edges_add(EdgeList *list, uint32_t a, uint32_t b);
/* False when memory is out. */
bool graph_from_edges(EdgeList *list, uint32_t count, Graph *graph);

/* As words: the numbers of vertices and of edges, then each edge, its lower end in the high half.
 */
void graph_write(Packet *packet, const Graph *graph);
/* False when memory is out, or if that is not what the packet holds. */
bool graph_read(Arena *arena, Packet *packet, Graph *graph);

static inline uint32_t graph_degree(const Graph *graph, uint32_t vertex) {
    return graph->first[vertex + 1] - graph->first[vertex];
}

#endif
