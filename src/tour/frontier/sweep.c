#include "tour/frontier/sweep.h"

#include "tour/frontier/advance.h"

#include <stdlib.h>

/* A part and the sources that it is made from should stay in the cache. */
enum { PART_STATES = 1 << 13 };
/* What has been read is released after each wave of parts, so little more than a layer is held. */
enum { WAVE_PARTS = 256, LEAST_PARALLEL_PARTS = 4, TABLE_SHARE = 8 };
/* The more states turn up, the more it is worth spending to drop the hopeless ones. */
enum { OUTLOOK_WORDS_TO_A_STATE = 24 };

typedef struct {
    Advance advance;
    Pairings pairings;
    Store from, to;
    Outlooks *outlooks;
    uint64_t *bounds; /* part i of `to` is for the frames from bounds[i] to below bounds[i + 1] */
    size_t bound_count, bound_capacity, wave;
    Bench *benches[MAX_THREADS];
} Sweeper;

static void list_choices(Advance *advance) {
    Choice *choice = advance->choices;
    *choice++ = (Choice){.had = 2};
    for (uint32_t slots = advance->step->neighbours; slots; slots &= slots - 1) {
        uint64_t early = slot_unit(lowest_bit(slots));
        *choice++ = (Choice){1, early, slot_unit(0), early};
        for (uint32_t later = slots & (slots - 1); later; later &= later - 1) {
            uint64_t late = slot_unit(lowest_bit(later));
            *choice++ = (Choice){0, early + late, early, late};
        }
    }
    advance->choice_count = (unsigned)(choice - advance->choices);
}

static bool add_bound(Sweeper *sweeper, uint64_t frame) {
    if (!budget_reserve(sweeper->advance.budget, &sweeper->bounds, &sweeper->bound_capacity,
                        sweeper->bound_count + 1, sizeof frame))
        return false;
    sweeper->bounds[sweeper->bound_count++] = frame;
    return true;
}

/* Samples the layer, since the next one is spread much like it. */
static bool choose_bounds(Sweeper *sweeper) {
    sweeper->bound_count = 0;
    if (!add_bound(sweeper, 0) || !add_bound(sweeper, slot_unit(0)))
        return false;
    size_t due = PART_STATES;
    for (size_t index = 0; index < sweeper->from.count; index++) {
        const Part *part = store_part(&sweeper->from, index, UINT64_MAX);
        size_t states = part->starts[part->pattern_count];
        for (uint32_t i = 0; due < states; due = (size_t)part->starts[i + 1] + PART_STATES) {
            while (part->starts[i + 1] <= due)
                i++;
            uint64_t frame = step_frame(sweeper->advance.step, part->patterns[i]);
            if (!add_bound(sweeper, frame & bits_below(TOP_SHIFT)))
                return false;
        }
        due -= states;
    }
    qsort(sweeper->bounds, sweeper->bound_count, sizeof *sweeper->bounds, words_in_order);
    return true;
}

static void make_part(void *argument, size_t index, unsigned worker) {
    Sweeper *sweeper = argument;
    if (!sweeper->benches[worker])
        sweeper->benches[worker] = bench_new(&sweeper->advance);
    if (!sweeper->benches[worker])
        return;
    index += sweeper->wave;
    const Part *part =
        advance_range(sweeper->benches[worker], sweeper->bounds[index], sweeper->bounds[index + 1]);
    if (part)
        store_put(&sweeper->to, index, part);
}

/* Lets go of the sources that only frames below `done` are made from. */
static void release_sources(Sweeper *sweeper, uint64_t done) {
    const Advance *advance = &sweeper->advance;
    uint64_t most_added[3] = {0};
    for (unsigned i = 0; i < advance->choice_count; i++) {
        const Choice *choice = &advance->choices[i];
        most_added[choice->had] = MAX(most_added[choice->had], choice->added);
    }
    for (unsigned had = 0; had < 3; had++)
        store_release(&sweeper->from, advance_source(advance, had, 0, 0),
                      advance_source(advance, had, most_added[had], done));
}

