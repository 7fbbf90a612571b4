#include "search/pegs/forecast.h"

#include "scale/estimate.h"

/* Measured: what is left of a layer once compressed, and the bytes of all the layers that take some
 * seconds to make. */
static const double SHARE_STORED = 0.4;
static const double BYTES_OF_LONG_SEARCH = 2e9;

typedef struct {
    unsigned least, most;
} PegRange;

static double choose(unsigned sites, unsigned pegs) {
    double ways = pegs <= sites;
    for (unsigned i = 0; i < pegs && i < sites; i++)
        ways = ways * (sites - i) / (i + 1);
    return ways;
}

static PegRange range_of_pegs(const PegRules *rules) {
    PegRange range = {count_bits(rules->pegs), count_bits(rules->pegs)};
    for (const PegMove *move = rules->moves; move < rules->moves + rules->move_count; move++) {
        int gain = peg_move_gain(rules, *move);
        range.least = gain < 0 ? 0 : range.least;
        range.most = gain > 0 ? rules->site_count : range.most;
    }
    return range;
}

/* How many of the runs of 1 << `shift` indexes hold a position with so many pegs. */
static double runs_in_use(const PegRules *rules, PegRange range, unsigned shift) {
    unsigned outside = rules->rank - MIN(shift, rules->rank);
    unsigned settled = rules->site_count - rules->rank;
    double classes = (double)bits_below(settled) + 1;
    /* If the number of pegs never changes, its parity is one of the things that a class keeps. */
    if (range.least == range.most && settled > 0)
        classes /= 2;
    double runs = 0;
    for (unsigned outer = 0; outer <= MIN(outside, range.most); outer++) {
        double positions = 0;
        for (unsigned pegs = MAX(range.least, outer); pegs <= range.most; pegs++)
            positions += choose(rules->site_count - outside, pegs - outer) / classes;
        runs += choose(outside, outer) * MIN(positions, 1);
    }
    return runs;
}

static double bytes_of_set(const PegRules *rules, PegRange range, bool is_layer) {
    double blocks = runs_in_use(rules, range, SLOT_SHIFT);
    return blocks * sizeof(Block) / (is_layer && rules->alternates ? 2 : 1) +
           runs_in_use(rules, range, CHUNK_SHIFT) * sizeof(Chunk);
}

static lf_estimate forecast(const PegRules *rules, uint32_t symmetry_count) {
    PegRange range = range_of_pegs(rules);
    double layer = 0;
    double behind = 0;
    double all_layers = 0;
    if (rules->grade == 0) {
        layer = bytes_of_set(rules, range, true);
        behind = bytes_of_set(rules, range, false);
        all_layers = layer * rules->rank / 2;
    }
    for (unsigned pegs = range.least; rules->grade != 0 && pegs <= range.most; pegs++) {
        double bytes = bytes_of_set(rules, (PegRange){pegs, pegs}, true);
        layer = MAX(layer, bytes);
        all_layers += bytes;
    }
    double memory = 2 * layer + behind;
    return (lf_estimate){.work = "a census by sparse bitmaps",
                         .positions = runs_in_use(rules, range, 0) / MAX(symmetry_count, 1),
                         .memory = memory,
                         .disk = memory * SHARE_STORED,
                         .is_long = all_layers > BYTES_OF_LONG_SEARCH};
}

bool peg_foretell(const Stepper *stepper, uint32_t symmetry_count) {
    return estimate_tell(stepper->budget, forecast(stepper->rules, symmetry_count));
}
