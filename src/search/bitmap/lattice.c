#include "search/bitmap/lattice.h"

enum { PLACEMENTS_PER_TASK = 512 };
static const double MAX_PLACEMENTS = 1 << 26;

typedef struct {
    Lattice *lattice;
    const SiteGraph *graph;
    const Slides *exact;
    SiteGraph both_ways, backwards;
    uint64_t dark;
} Builder;

static bool needs_regions(const SiteGraph *graph, uint32_t tracked) {
    return graph->hole_count == 1 && tracked + 1 < graph->site_count;
}

bool lattice_estimate(const SiteGraph *graph, const Orders *measured, LatticeSize *size) {
    double sites = graph->site_count;
    double tracked = measured->length;
    double placements = binomial(graph->site_count, measured->length);
    double moves = (double)bitset_count(graph->exits, graph->site_count);
    /* Tracked pieces cut the other sites into more regions the more of them there are. */
    double regions = needs_regions(graph, measured->length) ? 1 + 2 * tracked / sites : 1;
    size->nodes = placements * regions;
    size->edges = placements * moves * tracked / sites * (sites - tracked) / (sites - 1);
    size->words = size->nodes * (double)measured->words;
    return placements <= MAX_PLACEMENTS;
}

static void for_placements(const Lattice *lattice, size_t task, uint32_t *first, uint32_t *end) {
    *first = (uint32_t)task * PLACEMENTS_PER_TASK;
    *end = MIN(*first + PLACEMENTS_PER_TASK, lattice->placements.count);
}

static void find_regions(void *argument, size_t task, unsigned worker) {
    (void)worker;
    const Builder *builder = argument;
    Lattice *lattice = builder->lattice;
    uint32_t rank = 0;
    uint32_t end = 0;
    for (for_placements(lattice, task, &rank, &end); rank < end; rank++) {
        uint8_t *region_of = lattice->region_of + (size_t)rank * lattice->site_count;
        uint64_t left = bits_below(lattice->site_count) & ~lattice->placements.masks[rank];
        uint8_t count = 0;
        for (; left; count++) {
            uint64_t region = graph_spread(&builder->both_ways, left & -left, left);
            left &= ~region;
            for (; region; region &= region - 1)
                region_of[lowest_bit(region)] = count;
        }
        lattice->first_node[rank + 1] = count;
    }
}

static uint64_t origins_for(const Builder *builder, uint64_t filled, unsigned to) {
    uint64_t origins = builder->backwards.exits[to];
    for (uint32_t i = 0; builder->exact && i < builder->exact->jump_count; i++) {
        Jump jump = builder->exact->jumps[i];
        if (jump.to == to && (jump.over & ~filled) == 0)
            origins |= bit_at(jump.from);
    }
    return origins & filled;
}

/* The first pass counts each node's edges; the second, with `edges` allocated, writes them. */
static void list_edges(void *argument, size_t task, unsigned worker) {
    (void)worker;
    const Builder *builder = argument;
    Lattice *lattice = builder->lattice;
    uint32_t rank = 0;
    uint32_t end = 0;
    for (for_placements(lattice, task, &rank, &end); rank < end; rank++) {
        uint64_t filled = lattice->placements.masks[rank];
        for (uint64_t open = bits_below(lattice->site_count) & ~filled; open; open &= open - 1) {
            unsigned to = lowest_bit(open);
            uint32_t node = lattice_node(lattice, filled, to);
            uint64_t origins = origins_for(builder, filled, to);
            if (!lattice->edges) {
                lattice->first_edge[node] += count_bits(origins);
                lattice->colours[node] = count_bits(filled & builder->dark) % 2;
                continue;
            }
            for (; origins; origins &= origins - 1) {
                uint64_t from = origins & -origins;
                lattice->edges[--lattice->first_edge[node]] = (LatticeEdge){
                    lattice_node(lattice, filled ^ from ^ bit_at(to), lowest_bit(from)),
                    turn_of_move(lattice->orders.length, filled, from, bit_at(to))};
            }
        }
    }
}

static bool in_parallel(Budget *budget, Builder *builder,
                        void (*task)(void *argument, size_t index, unsigned worker)) {
    size_t tasks =
        (builder->lattice->placements.count + PLACEMENTS_PER_TASK - 1) / PLACEMENTS_PER_TASK;
    return budget_for_each(budget, tasks > 2, tasks, task, builder);
}

static bool number_nodes(Arena *arena, Builder *builder) {
    Lattice *lattice = builder->lattice;
    uint32_t placements = lattice->node_count = lattice->placements.count;
    if (!needs_regions(builder->graph, lattice->orders.length))
        return true;
    lattice->first_node = ARENA_NEW(arena, uint32_t, (size_t)placements + 1);
    lattice->region_of = arena_alloc(arena, placements, lattice->site_count);
    if (arena->failed || !in_parallel(arena->budget, builder, find_regions))
        return false;
    for (uint32_t rank = 0; rank < placements; rank++)
        lattice->first_node[rank + 1] += lattice->first_node[rank];
    lattice->node_count = lattice->first_node[placements];
    return true;
}

static bool connect_nodes(Arena *arena, Builder *builder) {
    Lattice *lattice = builder->lattice;
    lattice->first_edge = ARENA_NEW(arena, size_t, (size_t)lattice->node_count + 1);
    lattice->colours = ARENA_NEW(arena, uint8_t, lattice->node_count);
    if (arena->failed || !in_parallel(arena->budget, builder, list_edges))
        return false;
    for (uint32_t node = 0; node < lattice->node_count; node++)
        lattice->first_edge[node + 1] += lattice->first_edge[node];
    size_t edge_count = lattice->first_edge[lattice->node_count];
    size_t length = lattice->orders.length;
    bool *needed = ARENA_NEW(arena, bool, length *length);
    lattice->edges = ARENA_NEW(arena, LatticeEdge, edge_count);
    if (arena->failed || !in_parallel(arena->budget, builder, list_edges))
        return false;
    for (size_t edge = 0; edge < edge_count; edge++)
        needed[lattice->edges[edge].turn] = true;
    return orders_build(&lattice->orders, arena, needed);
}

const Lattice *lattice_build(Arena *arena, const SiteGraph *graph, const Slides *exact,
                             const Orders *measured) {
    Lattice *lattice = ARENA_NEW(arena, Lattice, 1);
    if (!lattice)
        return NULL;
    SiteGraph always_open = *graph;
    for (uint32_t site = 0; exact && site < graph->site_count; site++)
        always_open.exits[site] = exact->free_exits[site];
    Builder builder = {.lattice = lattice,
                       .graph = graph,
                       .exact = exact,
                       .both_ways = graph_undirected(graph),
                       .backwards = graph_reverse(&always_open)};
    lattice->orders = *measured;
    lattice->site_count = graph->site_count;
    lattice->bipartite = graph_is_bipartite(graph, &builder.dark);
    return subsets_init(&lattice->placements, arena, graph->site_count, measured->length) &&
                   number_nodes(arena, &builder) && connect_nodes(arena, &builder)
               ? lattice
               : NULL;
}

Order lattice_order(const Lattice *lattice, uint64_t filled, const uint8_t *label_at) {
    uint8_t row[MAX_SITES];
    for (uint32_t i = 0; filled; filled &= filled - 1)
        row[i++] = label_at[lowest_bit(filled)];
    return orders_encode(&lattice->orders, row);
}
