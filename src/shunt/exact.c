/* Every run from every state, cheapest first. */
#include "shunt/queue.h"
#include "shunt/shunt.h"

enum { RUNS_TO_A_POLL = 1024 };

typedef struct Exact {
    Shunt *shunt;
    ShuntQueue queue;
    ShuntLink *links;
    size_t link_capacity;
    uint64_t *key;
    Value *state; /* the one in hand */
    uint32_t number;
    uint64_t runs_tried;
} Exact;

static void offer(Exact *exact, const Value *state, uint32_t estimate, ShuntLink link) {
    uint8_t *bytes = (uint8_t *)exact->key;
    for (size_t i = 0; i < train_state_size(exact->shunt->train); i++)
        bytes[i] = (uint8_t)state[i];
    uint32_t number = shunt_queue_offer(&exact->queue, exact->key, estimate);
    if (number == NO_KEY)
        return;
    if (budget_reserve(exact->shunt->budget, (void *)&exact->links, &exact->link_capacity,
                       (size_t)number + 1, sizeof link))
        exact->links[number] = link;
    else
        exact->queue.failed = true;
}

static bool visit(void *context, TrainRun run, const Value *after) {
    Exact *exact = context;
    const Shunt *shunt = exact->shunt;
    uint32_t headings = shunt->train->cell_count;
    uint32_t estimate = exact->queue.level - shunt->turns_owed[exact->state[headings]] +
                        train_run_cost(shunt->puzzle, exact->state, run) +
                        shunt->turns_owed[after[headings]];
    if (estimate < shunt->length)
        offer(exact, after, estimate, (ShuntLink){exact->number, run});
    if (++exact->runs_tried % RUNS_TO_A_POLL != 0)
        return true;
    budget_report(shunt->budget, "searching", exact->queue.level, exact->queue.keys.count);
    return !budget_spent(shunt->budget);
}

/* Returns a length that no solution among the cells is shorter than. */
static uint32_t search(Exact *exact, Value *scratch, uint64_t effort) {
    Shunt *shunt = exact->shunt;
    const Train *train = shunt->train;
    ShuntQueue *queue = &exact->queue;
    queue->level = shunt->turns_owed[train->start[train->cell_count]];
    offer(exact, train->start, queue->level, (ShuntLink){0});
    while ((exact->number = shunt_queue_take(queue)) != NO_KEY) {
        const uint8_t *bytes = (const uint8_t *)keyset_key(&queue->keys, exact->number);
        for (size_t i = 0; i < train_state_size(train); i++)
            exact->state[i] = bytes[i];
        if (train_is_goal(train, exact->state)) {
            shunt_accept(shunt, exact->links, exact->number);
            return queue->level;
        }
        if (queue->keys.count > effort ||
            !train_each_run(train, exact->state, scratch, visit, exact))
            return queue->level;
    }
    return queue->failed ? queue->level : shunt->length;
}

void shunt_search_exactly(Shunt *shunt, uint64_t effort) {
    size_t size = train_state_size(shunt->train);
    size_t words = (size + 7) / 8;
    Exact exact = {.shunt = shunt,
                   .queue.keys = {.budget = shunt->budget, .words = words},
                   .key = ARENA_NEW(shunt->arena, uint64_t, words),
                   .state = ARENA_NEW(shunt->arena, Value, size)};
    Value *scratch = ARENA_NEW(shunt->arena, Value, size);
    uint32_t bound = exact.key && exact.state && scratch ? search(&exact, scratch, effort) : 0;
    if (!train_is_endless(shunt->train))
        shunt->lower_bound = MAX(shunt->lower_bound, bound);
    budget_free(shunt->budget, exact.links);
    shunt_queue_free(&exact.queue);
}
