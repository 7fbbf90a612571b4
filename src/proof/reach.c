/* Threads expand slices of a layer while the set stands still; then one thread adds what is new. */
#include "proof/reach.h"

#include "search/units.h"

enum {
    MAX_POSITIONS = 20 * 1000 * 1000,
    MAX_KEY_WORDS = 1 << 26, /* over all positions, which binds on large boards */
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

typedef struct {
    Reach *reach;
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
    finds->has_goal = finds->has_goal || search->space->is_goal(search->space, state);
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
    budget_report(search->budget, "listing", reach->depth_count - 1, reach->keys.count);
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
    if (reach->keys.count <= MIN(MAX_POSITIONS, MAX_KEY_WORDS / words))
        return true;
    reach->outcome = REACH_TOO_LARGE;
    return false;
}

static void run_layers(Search *search) {
    Reach *reach = search->reach;
    /* A round on a large board is shorter, since all that it finds is held at once. */
    uint32_t round = SLICE * (uint32_t)MAX(SLICES_PER_ROUND / reach->packing.words, 2);
    while (search->end < reach->keys.count) {
        uint32_t layer_end = reach->keys.count;
        if (!arena_reserve(&reach->arena, &reach->ends, &reach->depth_capacity,
                           (size_t)reach->depth_count + 1, sizeof *reach->ends))
            return;
        reach->ends[reach->depth_count++] = layer_end;
        while (search->end < layer_end) {
            search->first = search->end;
            search->end = MIN(layer_end, search->first + round);
            if (!run_round(search))
                return;
        }
    }
    reach->outcome = REACH_CLOSED;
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

void reach_explore(Reach *reach, Budget *budget, const Puzzle *puzzle, uint32_t rest) {
    *reach = (Reach){.arena.budget = budget, .keys.budget = budget};
    unsigned threads = budget->options.threads;
    Search search = {
        .reach = reach, .budget = budget, .workers = ARENA_NEW(&reach->arena, Worker, threads)};
    if (!search.workers || !begin_packing(reach, puzzle, rest))
        return;
    const Space *space = search.space = reach->packing.space;
    reach->keys.words = reach->packing.words;
    if (space->is_goal(space, space->start)) {
        reach->outcome = REACH_GOAL;
    } else if (hire_workers(&search)) {
        pack_state(&reach->packing, space->start, search.workers->key);
        if (keyset_add(&reach->keys, search.workers->key) != NO_KEY)
            run_layers(&search);
    }
    for (unsigned i = 0; i < threads && search.workers[i].units.space; i++)
        units_free(&search.workers[i].units);
    for (size_t i = 0; i < SLICES_PER_ROUND; i++)
        budget_free(budget, search.finds[i].keys);
}

void reach_free(Reach *reach) {
    keyset_free(&reach->keys);
    arena_free(&reach->arena);
}
