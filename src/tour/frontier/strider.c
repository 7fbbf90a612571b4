#include "tour/frontier/strider.h"

/* A part and the sources that it is made from should stay in the cache. */
enum { PART_STATES = 1 << 13, LEAST_PART_STATES = 1 << 8, BYTES_TO_A_PART_STATE = 1 << 12 };
/* What has been read is released after each wave of parts, so little more than a layer is held. */
enum { WAVE_PARTS = 256, LEAST_PARALLEL_PARTS = 4 };
/* Parts can go to disk for less than it costs to do without the tables. */
enum { TABLE_SHARE = 8, TABLE_SHARE_WITH_DISK = 3 };
enum { SPARE_SHARE = 4, WINDOW_SHARE = 8, LABEL_SHARE = 12 };
/* Parts of all sizes come and go, and leave gaps in the heap that the budget does not see. */
enum { GAP_SHARE = 6, MOST_GAP_BYTES = 1 << 26 };

bool strider_init(Strider *strider, Budget *budget, Journal *journal) {
    size_t gaps = journal ? MIN(budget_room(budget) / GAP_SHARE, MOST_GAP_BYTES) : 0;
    strider->gaps = budget_charge(budget, gaps) ? gaps : 0;
    strider->memory = budget_room(budget);
    strider->depot = (Depot){budget, journal, strider->memory / SPARE_SHARE};
    strider->window.depot = &strider->depot;
    strider->window_room = strider->memory / WINDOW_SHARE;
    strider->advance.budget = budget;
    strider->advance.pairings = &strider->pairings;
    strider->advance.table_room =
        strider->memory / (journal ? TABLE_SHARE_WITH_DISK : TABLE_SHARE) / budget->options.threads;
    return pairings_init(&strider->pairings, budget);
}

bool strider_ready(Strider *strider, Arena *arena, const Plan *plan) {
    strider->plan = plan;
    strider->advance.most_slots = plan->most_slots;
    strider->outlooks = outlooks_new(arena, plan);
    return strider->outlooks != NULL;
}

static void free_benches(Strider *strider) {
    for (unsigned worker = 0; worker < MAX_THREADS; worker++) {
        bench_free(strider->benches[worker]);
        strider->benches[worker] = NULL;
    }
}

void strider_free(Strider *strider) {
    free_benches(strider);
    outlooks_free(strider->outlooks);
    budget_free(strider->depot.budget, strider->ranges.bounds);
    window_close(&strider->window);
    layer_free(&strider->layer);
    layer_free(&strider->next);
    pairings_free(&strider->pairings);
    budget_refund(strider->depot.budget, strider->gaps);
}

bool strider_make_room(Strider *strider, size_t bytes) {
    size_t room = strider->depot.spare + MIN(bytes, strider->memory);
    return layer_evict(&strider->next, room) && layer_evict(&strider->layer, room);
}

void strider_turn(Strider *strider) {
    window_close(&strider->window);
    layer_free(&strider->layer);
    layer_seal(&strider->next);
    strider->layer = strider->next;
    strider->next = (Layer){0};
}

/* In little memory, parts are small enough for the window to hold one of every stream, but never so
 * many that their labels crowd it out. */
static uint64_t parts_wanted(const Strider *strider) {
    uint64_t states = layer_states(&strider->layer);
    if (!strider->depot.journal)
        return states / PART_STATES + 1;
    size_t size = MIN(PART_STATES, MAX(LEAST_PART_STATES, strider->memory / BYTES_TO_A_PART_STATE));
    return MIN(states / size, strider->memory / LABEL_SHARE / sizeof(Label)) + 1;
}

static bool want_source(void *context, const Source *source) {
    Strider *strider = context;
    return window_want(&strider->window, (Spot){source->store, source->index});
}

