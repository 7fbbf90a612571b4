/* The symmetries of a site graph. */
#include "analysis/symmetry.h"

#include "analysis/automorphisms.h"
#include "analysis/group.h"

enum { SITE, LOOPED_SITE, TAIL, HEAD };

/* A one-way edge is drawn as a path through a tail and a head. */
static void draw_graph(Diagram *diagram, const SiteGraph *graph) {
    for (uint32_t site = 0; site < graph->site_count; site++)
        diagram_add_vertex(diagram, graph->exits[site] >> site & 1 ? LOOPED_SITE : SITE);
    for (uint32_t from = 0; from < graph->site_count; from++) {
        for (uint64_t exits = graph->exits[from]; exits; exits &= exits - 1) {
            uint32_t to = lowest_bit(exits);
            if (!(graph->exits[to] >> from & 1)) {
                uint32_t tail = diagram_add_vertex(diagram, TAIL);
                uint32_t head = diagram_add_vertex(diagram, HEAD);
                diagram_add_edge(diagram, from, tail);
                diagram_add_edge(diagram, tail, head);
                diagram_add_edge(diagram, head, to);
            } else if (from < to) {
                diagram_add_edge(diagram, from, to);
            }
        }
    }
}

static void narrow_map(const uint32_t *map, uint32_t site_count, uint8_t *narrow) {
    for (uint32_t site = 0; site < MAX_SITES; site++)
        narrow[site] = (uint8_t)(site < site_count ? map[site] : site);
}

static bool keeps_edges(const SiteGraph *graph, const uint32_t *map) {
    uint8_t narrow[MAX_SITES];
    narrow_map(map, graph->site_count, narrow);
    for (uint32_t site = 0; site < graph->site_count; site++)
        if (sites_mapped(graph->exits[site], narrow) != graph->exits[map[site]])
            return false;
    return true;
}

SiteMaps symmetries_of_graph(Arena *arena, const SiteGraph *graph, uint32_t most) {
    Arena scratch = {.budget = arena->budget};
    Diagram diagram = {.arena = &scratch};
    draw_graph(&diagram, graph);
    Generators generators = diagram_generators(&diagram, graph->site_count);
    uint32_t checked = 0;
    for (uint32_t i = 0; i < generators.count; i++)
        if (keeps_edges(graph, generators.maps[i]))
            generators.maps[checked++] = generators.maps[i];
    Group group = group_generated(&scratch, generators.maps, checked, graph->site_count, most);
    uint8_t(*maps)[MAX_SITES] = arena_alloc(arena, group.count, sizeof *maps);
    for (uint32_t g = 0; maps && g < group.count; g++)
        narrow_map(group.members[g], graph->site_count, maps[g]);
    arena_free(&scratch);
    return (SiteMaps){maps ? group.count : 0, (const uint8_t(*)[MAX_SITES])maps};
}
