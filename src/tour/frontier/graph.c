#include "tour/frontier/graph.h"

#include <stdlib.h>

void edges_add(EdgeList *list, uint32_t a, uint32_t b) {
    if (!arena_reserve(list->arena, &list->arcs, &list->capacity, list->count + 2,
                       sizeof *list->arcs))
        return;
    list->arcs[list->count++] = (uint64_t)a << 32 | b;
    list->arcs[list->count++] = (uint64_t)b << 32 | a;
}

bool graph_from_edges(EdgeList *list, uint32_t count, Graph *graph) {
    *graph = (Graph){.count = count,
                     .first = ARENA_NEW(list->arena, uint32_t, (size_t)count + 1),
                     .to = ARENA_NEW(list->arena, uint32_t, list->count)};
    if (list->arena->failed)
        return false;
    if (list->count > 0)
        qsort(list->arcs, list->count, sizeof *list->arcs, words_in_order);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (i > 0 && list->arcs[i] == list->arcs[i - 1])
            continue;
        graph->to[kept++] = (uint32_t)list->arcs[i];
        graph->first[(list->arcs[i] >> 32) + 1]++;
    }
    for (uint32_t vertex = 0; vertex < count; vertex++)
        graph->first[vertex + 1] += graph->first[vertex];
    return true;
}

void graph_write(Packet *packet, const Graph *graph) {
    packet_add_word(packet, graph->count);
    packet_add_word(packet, graph->first[graph->count] / 2);
    for (uint32_t vertex = 0; vertex < graph->count; vertex++)
        for (uint32_t edge = graph->first[vertex]; edge < graph->first[vertex + 1]; edge++)
            if (vertex < graph->to[edge])
                packet_add_word(packet, (uint64_t)vertex << 32 | graph->to[edge]);
}

bool graph_read(Arena *arena, Packet *packet, Graph *graph) {
    uint64_t count = packet_word(packet);
    uint64_t edge_count = packet_word(packet);
    const uint64_t *edges = packet_take(packet, edge_count, sizeof *edges);
    if (!edges || count > edge_count || edge_count > UINT32_MAX / 2)
        return false;
    EdgeList list = {.arena = arena};
    for (size_t i = 0; i < edge_count; i++) {
        uint32_t lower = (uint32_t)(edges[i] >> 32);
        uint32_t higher = (uint32_t)edges[i];
        if (lower >= higher || higher >= count)
            return false;
        edges_add(&list, lower, higher);
    }
    return graph_from_edges(&list, (uint32_t)count, graph);
}
