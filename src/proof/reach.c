/* Threads expand slices of a layer while the set stands still; then one thread adds what is new. */
#include "proof/reach.h"

#include "search/units.h"
#include "verify/logic/backwards.h"

enum {
    MAX_POSITIONS = 20 * 1000 * 1000,
    MAX_KEY_WORDS = 1 << 25, /* over all positions, which binds on large boards */
    FAR_SHARE = 2,           /* the far end may have this many times fewer */
    SLICE = 256,
    SLICES_PER_ROUND = 128
};

typedef struct {
    Units units;
    Value *state;
    uint64_t *key;
} Worker;

typedef struct {
    uint64_t *keys; /* not in the set when they were found; there may be repeats */
    size_t count, capacity;
    bool has_goal;
} Finds;

typedef struct Search {
    Reach *reach;
    const Reach *other; /* the opposite end, whose positions stand for the goal; or NULL */
    size_t most_positions;
    Budget *budget;
    const Space *space;
    Worker *workers;
    uint32_t first, end; /* of this round */
    Finds finds[SLICES_PER_ROUND];
} Search;

static bool note(const Search *search, Worker *worker, Finds *finds, const Value *state) {
    const Reach *reach = search->reach;
    size_t words = reach->packing.words;
    pack_state(&reach->packing, state, worker->key);
    if (keyset_find(&reach->keys, worker->key) != NO_KEY)
        return true;
    if (finds->count == finds->capacity &&
        !budget_reserve(search->budget, &finds->keys, &finds->capacity, finds->count + 1,
                        words * sizeof(uint64_t)))
        return false;
    key_copy(finds->keys + finds->count++ * words, worker->key, words);
    if (search->other ? keyset_find(&search->other->keys, worker->key) < reach_size(search->other)
                      : search->space->is_goal(search->space, state))
        finds->has_goal = true;
    return true;
}

static bool expand(const Search *search, Worker *worker, Finds *finds) {
    const Space *space = search->space;
    Units *units = &worker->units;
    bool single = space->puzzle->metric == LF_METRIC_MOVES;
    if (!single && !units_expand(units, worker->state))
        return false;
    uint32_t count =
        single ? space->list_moves(space, worker->state, NO_CELL, units->moves) : units->ends.count;
    for (uint32_t i = 0; i < count; i++) {
        if (single)
            space->apply(space, worker->state, units->moves[i], units->next);
        else
            key_to_state(space, keyset_key(&units->ends, i), units->next);
        if (!note(search, worker, finds, units->next))
            return false;
    }
    return true;
}

static void expand_slice(void *argument, size_t index, unsigned worker_number) {
    Search *search = argument;
    const Reach *reach = search->reach;
    Worker *worker = &search->workers[worker_number];
    Finds finds = search->finds[index]; /* a copy, as its neighbours belong to other threads */
    finds.count = 0;
    uint32_t first = search->first + (uint32_t)index * SLICE;
    for (uint32_t number = first; number < MIN(first + SLICE, search->end); number++)
        if (!unpack_state(&reach->packing, keyset_key(&reach->keys, number), worker->state) ||
            !expand(search, worker, &finds))
            break;
    search->finds[index] = finds;
}

/* Returns whether the search goes on, and otherwise sets the outcome. */
static bool run_round(Search *search) {
    Reach *reach = search->reach;
    size_t words = reach->packing.words;
    size_t slices = (search->end - search->first + SLICE - 1) / SLICE;
    budget_report(search->budget, "listing", reach_bound(reach, search->other),
                  reach->keys.count + (search->other ? search->other->keys.count : 0));
    if (!budget_for_each(search->budget, slices > 1, slices, expand_slice, search) ||
        budget_spent(search->budget))
        return false;
    for (const Finds *finds = search->finds; finds < search->finds + slices; finds++) {
        if (finds->has_goal) {
            reach->outcome = REACH_GOAL;
            return false;
        }
        for (size_t i = 0; i < finds->count; i++)
            if (keyset_add(&reach->keys, finds->keys + i * words) == NO_KEY)
                return false;
    }
    if (reach->keys.count <= search->most_positions)
        return true;
    reach->outcome = REACH_TOO_LARGE;
    return false;
}

static void finish_depth(Reach *reach) {
    if (reach->keys.count == reach_size(reach)) {
        reach->outcome = REACH_CLOSED;
    } else if (arena_reserve(&reach->arena, &reach->ends, &reach->depth_capacity,
                             (size_t)reach->depth_count + 1, sizeof *reach->ends)) {
        reach->ends[reach->depth_count++] = reach->keys.count;
        reach->outcome = REACH_OPEN;
    }
}