/* Shortens the wave until its sources fit in the window, and brings them there. */
static bool fetch_sources(Strider *strider) {
    const uint64_t *bounds = strider->ranges.bounds + strider->wave;
    for (;; strider->wave_size = strider->wave_size * 2 / 3) {
        window_want_none(&strider->window);
        if (!sources_visit(&strider->advance.sources, bounds[0], bounds[strider->wave_size],
                           want_source, strider))
            return false;
        if (strider->wave_size == 1 || strider->window.bytes <= strider->window_room)
            return window_fetch(&strider->window, &strider->next, &strider->layer);
    }
}

static void make_part(void *argument, size_t index, unsigned worker) {
    Strider *strider = argument;
    if (!strider->benches[worker])
        strider->benches[worker] = bench_new(&strider->advance);
    if (!strider->benches[worker])
        return;
    index += strider->wave;
    const uint64_t *bounds = strider->ranges.bounds;
    const Part *part = advance_range(strider->benches[worker], bounds[index], bounds[index + 1]);
    if (part)
        store_put(&strider->next.runs->store, worker, index, part);
}

static bool try_wave(Strider *strider) {
    if (strider->depot.journal && !fetch_sources(strider))
        return false;
    size_t least = strider->depot.journal ? 2 : LEAST_PARALLEL_PARTS;
    return budget_for_each(strider->depot.budget, !strider->is_alone && strider->wave_size >= least,
                           strider->wave_size, make_part, strider) &&
           pairings_settle(&strider->pairings);
}

/* The pairings and the benches grow by leaps that cannot be foreseen. When one runs out of memory,
 * the parts make way; if that is not enough, so does everything that only saves time. */
static bool retrench(Strider *strider, unsigned failures) {
    Budget *budget = strider->depot.budget;
    if (!strider->depot.journal || failures > 2 || !budget_forgive(budget, LF_LIMIT_MEMORY))
        return false;
    free_benches(strider);
    window_close(&strider->window);
    strider->advance.table_room -= strider->advance.table_room / 4;
    if (failures == 2) {
        outlooks_free(strider->outlooks);
        strider->advance.outlook = NULL;
        strider->advance.table_room = strider->is_alone ? 0 : strider->advance.table_room;
        strider->is_alone = true;
        strider->wave_size = 1;
    }
    return strider_make_room(strider, strider->memory) && pairings_settle(&strider->pairings);
}

static bool make_waves(Strider *strider, uint32_t at, uint64_t states) {
    const Ranges *ranges = &strider->ranges;
    strider->wave_size = WAVE_PARTS;
    for (strider->wave = 0; strider->wave < ranges->count; strider->wave += strider->wave_size) {
        strider->wave_size =
            MIN(MIN(2 * strider->wave_size, WAVE_PARTS), ranges->count - strider->wave);
        for (unsigned failures = 1; !try_wave(strider); failures++)
            if (!retrench(strider, failures))
                return false;
        sources_release(&strider->advance.sources,
                        ranges->bounds[strider->wave + strider->wave_size]);
        budget_report(strider->depot.budget, "sweeping the board", at, states);
    }
    return true;
}

bool strider_take(Strider *strider, uint32_t at, double effort, uint64_t states) {
    Advance *advance = &strider->advance;
    Step step = strider->plan->steps[at];
    if (budget_allows(advance->budget, LF_SHORTCUT_DEAD_POSITIONS))
        advance->outlook = outlooks_for(strider->outlooks, at, effort);
    else
        step.need_one = 0;
    for (unsigned paths = 0; paths <= MOST_PATHS; paths++)
        advance->pairing_limits[paths] = FIRST_PAIRING + strider->pairings.settled[paths].count;
    sources_begin(&advance->sources, &strider->layer, step);
    if (!strider_make_room(strider, 0) ||
        !sources_divide(&advance->sources, parts_wanted(strider), &strider->ranges) ||
        !layer_open(&strider->next, &strider->depot, 1) ||
        !store_extend(&strider->next.runs->store, strider->ranges.count) ||
        !make_waves(strider, at, states))
        return false;
    strider_turn(strider);
    return true;
}
