#include "search/sequences.h"

#include "search/units.h"

#include <stdlib.h>
#include <string.h>

/* A bundle is a list of state numbers in falling order. Each link, a state and the rest of the
 * list, is kept once, so equal bundles have equal numbers. */
typedef struct {
    KeySet bundles;
    BigCount *ways;
    size_t capacity;
    Arena arena;
} Layer;

typedef struct {
    const Task *task;
    const Pruner *pruner;
    Arena arena;
    Units units;
    KeySet states, links;
    KeySet positions;  /* among one bundle's successors */
    uint64_t *reached; /* those successors, each a position's number and then a state's */
    size_t reached_count, reached_capacity;
    uint32_t
        first_fresh; /* states before this were found sooner, and are on no shortest solution */
    Value *state;
    uint64_t *key;
} Counter;

static uint64_t pair_of(uint32_t high, uint32_t low) {
    return (uint64_t)high << 32 | low;
}

/* Unpacks the bundle's first state, and returns the rest of the bundle. */
static uint32_t take_state(Counter *counter, uint32_t bundle) {
    uint64_t link = *keyset_key(&counter->links, bundle);
    key_to_state(counter->task->space, keyset_key(&counter->states, (uint32_t)(link >> 32)),
                 counter->state);
    return (uint32_t)link;
}

static bool reach(Counter *counter, const uint64_t *key, uint32_t depth) {
    const Space *space = counter->task->space;
    const Pruner *pruner = counter->pruner;
    key_to_state(space, key, counter->state);
    if (pruner->admits && !pruner->admits(pruner->context, 0, counter->state, depth))
        return true;
    uint32_t state = keyset_add(&counter->states, key);
    if (state < counter->first_fresh)
        return true;
    memcpy(counter->key, counter->state, space->puzzle->cell_count * sizeof(Value));
    uint32_t position = keyset_add(&counter->positions, counter->key);
    if (state == NO_KEY || position == NO_KEY ||
        !budget_reserve(counter->task->budget, &counter->reached, &counter->reached_capacity,
                        counter->reached_count + 1, sizeof *counter->reached))
        return false;
    counter->reached[counter->reached_count++] = pair_of(position, state);
    return true;
}

static int in_rising_order(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a;
    uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static bool add_ways(Layer *layer, uint64_t bundle, const BigCount *ways) {
    uint32_t number = keyset_add(&layer->bundles, &bundle);
    return number != NO_KEY &&
           budget_reserve(layer->arena.budget, &layer->ways, &layer->capacity, (size_t)number + 1,
                          sizeof *ways) &&
           big_add(&layer->arena, &layer->ways[number], ways->limbs, ways->length);
}

/* Makes a bundle of the states reached at each position, and forgets them. */
static bool bundle_reached(Counter *counter, Layer *layer, const BigCount *ways) {
    const uint64_t *reached = counter->reached;
    size_t count = counter->reached_count;
    if (count > 1)
        qsort(counter->reached, count, sizeof *reached, in_rising_order);
    for (size_t i = 0; i < count;) {
        uint32_t bundle = NO_KEY;
        for (size_t first = i; i < count && reached[i] >> 32 == reached[first] >> 32; i++) {
            if (i > first && reached[i] == reached[i - 1])
                continue;
            uint64_t link = pair_of((uint32_t)reached[i], bundle);
            bundle = keyset_add(&counter->links, &link);
            if (bundle == NO_KEY)
                return false;
        }
        if (!add_ways(layer, bundle, ways))
            return false;
    }
    counter->reached_count = 0;
    keyset_clear(&counter->positions);
    return true;
}

static bool advance(Counter *counter, const Layer *layer, Layer *next, uint32_t depth) {
    counter->first_fresh = counter->states.count;
    for (uint32_t i = 0; i < layer->bundles.count; i++) {
        budget_report(counter->task->budget, "counting", depth, counter->states.count);
        for (uint32_t bundle = (uint32_t)*keyset_key(&layer->bundles, i); bundle != NO_KEY;) {
            bundle = take_state(counter, bundle);
            if (budget_spent(counter->task->budget) ||
                !units_expand(&counter->units, counter->state))
                return false;
            for (uint32_t end = 0; end < counter->units.ends.count; end++)
                if (!reach(counter, keyset_key(&counter->units.ends, end), depth))
                    return false;
        }
        if (!bundle_reached(counter, next, &layer->ways[i]))
            return false;
    }
    return true;
}

static bool add_up_goals(Counter *counter, const Layer *layer, BigCount *sum) {
    const Space *space = counter->task->space;
    for (uint32_t i = 0; i < layer->bundles.count; i++) {
        bool won = false;
        for (uint32_t bundle = (uint32_t)*keyset_key(&layer->bundles, i);
             bundle != NO_KEY && !won;) {
            bundle = take_state(counter, bundle);
            won = space->is_goal(space, counter->state);
        }
        if (won &&
            !big_add(counter->task->results, sum, layer->ways[i].limbs, layer->ways[i].length))
            return false;
    }
    return true;
}

static Layer empty_layer(Budget *budget) {
    return (Layer){.bundles = {.budget = budget, .words = 1}, .arena = {.budget = budget}};
}

static void free_layer(Layer *layer) {
    keyset_free(&layer->bundles);
    budget_free(layer->arena.budget, layer->ways);
    arena_free(&layer->arena);
}

Answer count_sequences(const Task *task, const Pruner *pruner) {
    Budget *budget = task->budget;
    size_t words = state_words(task->space);
    Counter counter = {.task = task,
                       .pruner = pruner,
                       .arena = {.budget = budget},
                       .states = {.budget = budget, .words = words},
                       .links = {.budget = budget, .words = 1},
                       .positions = {.budget = budget, .words = words}};
    counter.state = ARENA_NEW(&counter.arena, Value, task->space->width);
    counter.key = ARENA_NEW(&counter.arena, uint64_t, words);
    Layer layer = empty_layer(budget);
    uint64_t one = 1;
    bool going = units_init(&counter.units, &counter.arena, task->space);
    if (going)
        state_to_key(task->space, task->space->start, counter.units.key);
    going = going && reach(&counter, counter.units.key, 0) &&
            bundle_reached(&counter, &layer, &(BigCount){&one, 1, 1});
    for (uint32_t depth = 0; depth < task->max_length && going; depth++) {
        Layer next = empty_layer(budget);
        going = advance(&counter, &layer, &next, depth + 1);
        free_layer(&layer);
        layer = next;
    }
    Answer answer = {.lower_bound = task->max_length};
    if (going && add_up_goals(&counter, &layer, &answer.solutions))
        answer_shortest(&answer, task->max_length);
    free_layer(&layer);
    units_free(&counter.units);
    keyset_free(&counter.states);
    keyset_free(&counter.links);
    keyset_free(&counter.positions);
    budget_free(budget, counter.reached);
    arena_free(&counter.arena);
    return answer;
}
