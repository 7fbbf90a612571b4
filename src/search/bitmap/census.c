#include "search/bitmap/census.h"

#include "analysis/site_order.h"
#include "search/bitmap/flood.h"

#include <string.h>

/* The start's pieces in site order, each kind with a label. */
typedef struct {
    uint64_t filled;
    uint32_t length;
    uint8_t labels[MAX_SITES];
    Value value_of[MAX_SITES];
} Row;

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
    if (!slides || !slides->exact || puzzle->metric != LF_METRIC_MOVES)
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

static void run(const Task *task, Flood *flood, const Slides *slides, const Row *start,
                Answer *answer) {
    FloodSample samples[FLOOD_SAMPLES];
    uint32_t sample_count = 0;
    size_t capacity = 0;
    while (flood->reached > 0) {
        if (!answer_add_depth(task, answer, &capacity, flood->reached))
            return;
        budget_report(task->budget, "searching", flood->depth, answer->positions);
        sample_count = flood_samples(flood, samples);
        if (!flood_advance(flood))
            return;
    }
    Value *position =
        arena_copy(&flood->arena, task->puzzle->start, task->puzzle->cell_count, sizeof(Value));
    bool kept = position && (sample_count > 0 || answer_offer_farthest(task, answer, position));
    for (uint32_t i = 0; i < sample_count; i++) {
        for (uint64_t bits = samples[i].bits; bits && kept; bits &= bits - 1) {
            decode(flood, slides, start, samples[i].word, lowest_bit(bits), position);
            kept = answer_offer_farthest(task, answer, position);
        }
    }
    if (kept)
        answer->status = LF_SOLVED;
}

Answer bitmap_census(const Task *task, const Slides *slides) {
    Answer answer = {0};
    Arena arena = {.budget = task->budget};
    Flood flood = {.budget = task->budget};
    uint8_t order[MAX_SITES];
    order_sites(&slides->graph, 0, order);
    /* A flood finds distances to its seed, so the moves are turned round. */
    slides = slides_renumber(&arena, slides, order, true);
    Row start = slides ? read_start(task->puzzle, slides) : (Row){0};
    Orders orders;
    if (slides && measure(slides, &start, &orders))
        flood.lattice = lattice_build(&arena, &slides->graph, slides, &orders);
    if (flood.lattice) {
        uint32_t node = lattice_node(flood.lattice, start.filled, 0);
        flood.doubled = !flood.lattice->bipartite;
        flood.parities_differ = orders.parity == PARITY_OUTSIDE;
        flood.seed_colour = flood.lattice->colours[node];
        if (flood_begin(&flood)) {
            flood_seed(&flood, node, orders_encode(&flood.lattice->orders, start.labels));
            run(task, &flood, slides, &start, &answer);
        }
    }
    flood_free(&flood);
    arena_free(&arena);
    return answer;
}
