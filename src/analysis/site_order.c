#include "analysis/site_order.h"

#include <string.h>

enum { TRIALS_PER_PAIR = 40, MOST_TRIALS = 30000, GAP_COST = 3 };

/* Mixes into each site's colour those of its neighbours, until it has heard from every site. */
static void refine(const SiteGraph *graph, uint64_t *colours) {
    for (uint32_t round = 0; round < graph->site_count; round++) {
        uint64_t next[MAX_SITES];
        for (uint32_t site = 0; site < graph->site_count; site++) {
            uint64_t around = 0;
            for (uint64_t left = graph->exits[site]; left; left &= left - 1)
                around += colours[lowest_bit(left)];
            next[site] = hash_step(hash_step(1, colours[site]), around);
        }
        memcpy(colours, next, graph->site_count * sizeof *colours);
    }
}

/* Sites that refinement cannot tell apart are nearly always mirror images, so either will do. */
static void order_by_shape(const SiteGraph *graph, uint64_t marked, uint8_t *order) {
    uint64_t colours[MAX_SITES];
    for (uint32_t site = 0; site < graph->site_count; site++)
        colours[site] = marked >> site & 1;
    uint64_t left = bits_below(graph->site_count);
    bool tied = true;
    for (uint32_t i = 0; left; i++) {
        if (tied)
            refine(graph, colours);
        unsigned least = lowest_bit(left);
        tied = false;
        for (uint64_t others = left & (left - 1); others; others &= others - 1) {
            unsigned site = lowest_bit(others);
            if (colours[site] <= colours[least])
                tied = colours[site] == colours[least];
            if (colours[site] < colours[least])
                least = site;
        }
        order[i] = (uint8_t)least;
        left &= ~bit_at(least);
        colours[least] = hash_step(colours[least], i);
    }
}

static uint32_t cost_of(const SiteGraph *graph, const uint8_t *order) {
    uint8_t place[MAX_SITES] = {0};
    uint64_t earlier = 0;
    uint32_t cost = 0;
    for (uint32_t i = 0; i < graph->site_count; i++) {
        for (uint64_t left = graph->exits[order[i]] & earlier; left; left &= left - 1) {
            uint32_t passed = i - place[lowest_bit(left)] - 1;
            cost += passed > 0 ? passed + GAP_COST : 0;
        }
        place[order[i]] = (uint8_t)i;
        earlier |= bit_at(order[i]);
    }
    return cost;
}

static void reverse_stretch(uint8_t *order, uint32_t first, uint32_t last) {
    for (; first < last; first++, last--) {
        uint8_t site = order[first];
        order[first] = order[last];
        order[last] = site;
    }
}

void order_sites(const SiteGraph *graph, uint64_t marked, uint8_t *order) {
    SiteGraph both = graph_undirected(graph);
    uint32_t sites = graph->site_count;
    order_by_shape(&both, marked, order);
    uint32_t cost = cost_of(&both, order);
    uint32_t trials = MIN(sites * sites * TRIALS_PER_PAIR, (uint32_t)MOST_TRIALS);
    uint64_t seed = 0;
    /* Threshold accepting: a change may make things a little worse, and less so as time goes on. */
    for (uint32_t trial = 0; trial < trials; trial++) {
        uint8_t changed[MAX_SITES];
        memcpy(changed, order, sites);
        uint32_t a = random_below(&seed, sites);
        uint32_t b = random_below(&seed, sites);
        if (trial % 2) {
            reverse_stretch(changed, MIN(a, b), MAX(a, b));
        } else {
            changed[a] = order[b];
            changed[b] = order[a];
        }
        uint32_t changed_cost = cost_of(&both, changed);
        if (changed_cost <= cost + (trials - trial) * 2 * GAP_COST / trials) {
            memcpy(order, changed, sites);
            cost = changed_cost;
        }
    }
}
