#include "search/deepening/table.h"

#include "search/bitmap/flood.h"

static uint64_t all_homes(const Pattern *pattern) {
    uint64_t sites = 0;
    for (uint32_t i = 0; i < pattern->length; i++)
        sites |= pattern->homes[i];
    return sites;
}

bool graph_allows_compact(const SiteGraph *graph) {
    uint64_t dark = 0;
    return graph_is_undirected(graph) && graph_is_bipartite(graph, &dark);
}

bool table_allocate(PatternTable *table, Arena *arena, const Pattern *pattern,
                    const Lattice *lattice, bool compact) {
    *table = (PatternTable){.pattern = *pattern, .lattice = lattice};
    uint64_t words = lattice->node_count * lattice->orders.words;
    table->bytes = (size_t)MIN(words * (compact ? 8 : 64), SIZE_MAX / 2);
    table->storage = arena_alloc(arena, TABLE_HEADROOM + table->bytes, 1);
    void *entries = table->storage ? table->storage + TABLE_HEADROOM : NULL;
    if (compact)
        table->second_bits = entries;
    else
        table->depths = entries;
    return entries != NULL;
}

/* Seeds every way of putting pieces `placed` and up on their homes. The first goes on one of
 * `choices`, which keeps pieces that are alike in rising order. */
static void seed_homes(Flood *flood, const Pattern *pattern, uint32_t placed, uint64_t filled,
                       uint64_t choices, uint8_t *label_at) {
    const Lattice *lattice = flood->lattice;
    if (placed == pattern->length) {
        Order order = lattice_order(lattice, filled, label_at);
        for (uint64_t holes = pattern->hole_home & ~filled; holes; holes &= holes - 1)
            flood_seed(flood, lattice_node(lattice, filled, lowest_bit(holes)), order);
        return;
    }
    for (uint64_t open = pattern->homes[placed] & choices & ~filled; open; open &= open - 1) {
        label_at[lowest_bit(open)] = pattern->labels[placed];
        bool alike = pattern->labels[placed + 1] == pattern->labels[placed];
        seed_homes(flood, pattern, placed + 1, filled | (open & -open), alike ? open : UINT64_MAX,
                   label_at);
    }
}

/* Whether all the seeds have one colour, and which. */
static bool seeds_are_alike(const PatternTable *table, unsigned *colour) {
    const Lattice *lattice = table->lattice;
    uint64_t filled = all_homes(&table->pattern);
    if (!lattice->bipartite || count_bits(filled) != table->pattern.length)
        return false;
    *colour = lattice->colours[lattice_node(lattice, filled, lowest_bit(~filled))];
    return true;
}

bool table_fill(PatternTable *table, Budget *budget) {
    Flood flood = {.budget = budget,
                   .lattice = table->lattice,

                   .second_bits = table->second_bits,
                   .depths = table->depths};
    flood.doubled = !seeds_are_alike(table, &flood.seed_colour);
    bool going = flood_begin(&flood);
    uint8_t label_at[MAX_SITES] = {0};
    if (going)
        seed_homes(&flood, &table->pattern, 0, 0, UINT64_MAX, label_at);
    for (uint64_t total = 0; going && flood.yield.reached > 0; going = flood_advance(&flood)) {
        total += flood.yield.reached;
        budget_report(budget, "building tables", flood.depth, total);
    }
    flood_free(&flood);
    return going;
}

/* Distances modulo 4. What is out of reach reads as 0 or 1. */
static uint32_t low_bits_of(const PatternTable *table, uint32_t node, Order order, bool odd) {
    const Orders *orders = &table->lattice->orders;

    uint64_t index = order_index(orders, order);
    return (uint32_t)(table->second_bits[node * orders->words + index / 64] >> index % 64 & 1) * 2 +
           odd;
}

static bool is_home(const PatternTable *table, uint32_t node, Order order) {
    const Pattern *pattern = &table->pattern;
    const Lattice *lattice = table->lattice;
    uint64_t filled = all_homes(pattern);
    uint8_t label_at[MAX_SITES] = {0};
    for (uint32_t i = 0; i < pattern->length; i++)
        label_at[lowest_bit(pattern->homes[i])] = pattern->labels[i];
    if (order_index(&lattice->orders, order) !=
        order_index(&lattice->orders, lattice_order(lattice, filled, label_at)))
        return false;
    for (uint64_t holes = pattern->hole_home & ~filled; holes; holes &= holes - 1)
        if (node == lattice_node(lattice, filled, lowest_bit(holes)))
            return true;
    return false;
}

uint32_t table_distance(const PatternTable *table, uint32_t node, Order order) {
    const Lattice *lattice = table->lattice;
    const Orders *orders = &lattice->orders;
    if (table->depths)
        return distance_of_byte(
            table->depths[node * orders->words * 64 + order_index(orders, order)]);
    unsigned colour = 0;
    bool odd = seeds_are_alike(table, &colour) && lattice->colours[node] != colour;
    uint32_t distance = 0;
    uint32_t low_bits = low_bits_of(table, node, order, odd);
    for (size_t edge = lattice->first_edge[node]; edge < lattice->first_edge[node + 1];) {
        LatticeEdge step = lattice->edges[edge++];
        Order next = order_turned(orders, order, step.turn);
        if (low_bits_of(table, step.node, next, low_bits % 2 == 0) != (low_bits + 3) % 4)
            continue;
        node = step.node;
        order = next;
        low_bits = (low_bits + 3) % 4;
        edge = lattice->first_edge[node];
        distance++;
    }
    return low_bits == 0 && is_home(table, node, order) ? distance : OUT_OF_REACH;
}
