#include "tour/frontier/sources.h"

#include <stdlib.h>

/* The choices are sampled apart, so with one sample to a range the ranges would be very uneven. */
enum { SAMPLES_TO_A_RANGE = 4 };

void sources_begin(Sources *sources, Layer *layer, Step step) {
    Choice *choice = sources->choices;
    *choice++ = (Choice){.had = 2};
    for (uint32_t slots = step.neighbours; slots; slots &= slots - 1) {
        uint64_t early = slot_unit(lowest_bit(slots));
        *choice++ = (Choice){1, early, slot_unit(0), early};
        for (uint32_t later = slots & (slots - 1); later; later &= later - 1) {
            uint64_t late = slot_unit(lowest_bit(later));
            *choice++ = (Choice){0, early + late, early, late};
        }
    }
    sources->layer = layer;
    sources->step = step;
    sources->choice_count = (unsigned)(choice - sources->choices);
}

/* The least pattern that a choice takes to `frame` or above. */
static uint64_t least_source(const Sources *sources, unsigned had, uint64_t added, uint64_t frame) {
    uint64_t before = frame > added ? frame - added : 0;
    return step_least_pattern(&sources->step, ((uint64_t)had << TOP_SHIFT) + before);
}

/* False if the digits that all the part's patterns share are enough to rule the choice out. */
static bool may_take(const Step *step, const Label *label, uint64_t added) {
    uint64_t differing = step_frame(step, label->first) ^ step_frame(step, label->last);
    uint64_t faults = sources_faults(step, sources_arrival(step, label->first, added), added);
    return (faults & ~bits_below(bit_length(differing))) == 0;
}

bool sources_visit(const Sources *sources, uint64_t from, uint64_t limit, SourceVisitor *visit,
                   void *context) {
    for (unsigned i = 0; i < sources->choice_count; i++) {
        const Choice *choice = &sources->choices[i];
        uint64_t low = least_source(sources, choice->had, choice->added, from);
        uint64_t high = least_source(sources, choice->had, choice->added, limit);
        for (size_t run = 0; low < high && run < sources->layer->count; run++) {
            Store *store = &sources->layer->runs[run].store;
            for (size_t at = store_seek(store, low);
                 at < store->count && store->labels[at].first < high; at++)
                if (may_take(&sources->step, &store->labels[at], choice->added) &&
                    !visit(context, &(Source){store, at, choice, low, high}))
                    return false;
        }
    }
    return true;
}

void sources_release(const Sources *sources, uint64_t done) {
    uint64_t most_added[3] = {0};
    for (unsigned i = 0; i < sources->choice_count; i++) {
        const Choice *choice = &sources->choices[i];
        most_added[choice->had] = MAX(most_added[choice->had], choice->added);
    }
    for (size_t run = 0; run < sources->layer->count; run++)
        for (unsigned had = 0; had < 3; had++)
            store_release(&sources->layer->runs[run].store, least_source(sources, had, 0, 0),
                          least_source(sources, had, most_added[had], done));
}

/* Each mark that can take a choice stands for its share of the part's states. */
typedef struct {
    const Step *step;
    uint64_t weight, spacing;
    uint64_t *samples; /* NULL while they are only being weighed */
    size_t count;
} Sampler;

static bool sample(void *context, const Source *source) {
    Sampler *sampler = context;
    const Label *label = &source->store->labels[source->index];
    for (unsigned i = 0; i < MARKS; i++) {
        uint64_t mark = label->marks[i];
        uint64_t frame = sources_arrival(sampler->step, mark, source->choice->added);
        if (mark < source->from || mark >= source->limit ||
            sources_faults(sampler->step, frame, source->choice->added))
            continue;
        sampler->weight += label->state_count;
        for (; sampler->samples && sampler->weight >= sampler->spacing;
             sampler->weight -= sampler->spacing)
            sampler->samples[sampler->count++] = frame;
    }
    return true;
}

bool sources_divide(const Sources *sources, uint64_t count, Ranges *ranges) {
    size_t most = (size_t)MIN(count * SAMPLES_TO_A_RANGE, SIZE_MAX / 2);
    if (!budget_reserve(sources->layer->depot->budget, &ranges->bounds, &ranges->capacity, most + 2,
                        sizeof *ranges->bounds))
        return false;
    Sampler sampler = {.step = &sources->step};
    if (count > 1) {
        sources_visit(sources, 0, slot_unit(0), sample, &sampler);
        sampler = (Sampler){.step = &sources->step,
                            .spacing = sampler.weight / most + 1,
                            .samples = ranges->bounds};
        sources_visit(sources, 0, slot_unit(0), sample, &sampler);
        qsort(sampler.samples, sampler.count, sizeof *sampler.samples, words_in_order);
    }
    ranges->bounds[0] = 0;
    ranges->count = 1;
    for (size_t i = SAMPLES_TO_A_RANGE; i < sampler.count; i += SAMPLES_TO_A_RANGE)
        if (ranges->bounds[i] > ranges->bounds[ranges->count - 1])
            ranges->bounds[ranges->count++] = ranges->bounds[i];
    ranges->bounds[ranges->count] = slot_unit(0);
    return true;
}