static void advance(Reach *reach) {
    Search *search = reach->search;
    /* A round on a large board is shorter, since all that it finds is held at once. */
    uint32_t round = SLICE * (uint32_t)MAX(SLICES_PER_ROUND / reach->packing.words, 2);
    reach->outcome = REACH_STOPPED;
    while (search->end < reach_size(reach)) {
        search->first = search->end;
        search->end = MIN(reach_size(reach), search->first + round);
        if (!run_round(search))
            return;
    }
    finish_depth(reach);
}

static bool begin_packing(Reach *reach, const Puzzle *puzzle, uint32_t rest) {
    const Space *space = space_of_rules(&reach->arena, puzzle, rest);
    Cell *cells = ARENA_NEW(&reach->arena, Cell, puzzle->cell_count);
    Value *values = ARENA_NEW(&reach->arena, Value, puzzle->value_count);
    if (!space || !cells || !values)
        return false;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        cells[cell] = cell;
    for (uint32_t value = 0; value < puzzle->value_count; value++)
        values[value] = (Value)value;
    return packing_begin(&reach->packing, &reach->arena, space, cells, values);
}

static bool hire_workers(Search *search) {
    Arena *arena = &search->reach->arena;
    for (unsigned i = 0; i < search->budget->options.threads; i++) {
        Worker *worker = &search->workers[i];
        /* Arrays this long begin on cache lines of their own. */
        worker->state = ARENA_NEW(arena, Value, search->space->width + 32);
        worker->key = ARENA_NEW(arena, uint64_t, search->reach->packing.words + 8);
        if (!units_init(&worker->units, arena, search->space))
            return false;
    }
    return true;
}

/* Makes depth 0 of `count` positions, or of the start if `seeds` is NULL. */
static void begin(Reach *reach, const Puzzle *puzzle, uint32_t rest, const Value *seeds,
                  uint32_t count) {
    Budget *budget = reach->arena.budget;
    Search *search = ARENA_NEW(&reach->arena, Search, 1);
    Worker *workers = ARENA_NEW(&reach->arena, Worker, budget->options.threads);
    if (!search || !workers || !begin_packing(reach, puzzle, rest))
        return;
    reach->search = search;
    reach->keys.words = reach->packing.words;
    *search = (Search){.reach = reach,
                       .most_positions = MIN(MAX_POSITIONS, MAX_KEY_WORDS / reach->keys.words),
                       .budget = budget,
                       .space = reach->packing.space,
                       .workers = workers};
    if (!hire_workers(search))
        return;
    for (size_t i = 0; i < count; i++) {
        pack_state(&reach->packing, seeds ? seeds + i * puzzle->cell_count : search->space->start,
                   workers->key);
        if (keyset_add(&reach->keys, workers->key) == NO_KEY)
            return;
    }
    finish_depth(reach);
}

static void begin_far_end(Reach *near, Reach *far, const Puzzle *puzzle) {
    const Backwards *backwards = run_backwards(&far->arena, puzzle);
    if (backwards)
        begin(far, &backwards->puzzle, 0, backwards->ends, backwards->end_count);
    if (far->outcome != REACH_OPEN)
        return;
    far->search->most_positions /= FAR_SHARE;
    far->search->other = near;
    near->search->other = far;
}

static uint32_t frontier(const Reach *reach) {
    return reach_size(reach) - reach->search->end;
}

void reach_explore(Reach *near, Reach *far, Budget *budget, const Puzzle *puzzle, uint32_t rest) {
    *near = (Reach){.arena.budget = budget, .keys.budget = budget};
    if (far)
        *far = *near;
    begin(near, puzzle, rest, NULL, 1);
    if (near->outcome != REACH_OPEN)
        return;
    const Space *space = near->packing.space;
    if (space->is_goal(space, space->start)) {
        near->outcome = REACH_GOAL;
        near->depth_count = 0;
    } else if (far) {
        begin_far_end(near, far, puzzle);
    }
    /* A far end that stops for any other cause than a meeting leaves the near one to go on. */
    while (near->outcome == REACH_OPEN) {
        advance(far && far->outcome == REACH_OPEN && frontier(far) < frontier(near) ? far : near);
        if (far && far->outcome == REACH_GOAL)
            near->outcome = REACH_GOAL;
    }
}

void reach_free(Reach *reach) {
    Search *search = reach->search;
    for (unsigned i = 0; search && i < search->budget->options.threads; i++)
        if (search->workers[i].units.space)
            units_free(&search->workers[i].units);
    for (size_t i = 0; search && i < SLICES_PER_ROUND; i++)
        budget_free(search->budget, search->finds[i].keys);
    keyset_free(&reach->keys);
    arena_free(&reach->arena);
}
