/* States, handed out in order of their estimates, where a move raises an estimate by 0, 1 or 2. */
#ifndef LF_SHUNT_QUEUE_H
#define LF_SHUNT_QUEUE_H

#include "base/keyset.h"

enum { SHUNT_BUCKETS = 3 };

typedef struct ShuntBucket {
    uint32_t *states;
    size_t next, count, capacity;
} ShuntBucket;

/* Begin with `keys` set up, and `level` at the start's estimate. */
typedef struct ShuntQueue {
    KeySet keys;
    uint32_t level; /* every state with a lower estimate has been handed out */
    uint32_t *estimates;
    size_t estimate_capacity;
    ShuntBucket buckets[SHUNT_BUCKETS];
    bool failed; /* memory ran out, so that states have been lost */
} ShuntQueue;

/* The state's number if it is new or its estimate has fallen; otherwise NO_KEY. */
uint32_t shunt_queue_offer(ShuntQueue *queue, const uint64_t *key, uint32_t estimate);
/* The next state, whose estimate is `level`; NO_KEY if there is none, or the queue has failed. */
uint32_t shunt_queue_take(ShuntQueue *queue);
void shunt_queue_free(ShuntQueue *queue);

#endif
