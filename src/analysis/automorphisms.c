#include "analysis/automorphisms.h"

#include "base/bits.h"

/* bliss cannot be interrupted, and aborts when memory runs out. So it gets only small graphs, and
 * only while the budget has room for a generous estimate of what it will take. */
enum { MAX_VERTICES = 1 << 15, MAX_EDGES = 1 << 17, BYTES_PER_VERTEX = 512, BYTES_PER_EDGE = 32 };

uint32_t diagram_add_vertex(Diagram *diagram, uint32_t colour) {
    diagram->too_large |= diagram->vertex_count == MAX_VERTICES;
    if (diagram->too_large ||
        !arena_reserve(diagram->arena, &diagram->colours, &diagram->colour_capacity,
                       diagram->vertex_count + 1, sizeof colour))
        return 0;
    diagram->colours[diagram->vertex_count] = colour;
    return diagram->vertex_count++;
}

void diagram_add_edge(Diagram *diagram, uint32_t a, uint32_t b) {
    diagram->too_large |= diagram->edge_count == MAX_EDGES;
    if (diagram->too_large ||
        !arena_reserve(diagram->arena, &diagram->edges, &diagram->edge_capacity,
                       diagram->edge_count + 1, sizeof *diagram->edges))
        return;
    diagram->edges[diagram->edge_count][0] = a;
    diagram->edges[diagram->edge_count++][1] = b;
}

#ifdef LEAPFROG_HAS_BLISS
bool can_find_automorphisms(void) {
    return true;
}
#else
bool can_find_automorphisms(void) {
    return false;
}

void run_bliss(const Diagram *diagram, void (*found)(void *, unsigned, const unsigned *),
               void *context) {
    (void)diagram;
    (void)found;
    (void)context;
}
#endif

typedef struct {
    Arena *arena;
    Generators generators;
} Collector;

static void collect(void *context, unsigned vertex_count, const unsigned *images) {
    Collector *collector = context;
    Generators *generators = &collector->generators;
    uint32_t points = MIN(generators->points, vertex_count);
    uint32_t fixed = 0;
    while (fixed < points && images[fixed] == fixed)
        fixed++;
    if (fixed == points)
        return;
    uint32_t *map =
        generators->count < MAX_GENERATORS ? ARENA_NEW(collector->arena, uint32_t, points) : NULL;
    if (!map) {
        generators->complete = false;
        return;
    }
    for (uint32_t point = 0; point < points; point++)
        map[point] = images[point];
    generators->maps[generators->count++] = map;
}

Generators diagram_generators(const Diagram *diagram, uint32_t points) {
    size_t bytes = (size_t)diagram->vertex_count * BYTES_PER_VERTEX +
                   (size_t)diagram->edge_count * BYTES_PER_EDGE;
    Collector collector = {diagram->arena, {.points = points}};
    collector.generators.complete = can_find_automorphisms() && !diagram->too_large &&
                                    !diagram->arena->failed &&
                                    bytes <= budget_room(diagram->arena->budget);
    if (collector.generators.complete && diagram->vertex_count > 0)
        run_bliss(diagram, collect, &collector);
    return collector.generators;
}
