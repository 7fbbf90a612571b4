#include "search/bitmap/flood.h"

#include "search/bitmap/flood_kernel.h"

enum { WORDS_PER_TASK = 1 << 17, MOST_UNITS_PER_TASK = 512 };
enum { WORDS_PER_PAGE = 512, WORDS_PER_CLAIM = 1 << 19 };

typedef struct {
    Flood *flood;
    FloodKernel *kernel;
    FloodArea area;
    uint64_t units, units_per_task;
} Sweep;

typedef struct {
    uint64_t *words;
    size_t count;
} Bitmap;

static void claim_some_pages(void *argument, size_t task, unsigned worker) {
    (void)worker;
    const Bitmap *bitmap = argument;
    size_t end = MIN((task + 1) * WORDS_PER_CLAIM, bitmap->count);
    for (size_t word = task * WORDS_PER_CLAIM; word < end; word += WORDS_PER_PAGE)
        bitmap->words[word] = 0;
}

/* A fresh page that is read before it is written is faulted in twice, and the second time every
 * other thread is interrupted. */
bool flood_claim_memory(Budget *budget, uint64_t *words, size_t count) {
    Bitmap bitmap = {.count = count};
    bitmap.words = words;
    return !words ||
           budget_for_each(budget, true, count / WORDS_PER_CLAIM + 1, claim_some_pages, &bitmap);
}

bool flood_begin(Flood *flood) {
    const Orders *orders = &flood->lattice->orders;
    Arena *arena = &flood->arena;
    *arena = (Arena){.budget = flood->budget};
    flood->units_per_block = orders->word_turns ? 1 : orders->segments;
    flood->unit_words = (uint32_t)(orders->words / flood->units_per_block);
    size_t units = (size_t)MIN(flood_block_count(flood) * flood->units_per_block, SIZE_MAX);
    if (!flood->is_paged)
        flood->seen = arena_alloc(arena, units, flood->unit_words * sizeof *flood->seen);
    flood->unit_states = ARENA_NEW(arena, uint8_t, units);
    flood->workers = ARENA_NEW(arena, FloodWorker, flood->budget->options.threads);
    for (unsigned i = 0; i < flood->budget->options.threads && !arena->failed; i++)
        flood->workers[i].gathered = ARENA_NEW(arena, uint64_t, (size_t)flood->unit_words + 16);
    size_t words = units * flood->unit_words;
    return !arena->failed && flood_claim_memory(flood->budget, flood->seen, words) &&
           flood_claim_memory(flood->budget, flood->second_bits, words);
}

uint64_t flood_count_watched(const Flood *flood, uint64_t first_word, const uint64_t *words,
                             size_t count) {
    const uint64_t *bit = flood->watched;
    const uint64_t *end = bit + flood->watched_count;
    for (size_t left = flood->watched_count; left > 0; left /= 2)
        bit += bit[left / 2] / 64 < first_word ? left - left / 2 : 0;
    uint64_t set = 0;
    for (; bit < end && *bit / 64 - first_word < count; bit++)
        set += bitset_has(words, (size_t)(*bit - first_word * 64));
    return set;
}

void flood_seed(Flood *flood, uint32_t node, Order order) {
    const Orders *orders = &flood->lattice->orders;
    uint64_t index = order_index(orders, order);
    size_t block = flood_block(flood, node, 0);
    uint32_t segment = (uint32_t)(index / 64 / flood->unit_words);
    uint64_t word = block * orders->words + index / 64;
    uint64_t *seen = flood_words(flood, block, segment) + word % flood->unit_words;
    uint64_t fresh = bit_at(order.bit) & ~*seen;
    *seen |= fresh;
    flood->yield.reached += fresh != 0;
    if (flood->watched_count > 0)
        flood->yield.watched += flood_count_watched(flood, word, &fresh, 1);
    flood->unit_states[word / flood->unit_words] = UNIT_CHANGED;
    if (flood->depths)
        flood->depths[node * orders->words * 64 + index] = 1;
}

static void sweep_units(void *argument, size_t task, unsigned worker) {
    const Sweep *sweep = argument;
    uint64_t first = task * sweep->units_per_task;
    sweep->kernel(sweep->flood, &sweep->flood->workers[worker], sweep->area, first,
                  MIN(first + sweep->units_per_task, sweep->units));
}

/* All the samples of one unit are in one of the two, so there are no ties. */
void flood_add_yield(FloodYield *total, const FloodYield *more) {
    FloodYield before = *total;
    total->reached += more->reached;
    total->watched += more->watched;
    total->sample_count = MIN(before.sample_count + more->sample_count, (uint64_t)FLOOD_SAMPLES);
    for (size_t old = 0, added = 0; old + added < total->sample_count;) {
        FloodSample *next = &total->samples[old + added];
        bool old_is_first =
            added == more->sample_count ||
            (old < before.sample_count && before.samples[old].turn < more->samples[added].turn);
        *next = old_is_first ? before.samples[old++] : more->samples[added++];
    }
}

bool flood_sweep(Flood *flood, FloodArea area) {
    Sweep sweep = {flood, choose_flood_kernel(flood->budget), area,
                   (uint64_t)area.node_count * area.segment_count,
                   MIN(WORDS_PER_TASK / flood->unit_words + 1, (uint32_t)MOST_UNITS_PER_TASK)};
    size_t tasks = (size_t)((sweep.units + sweep.units_per_task - 1) / sweep.units_per_task);
    bool done = budget_for_each(flood->budget, tasks > 2, tasks, sweep_units, &sweep);
    for (unsigned i = 0; i < flood->budget->options.threads; i++) {
        flood_add_yield(&flood->yield, &flood->workers[i].yield);
        flood->workers[i].yield = (FloodYield){0};
    }
    return done;
}

bool flood_advance(Flood *flood) {
    flood->depth++;
    flood->yield = (FloodYield){0};
    return flood_sweep(flood,
                       (FloodArea){0, flood->lattice->node_count, 0, flood->units_per_block});
}

void flood_free(Flood *flood) {
    arena_free(&flood->arena);
}
