/* The model in order.c only has to rank orders. This one gives sizes: it was fitted to the layers
 * of three dozen counts, open and closed, of knights, kings and other leapers on several kinds of
 * board. Nearly all of them it gets within a factor of three. */
#include "tour/frontier/forecast.h"

#include "scale/estimate.h"
#include "tour/frontier/order.h"
#include "tour/frontier/outlook.h"

/* The doublings of a layer that a vertex on the frontier brings, by its edges behind and ahead. */
static const double DOUBLINGS[3][3] = {{-0.11, 0.58, 1.38}, {0.74, 1.73, 1.84}, {1.19, 1.29, 1.86}};
static const double BASE_DOUBLINGS = -2.42;
/* Near the start, few pairings have turned up. Near the end, more have than the degrees suggest. */
static const double EARLY_DOUBLINGS = -0.54, LATE_DOUBLINGS = 0.32;
/* The two ends of a cell that is split in three are far from independent. */
static const double SPLIT_SHARE = 0.5;
/* What each edge of a vertex beyond two adds to the length of a count. */
static const double BITS_TO_AN_EDGE = 0.27;
/* While a layer is made, some of the last is still held; on disk all of it is, but compressed. */
static const double LAYERS_IN_MEMORY = 1.6, LAYERS_ON_DISK = 1.8, BYTES_COMPRESSED_AWAY = 4;
static const double OUTLOOK_BYTES_TO_A_STATE = 32, LEAST_MEMORY = 1 << 20;
static const double LONG_STATES = 2e8;

typedef struct {
    double so_far, all;  /* states, in the layers that have been made and in all of them */
    double memory, disk; /* bytes, for the largest layer */
} Totals;

/* Of the layer after a step. `behind` counts the settled edges of each vertex. */
static double doublings_after(const Sweep *sweep, uint32_t at, uint32_t *behind) {
    const Step *step = &sweep->plan.steps[at];
    double doublings = BASE_DOUBLINGS;
    double width = 0;
    for (unsigned slot = 1; slot < step->slot_count; slot++) {
        uint32_t vertex = step->vertices[slot];
        behind[vertex] += step->neighbours >> slot & 1;
        uint32_t ahead = graph_degree(&sweep->graph, vertex) - behind[vertex];
        if (ahead == 0)
            continue;
        doublings += DOUBLINGS[MIN(behind[vertex], 3) - 1][MIN(ahead, 3) - 1];
        width++;
    }
    double early = width / (width + step->vertices[0] + 1);
    double late = width / (width + sweep->plan.count - at);
    doublings += width * (EARLY_DOUBLINGS * early * early + LATE_DOUBLINGS * late);
    return MAX(0, doublings) * (sweep->is_split ? SPLIT_SHARE : 1);
}

static Totals add_up_layers(const Sweep *sweep, uint32_t *behind) {
    Totals totals = {0};
    double bits = 0;
    uint32_t taken = 0;
    for (uint32_t at = 0; at < sweep->plan.count; at++) {
        for (; taken <= sweep->plan.steps[at].vertices[0]; taken++)
            bits += BITS_TO_AN_EDGE * (graph_degree(&sweep->graph, taken) - 2.0);
        double doublings = doublings_after(sweep, at, behind);
        double states = order_power_of_two(doublings);
        double bytes = 2 * sizeof(uint32_t) + MAX(0, bits - doublings) / 8;
        totals.so_far += at < sweep->steps ? states : 0;
        totals.all += states;
        totals.memory = MAX(totals.memory, LAYERS_IN_MEMORY * states * bytes);
        totals.disk = MAX(totals.disk, LAYERS_ON_DISK * states * (bytes - BYTES_COMPRESSED_AWAY));
    }
    return totals;
}

bool forecast_tell(const Sweep *sweep) {
    Budget *budget = sweep->arena->budget;
    if (!budget->foretell)
        return true;
    uint32_t *behind = budget_alloc(budget, sweep->graph.count, sizeof *behind);
    if (!behind)
        return false;
    Totals totals = add_up_layers(sweep, behind);
    budget_free(budget, behind);
    double scale = sweep->steps > 0 ? (double)sweep->states / totals.so_far : 1;
    double states = scale * totals.all;
    double outlooks =
        MIN(OUTLOOK_BYTES_TO_A_STATE * states, outlooks_most_bytes(budget, &sweep->plan));
    return estimate_tell(budget,
                         (lf_estimate){.work = "a sweep across the board",
                                       .positions = states,
                                       .memory = LEAST_MEMORY + scale * totals.memory + outlooks,
                                       .disk = scale * totals.disk,
                                       .is_long = states > LONG_STATES});
}
