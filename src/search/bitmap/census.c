#include "search/bitmap/census.h"

#include "analysis/site_order.h"
#include "search/bitmap/flood.h"
#include "search/bitmap/watch.h"
#include "search/orbits.h"

#include <string.h>

/* The start's pieces in site order, each kind with a label. */
typedef struct {
    uint64_t filled;
    uint32_t length;
    uint8_t labels[MAX_SITES];
    Value value_of[MAX_SITES];
} Row;

/* The bits of the positions that a symmetry fixes, once for each such symmetry, until they are
 * reached. Where a position has a bit in each of two blocks, this is the first. */
typedef struct {
    const Symmetries *symmetries;
    Flood *flood;
    const Row *start;
    uint64_t *bits;
    size_t count, capacity;
} Watch;

static Row read_start(const Puzzle *puzzle, const Slides *slides) {
    Row row = {0};
    unsigned kinds = 0;
    for (uint32_t site = 0; site < slides->graph.site_count; site++) {
        Value value = puzzle->start[slides->cell_of[site]];
        if (value == EMPTY)
            continue;
        uint8_t label = 0;
        while (label < kinds && row.value_of[label] != value)
            label++;
        kinds = label == kinds ? label + 1U : kinds;
        row.value_of[label] = value;
        row.labels[row.length++] = label;
        row.filled |= bit_at(site);
    }
    return row;
}

/* With one hole every move is a swap, so the depth gives the parity of the permutation. */
static bool measure(const Slides *slides, const Row *row, Orders *orders) {
    return orders_measure(orders, row->labels, row->length, slides->graph.hole_count == 1);
}

double bitmap_census_bytes(const Puzzle *puzzle, const Slides *slides) {
    if (!slides || !slides->exact || !slides->steps_are_units)
        return 0;
    Row row = read_start(puzzle, slides);
    Orders orders;
    LatticeSize size;
    uint64_t dark = 0;
    if (!measure(slides, &row, &orders) || !lattice_estimate(&slides->graph, &orders, &size))
        return 0;
    return size.words * sizeof(uint64_t) * (graph_is_bipartite(&slides->graph, &dark) ? 1 : 2) +
           size.edges * sizeof(LatticeEdge) + size.nodes * 2 * sizeof(uint64_t);
}

bool bitmap_census_pays(const Puzzle *puzzle, const Slides *slides) {
    enum { FEWEST_ORDERS = 100 };
    Row row = read_start(puzzle, slides);
    return multiset_order_count(row.labels, row.length) >= FEWEST_ORDERS;
}

/* The parity of the row, from that of the whole permutation with the hole in it. */
static bool row_is_odd(const Row *start, uint64_t filled, uint32_t depth) {
    return (labels_are_odd(start->labels, start->length) + lowest_bit(~start->filled) +
            lowest_bit(~filled) + depth) %
           2;
}

static void decode(const Flood *flood, const Slides *slides, const Row *start, uint64_t word,
                   unsigned bit, Value *position) {
    const Orders *orders = &flood->lattice->orders;
    uint64_t filled = flood->lattice->placements.masks[word / orders->words / (1 + flood->doubled)];
    word %= orders->words;
    Order order = {(uint32_t)(word / orders->rows), (uint32_t)(word % orders->rows), (uint8_t)bit};
    uint8_t labels[MAX_SITES];
    orders_decode(orders, order, row_is_odd(start, filled, flood->depth - 1), labels);
    for (uint32_t site = 0, i = 0; site < slides->graph.site_count; site++)
        position[slides->cell_of[site]] = filled >> site & 1 ? start->value_of[labels[i++]] : EMPTY;
}

