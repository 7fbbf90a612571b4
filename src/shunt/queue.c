#include "shunt/queue.h"

uint32_t shunt_queue_offer(ShuntQueue *queue, const uint64_t *key, uint32_t estimate) {
    Budget *budget = queue->keys.budget;
    ShuntBucket *bucket = &queue->buckets[estimate % SHUNT_BUCKETS];
    uint32_t known = queue->keys.count;
    uint32_t state = queue->failed ? NO_KEY : keyset_add(&queue->keys, key);
    if (state < known && queue->estimates[state] <= estimate)
        return NO_KEY;
    queue->failed = state == NO_KEY ||
                    !budget_reserve(budget, (void *)&queue->estimates, &queue->estimate_capacity,
                                    queue->keys.count, sizeof(uint32_t)) ||
                    !budget_reserve(budget, (void *)&bucket->states, &bucket->capacity,
                                    bucket->count + 1, sizeof(uint32_t));
    if (queue->failed)
        return NO_KEY;
    queue->estimates[state] = estimate;
    bucket->states[bucket->count++] = state;
    return state;
}

uint32_t shunt_queue_take(ShuntQueue *queue) {
    for (uint32_t empty = 0; empty < SHUNT_BUCKETS && !queue->failed; empty++, queue->level++) {
        ShuntBucket *bucket = &queue->buckets[queue->level % SHUNT_BUCKETS];
        while (bucket->next < bucket->count) {
            uint32_t state = bucket->states[bucket->next++];
            if (queue->estimates[state] == queue->level)
                return state;
        }
        bucket->next = bucket->count = 0;
    }
    return NO_KEY;
}

void shunt_queue_free(ShuntQueue *queue) {
    for (size_t i = 0; i < SHUNT_BUCKETS; i++)
        budget_free(queue->keys.budget, queue->buckets[i].states);
    budget_free(queue->keys.budget, queue->estimates);
    keyset_free(&queue->keys);
}
