#include "tour/frontier/shares.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_BUCKET_BITS = 6, BUCKET_FIELD = 24, CACHED_PAIRINGS = 1 << 13 };
/* To wait for a rank with this much more than its share costs about as much as to deal again. */
static const double TOLERATED_EXCESS = 1.08;

typedef struct {
    Crew *crew;
    const Strider *strider;
    const Step *step;
    Shares *shares;
    uint64_t *weights;         /* by bucket */
    uint64_t *threads, *loads; /* by rank */
} Divider;

/* The digits, in the layer before step `at`, of the vertices that a later step touches. */
static uint64_t digits_touched(const Step *at, const Step *later) {
    uint64_t digits = 0;
    unsigned place = 0;
    for (unsigned slot = 0; slot < at->slot_count; slot++) {
        if (at->fresh >> slot & 1)
            continue;
        for (uint32_t slots = later->neighbours | 1; slots; slots &= slots - 1)
            if (later->vertices[lowest_bit(slots)] == at->vertices[slot])
                digits |= 3 * slot_unit(place);
        place++;
    }
    return digits;
}

/* Lists, from most to fewest, the sets of digits that stay untouched for a while, each with
 * the step that ends it. Returns how many there are, which is at least one. */
static unsigned list_options(const Plan *plan, uint32_t at, Shares *options) {
    const Step *step = &plan->steps[at];
    uint64_t digits = ~bits_below(64 - 2 * (step->slot_count - count_bits(step->fresh)));
    digits &= ~digits_touched(step, step);
    unsigned count = 0;
    for (uint32_t later = at + 1; digits; later++) {
        uint64_t left =
            later < plan->count ? digits & ~digits_touched(step, &plan->steps[later]) : 0;
        if (left != digits)
            options[count++] = (Shares){.digits = digits, .until = later};
        digits = left;
    }
    if (count == 0)
        options[count++] = (Shares){.digits = UINT64_MAX, .until = at + 1};
    return count;
}

/* What a state of this pattern costs in the next step: more for each choice that it has, and more
 * where its kind of pairing is too numerous for the cache. */
static uint64_t cost_of_state(const Divider *divider, uint64_t pattern) {
    const Step *step = divider->step;
    uint64_t frame = step_frame(step, pattern);
    uint64_t open = 0;
    for (uint32_t slots = step->neighbours; slots; slots &= slots - 1)
        open += !(frame & 2 * slot_unit(lowest_bit(slots)));
    uint64_t choices[] = {open * (open - 1) / 2, open, 1};
    uint32_t pairings =
        divider->strider->pairings.settled[count_bits(pattern & LOOSE_ENDS) / 2].count;
    return (2 + choices[frame >> TOP_SHIFT]) * (2 + MIN(pairings / CACHED_PAIRINGS, 4));
}

static bool weigh_buckets(Divider *divider) {
    const Layer *layer = &divider->strider->layer;
    size_t buckets = (size_t)1 << divider->shares->bucket_bits;
    memset(divider->weights, 0, buckets * sizeof *divider->weights);
    for (size_t run = 0; run < layer->count; run++)
        for (size_t at = 0; at < layer->runs[run].store.count; at++) {
            const Label *label = &layer->runs[run].store.labels[at];
            for (unsigned i = 0; i < MARKS; i++)
                divider->weights[shares_bucket(divider->shares, label->marks[i])] +=
                    label->state_count * cost_of_state(divider, label->marks[i]);
        }
    return crew_sum(divider->crew, divider->weights, buckets);
}

static double time_for(const Divider *divider, unsigned rank, uint64_t more) {
    return (double)(divider->loads[rank] + more) / (double)divider->threads[rank];
}

/* Gives each bucket, heaviest first, to the rank that would be done with it soonest. Returns the
 * time of the slowest rank as a multiple of the ideal. */
static double assign_buckets(Divider *divider) {
    size_t buckets = (size_t)1 << divider->shares->bucket_bits;
    unsigned size = divider->crew->size;
    uint64_t *weights = divider->weights;
    uint64_t total = 0;
    for (size_t i = 0; i < buckets; i++)
        total += weights[i];
    uint64_t unit = (total >> (63 - BUCKET_FIELD)) + 1;
    for (size_t i = 0; i < buckets; i++)
        weights[i] = (weights[i] / unit + 1) << BUCKET_FIELD | i;
    qsort(weights, buckets, sizeof *weights, words_in_order);
    memset(divider->loads, 0, size * sizeof *divider->loads);
    for (size_t i = buckets; i-- > 0;) {
        uint64_t weight = weights[i] >> BUCKET_FIELD;
        unsigned best = 0;
        for (unsigned rank = 1; rank < size; rank++)
            best = time_for(divider, rank, weight) < time_for(divider, best, weight) ? rank : best;
        divider->loads[best] += weight;
        divider->shares->ranks[weights[i] & bits_below(BUCKET_FIELD)] = (uint16_t)best;
    }
    double slowest = 0;
    double threads = 0;
    for (unsigned rank = 0; rank < size; rank++) {
        slowest = MAX(slowest, time_for(divider, rank, 0));
        threads += (double)divider->threads[rank];
    }
    return slowest * threads * (double)unit / (double)(total + 1);
}

static bool divide(Divider *divider, const Plan *plan, uint32_t at) {
    Crew *crew = divider->crew;
    divider->threads[crew->rank] = crew->budget->options.threads;
    if (!crew_sum(crew, divider->threads, crew->size))
        return false;
    Shares options[MOST_SLOTS];
    for (unsigned i = list_options(plan, at, options); i-- > 0;) {
        divider->shares->digits = options[i].digits;
        divider->shares->until = options[i].until;
        if (!weigh_buckets(divider))
            return false;
        if (assign_buckets(divider) <= TOLERATED_EXCESS)
            break;
    }
    return true;
}

bool shares_choose(Shares *shares, Crew *crew, const Strider *strider, uint32_t at, bool spread) {
    Budget *budget = crew->budget;
    *shares = (Shares){.bucket_bits = LEAST_BUCKET_BITS + bit_length(crew->size), .until = at + 1};
    size_t buckets = (size_t)1 << shares->bucket_bits;
    shares->ranks = budget_alloc(budget, buckets, sizeof *shares->ranks);
    if (!shares->ranks || !spread)
        return shares->ranks != NULL;
    Arena arena = {.budget = budget};
    Divider divider = {.crew = crew,
                       .strider = strider,
                       .step = &strider->plan->steps[at],
                       .shares = shares,
                       .weights = ARENA_NEW(&arena, uint64_t, buckets),
                       .threads = ARENA_NEW(&arena, uint64_t, crew->size),
                       .loads = ARENA_NEW(&arena, uint64_t, crew->size)};
    bool chosen = !arena.failed && divide(&divider, strider->plan, at);
    arena_free(&arena);
    return chosen;
}

void shares_free(Shares *shares, Budget *budget) {
    budget_free(budget, shares->ranks);
    shares->ranks = NULL;
}