static bool watch_arrangement(void *context, const Value *on_site) {
    Watch *watch = context;
    const Flood *flood = watch->flood;
    const Lattice *lattice = flood->lattice;
    uint8_t labels[MAX_SITES];
    uint32_t length = 0;
    uint64_t filled = 0;
    for (uint32_t site = 0; site < lattice->site_count; site++) {
        if (on_site[site] == EMPTY)
            continue;
        filled |= bit_at(site);
        for (labels[length] = 0; watch->start->value_of[labels[length]] != on_site[site];)
            labels[length]++;
        length++;
    }
    uint32_t node = lattice_node(lattice, filled, 0);
    uint64_t block = flood->doubled ? (uint64_t)node * 2 : node;
    if (flood->parities_differ) {
        unsigned parity = row_is_odd(watch->start, filled, 0) != labels_are_odd(labels, length);
        /* Then the bit is its twin's, and it cannot be reached. */
        if (!flood->doubled && parity != (lattice->colours[node] ^ flood->seed_colour))
            return true;
        block += flood->doubled ? parity : 0;
    }
    if (!budget_reserve(flood->budget, &watch->bits, &watch->capacity, watch->count + 1,
                        sizeof *watch->bits))
        return false;
    watch->bits[watch->count++] =
        block * lattice->orders.words * 64 +
        order_index(&lattice->orders, orders_encode(&lattice->orders, labels));
    return true;
}

/* The positions at the flood's last depth, up to symmetry. */
static uint64_t count_orbits(Watch *watch) {
    const Flood *flood = watch->flood;
    bool has_two = flood->doubled && !flood->parities_differ;
    const uint64_t *seen =
        flood->seen + (has_two ? flood->depth % 2 * flood->lattice->orders.words : 0);
    size_t watched = watch->count;
    watch->count = 0;
    for (size_t i = 0; i < watched; i++) {
        uint64_t bit = watch->bits[i];
        watch->bits[watch->count] = bit;
        watch->count += !(seen[bit / 64] >> bit % 64 & 1);
    }
    return (flood->reached + watched - watch->count) /
           (watch->symmetries ? watch->symmetries->count : 1);
}

static void run(const Task *task, Watch *watch, const Slides *slides, Answer *answer) {
    Flood *flood = watch->flood;
    const Row *start = watch->start;
    FloodSample samples[FLOOD_SAMPLES];
    uint32_t sample_count = 0;
    size_t capacity = 0;
    while (flood->reached > 0) {
        if (!answer_add_depth(task, answer, &capacity, count_orbits(watch)))
            return;
        budget_report(task->budget, "searching", flood->depth, answer->positions);
        sample_count = flood_samples(flood, samples);
        if (!flood_advance(flood))
            return;
    }
    Value *position =
        arena_copy(&flood->arena, task->puzzle->start, task->puzzle->cell_count, sizeof(Value));
    Value *spare = ARENA_NEW(&flood->arena, Value, task->puzzle->cell_count);
    bool kept =
        position && spare && (sample_count > 0 || answer_offer_farthest(task, answer, position));
    for (uint32_t i = 0; i < sample_count; i++) {
        for (uint64_t bits = samples[i].bits; bits && kept; bits &= bits - 1) {
            decode(flood, slides, start, samples[i].word, lowest_bit(bits), position);
            kept = answer_offer_orbit(task, answer, watch->symmetries, position, spare);
        }
    }
    if (kept)
        answer->status = LF_SOLVED;
}

Answer bitmap_census(const Task *task, const Slides *slides, const Symmetries *up_to) {
    Answer answer = {0};
    Arena arena = {.budget = task->budget};
    Flood flood = {.budget = task->budget};
    uint8_t order[MAX_SITES];
    order_sites(&slides->graph, 0, order);
    /* A flood finds distances to its seed, so the moves are turned round. */
    slides = slides_renumber(&arena, slides, order, true);
    Row start = slides ? read_start(task->puzzle, slides) : (Row){0};
    Watch watch = {.symmetries = up_to, .flood = &flood, .start = &start};
    Orders orders;
    if (slides && measure(slides, &start, &orders))
        flood.lattice = lattice_build(&arena, &slides->graph, slides, &orders);
    if (flood.lattice) {
        uint32_t node = lattice_node(flood.lattice, start.filled, 0);
        flood.doubled = !flood.lattice->bipartite;
        flood.parities_differ = orders.parity == PARITY_OUTSIDE;
        flood.seed_colour = flood.lattice->colours[node];
        if (flood_begin(&flood) &&
            (!up_to || visit_fixed_arrangements(task->budget, task->puzzle, slides, up_to,
                                                watch_arrangement, &watch))) {
            flood_seed(&flood, node, orders_encode(&flood.lattice->orders, start.labels));
            run(task, &watch, slides, &answer);
        }
    }
    budget_free(task->budget, watch.bits);
    flood_free(&flood);
    arena_free(&arena);
    return answer;
}