static bool take_step(Sweeper *sweeper, const Sweep *sweep, uint32_t at) {
    Advance *advance = &sweeper->advance;
    advance->step = &sweep->plan->steps[at];
    double effort = OUTLOOK_WORDS_TO_A_STATE * (double)sweep->states;
    if (!sweep->effort)
        effort += sweep->expected / 2;
    advance->outlook = advance->prunes ? outlooks_for(sweeper->outlooks, at, effort) : NULL;
    for (unsigned paths = 0; paths <= MOST_PATHS; paths++)
        advance->pairing_limits[paths] = FIRST_PAIRING + sweeper->pairings.settled[paths].count;
    list_choices(advance);
    if (!choose_bounds(sweeper) ||
        !store_open(&sweeper->to, advance->budget, sweeper->bound_count - 1))
        return false;
    for (sweeper->wave = 0; sweeper->wave < sweeper->to.count; sweeper->wave += WAVE_PARTS) {
        size_t count = MIN(WAVE_PARTS, sweeper->to.count - sweeper->wave);
        if (!budget_for_each(advance->budget, count >= LEAST_PARALLEL_PARTS, count, make_part,
                             sweeper) ||
            !pairings_settle(&sweeper->pairings))
            return false;
        release_sources(sweeper, sweeper->bounds[sweeper->wave + count]);
        budget_report(advance->budget, "sweeping the board", at, sweep->states);
    }
    store_seal(&sweeper->to);
    store_free(&sweeper->from);
    sweeper->from = sweeper->to;
    sweeper->to = (Store){0};

    return true;
}

static bool begin(Sweeper *sweeper) {
    Budget *budget = sweeper->advance.budget;
    Part nothing_chosen = {1, 1, (uint64_t[]){0}, (uint32_t[]){0, 1},
                           (uint32_t[]){FIRST_PAIRING, 1}};
    if (!pairings_init(&sweeper->pairings, budget) || !sweeper->outlooks ||
        !store_open(&sweeper->from, budget, 1) || !store_put(&sweeper->from, 0, &nothing_chosen))
        return false;
    store_seal(&sweeper->from);
    return true;
}

/* The last layer has one state, or none. */
static bool read_count(const Store *last, Sweep *sweep) {
    const Part *part = store_part(last, 0, UINT64_MAX);
    if (!part)
        return true;
    size_t length = (part->limbs + 1) / 2;
    uint64_t *limbs = ARENA_NEW(sweep->arena, uint64_t, length);
    if (!limbs)
        return false;
    for (uint32_t limb = 0; limb < part->limbs; limb++)
        limbs[limb / 2] |= (uint64_t)part->states[1 + limb] << 32 * (limb % 2);
    return big_add(sweep->arena, &sweep->cycles, limbs, length);
}

static bool take_steps(Sweeper *sweeper, Sweep *sweep) {
    for (uint32_t at = 0; at < sweep->plan->count && sweeper->from.states > 0; at++) {
        if ((sweep->effort && sweep->states > sweep->effort) || !take_step(sweeper, sweep, at))
            return false;
        sweep->states += sweeper->from.states;
        sweep->peak = MAX(sweep->peak, sweeper->from.states);
    }
    return read_count(&sweeper->from, sweep);
}

bool sweep_run(Sweep *sweep) {
    Budget *budget = sweep->arena->budget;
    Sweeper *sweeper = ARENA_NEW(sweep->arena, Sweeper, 1);
    if (!sweeper)
        return false;
    sweeper->outlooks = outlooks_new(sweep->arena, sweep->plan);
    Advance *advance = &sweeper->advance;
    advance->budget = budget;
    advance->prunes = budget_allows(budget, LF_SHORTCUT_DEAD_POSITIONS);
    advance->most_slots = sweep->plan->most_slots;
    advance->from = &sweeper->from;
    advance->pairings = &sweeper->pairings;
    advance->table_room = budget_room(budget) / TABLE_SHARE / budget->options.threads;

    bool finished = begin(sweeper) && take_steps(sweeper, sweep);

    for (unsigned worker = 0; worker < MAX_THREADS; worker++)
        bench_free(sweeper->benches[worker]);
    outlooks_free(sweeper->outlooks);
    budget_free(budget, sweeper->bounds);
    store_free(&sweeper->from);
    store_free(&sweeper->to);
    pairings_free(&sweeper->pairings);
    return finished;
}
