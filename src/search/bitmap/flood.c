#include "search/bitmap/flood.h"

#include "search/bitmap/flood_kernel.h"

enum { WORDS_PER_TASK = 1 << 17, MOST_UNITS_PER_TASK = 512 };
enum { WORDS_PER_PAGE = 512, WORDS_PER_CLAIM = 1 << 19 };

typedef struct {
    Flood *flood;
    FloodKernel *kernel;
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
static bool claim_pages(Budget *budget, Bitmap bitmap) {
    return !bitmap.words || budget_for_each(budget, true, bitmap.count / WORDS_PER_CLAIM + 1,
                                            claim_some_pages, &bitmap);
}

bool flood_begin(Flood *flood) {
    const Orders *orders = &flood->lattice->orders;
    Arena *arena = &flood->arena;
    *arena = (Arena){.budget = flood->budget};
    flood->units_per_block = orders->word_turns ? 1 : orders->segments;
    flood->unit_words = (uint32_t)(orders->words / flood->units_per_block);
    uint64_t blocks = (uint64_t)flood->lattice->node_count * (flood->doubled ? 2 : 1);
    size_t units = (size_t)MIN(blocks * flood->units_per_block, SIZE_MAX);
    flood->seen = arena_alloc(arena, units, flood->unit_words * sizeof *flood->seen);
    flood->unit_states = ARENA_NEW(arena, uint8_t, units);
    flood->workers = ARENA_NEW(arena, FloodWorker, flood->budget->options.threads);
    for (unsigned i = 0; i < flood->budget->options.threads && !arena->failed; i++)
        flood->workers[i].gathered = ARENA_NEW(arena, uint64_t, (size_t)flood->unit_words + 16);
    size_t words = units * flood->unit_words;
    return !arena->failed && claim_pages(flood->budget, (Bitmap){flood->seen, words}) &&
           claim_pages(flood->budget, (Bitmap){flood->second_bits, words});
}

void flood_seed(Flood *flood, uint32_t node, Order order) {
    const Orders *orders = &flood->lattice->orders;
    uint64_t index = order_index(orders, order);
    uint64_t word = (uint64_t)node * (flood->doubled ? 2 : 1) * orders->words + index / 64;
    flood->reached += !(flood->seen[word] & bit_at(order.bit));
    flood->seen[word] |= bit_at(order.bit);
    flood->unit_states[word / flood->unit_words] = UNIT_CHANGED;
    if (flood->depths)
        flood->depths[node * orders->words * 64 + index] = 1;
}

static void sweep_units(void *argument, size_t task, unsigned worker) {
    const Sweep *sweep = argument;
    uint64_t first = task * sweep->units_per_task;
    sweep->kernel(sweep->flood, &sweep->flood->workers[worker], first,
                  MIN(first + sweep->units_per_task, sweep->units));
}

bool flood_advance(Flood *flood) {
    unsigned threads = flood->budget->options.threads;
    Sweep sweep = {flood, choose_flood_kernel(flood->budget),
                   (uint64_t)flood->lattice->node_count * flood->units_per_block,
                   MIN(WORDS_PER_TASK / flood->unit_words + 1, (uint32_t)MOST_UNITS_PER_TASK)};
    size_t tasks = (size_t)((sweep.units + sweep.units_per_task - 1) / sweep.units_per_task);
    for (unsigned i = 0; i < threads; i++) {
        flood->workers[i].reached = 0;
        flood->workers[i].sample_count = 0;
    }
    flood->depth++;
    bool done = budget_for_each(flood->budget, tasks > 2, tasks, sweep_units, &sweep);
    flood->reached = 0;
    for (unsigned i = 0; i < threads; i++)
        flood->reached += flood->workers[i].reached;
    return done;
}

/* Each worker met its units in the order of the sweep, so this is a merge. */
uint32_t flood_samples(const Flood *flood, FloodSample *samples) {
    uint32_t taken[MAX_THREADS] = {0};
    uint32_t count = 0;
    for (; count < FLOOD_SAMPLES; count++) {
        uint32_t *least = NULL;
        for (unsigned i = 0; i < flood->budget->options.threads; i++) {
            const FloodWorker *worker = &flood->workers[i];
            if (taken[i] < worker->sample_count &&
                (!least || worker->samples[taken[i]].turn < samples[count].turn)) {
                least = &taken[i];
                samples[count] = worker->samples[taken[i]];
            }
        }
        if (!least)
            break;
        ++*least;
    }
    return count;
}

void flood_free(Flood *flood) {
    arena_free(&flood->arena);
}
