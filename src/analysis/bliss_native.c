/* All that Leapfrog asks of bliss. The build leaves this file out where there is none. */
#include "analysis/automorphisms.h"

#include <bliss/bliss_C.h>

void run_bliss(const Diagram *diagram, void (*found)(void *, unsigned, const unsigned *),
               void *context) {
    BlissGraph *graph = bliss_new(0);
    for (uint32_t vertex = 0; vertex < diagram->vertex_count; vertex++)
        bliss_add_vertex(graph, diagram->colours[vertex]);
    for (uint32_t edge = 0; edge < diagram->edge_count; edge++)
        bliss_add_edge(graph, diagram->edges[edge][0], diagram->edges[edge][1]);
    /* bliss 0.73 leaks memory when colours alone tell every vertex apart, so it gets two twins. */
    bliss_add_vertex(graph, UINT32_MAX);
    bliss_add_vertex(graph, UINT32_MAX);
    bliss_find_automorphisms(graph, found, context, NULL);
    bliss_release(graph);
}
