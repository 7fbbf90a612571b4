#include "search/bitmap/row.h"

#include "base/keyset.h"
#include "search/bitmap/watch.h"

#include <stdlib.h>

typedef struct {
    const Flood *flood;
    const Row *start;
    uint64_t *bits;
    size_t count, capacity;
} Watch;

Row row_of_start(const Puzzle *puzzle, const Slides *slides) {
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
bool row_measure(const Row *start, const Slides *slides, Orders *orders) {
    return orders_measure(orders, start->labels, start->length, slides->graph.hole_count == 1);
}

/* The parity of the row, from that of the whole permutation with the hole in it. */
static bool row_is_odd(const Row *start, uint64_t filled, uint32_t depth) {
    return (labels_are_odd(start->labels, start->length) + lowest_bit(~start->filled) +
            lowest_bit(~filled) + depth) %
           2;
}

void row_decode(const Row *start, const Slides *slides, const Flood *flood, uint64_t word,
                unsigned bit, uint32_t depth, Value *position) {
    const Orders *orders = &flood->lattice->orders;
    uint64_t filled = flood->lattice->placements.masks[word / orders->words / (1 + flood->doubled)];
    word %= orders->words;
    Order order = {(uint32_t)(word / orders->rows), (uint32_t)(word % orders->rows), (uint8_t)bit};
    uint8_t labels[MAX_SITES];
    orders_decode(orders, order, row_is_odd(start, filled, depth), labels);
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
    /* Where a position has a bit in each of two blocks, just one of them is ever set. */
    unsigned blocks = flood->doubled && !flood->parities_differ ? 2 : 1;
    if (!budget_reserve(flood->budget, &watch->bits, &watch->capacity, watch->count + blocks,
                        sizeof *watch->bits))
        return false;
    uint64_t index = order_index(&lattice->orders, orders_encode(&lattice->orders, labels));
    for (unsigned i = 0; i < blocks; i++)
        watch->bits[watch->count++] = (block + i) * lattice->orders.words * 64 + index;
    return true;
}

bool row_watch_symmetric(const Row *start, const Puzzle *puzzle, const Slides *slides,
                         const Symmetries *symmetries, Flood *flood, uint64_t **bits) {
    Watch watch = {.flood = flood, .start = start};
    bool listed = visit_fixed_arrangements(flood->budget, puzzle, slides, symmetries,
                                           watch_arrangement, &watch);
    if (listed && watch.count > 0)
        qsort(watch.bits, watch.count, sizeof *watch.bits, words_in_order);
    flood->watched = *bits = watch.bits;
    flood->watched_count = watch.count;
    return listed;
}
