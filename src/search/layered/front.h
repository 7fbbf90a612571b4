/* One end of a layered search: the states found so far, by distance from that end.
 *
 * With mirrors, only the least of a state's images is kept, and its count is of the ways to any of
 * them.
 *
 * Each rank of the crew has its own partitions of every layer, and the same figures about them. */
#ifndef LF_SEARCH_LAYERED_FRONT_H
#define LF_SEARCH_LAYERED_FRONT_H

#include "analysis/facts.h"
#include "search/layered/expander.h"
#include "search/layered/mirrors.h"
#include "search/layered/screen.h"
#include "search/task.h"

/* Layers smaller than this are not worth waking other threads for. */
enum { PARALLEL_LAYER = 2048 };

typedef struct Outbox {
    uint64_t *records;
    size_t words, capacity;
} Outbox;

typedef struct FrontWorker {
    _Alignas(64) Expander expander;
    Outbox outboxes[PARTITIONS];
    size_t posted; /* words, in this round */
    Value *state;
    uint64_t *images; /* room for the mirrors */
    Facts *facts;
    uint64_t tested, dead; /* in this layer, for dead positions */
} FrontWorker;

typedef struct Front {
    const Task *task;
    const Space *space;
    const Codec *codec;
    const Mirrors *mirrors;
    const Cellar *cellar;
    Pruner pruner;
    bool drops_dead;     /* whether to look for positions whose facts miss the goal */
    bool looks_back_one; /* whether moves need be checked no further than one layer back */
    bool forgets;        /* whether that is so, and no path is wanted */

    Arena arena;
    Store *store;                 /* NULL while the layers are only on disk */
    uint32_t held_from, held_end; /* the depths that it has */
    Archive archive;
    Screen *screen;        /* NULL unless the store lacks layers that a move could lead to */
    uint32_t screens_from; /* the first depth at which one is worth trying */
    FrontWorker *workers;
    uint32_t depth, limbs;      /* of the last layer */
    uint64_t size, size_before; /* of the last layer, and of the one before */
    uint64_t total;
    bool samples_dead;    /* too few were dead to test them all */
    uint64_t sample_mask; /* a key is tested if its hash has none of these bits */
    uint64_t tested, dead;
} Front;

static inline unsigned front_threads(const Front *front) {
    return front->task->budget->options.threads;
}

static inline bool front_has_in_memory(const Front *front, uint32_t depth) {
    return front->store && depth >= front->held_from && depth < front->held_end;
}

/* The first layer that the making of the next must look at. */
static inline uint32_t front_first_needed(const Front *front) {
    return front->looks_back_one && front->depth > 0 ? front->depth - 1 : 0;
}

/* The caller sets the fields up to `forgets`. False when the budget is out; free the front even
 * then. */
bool front_init(Front *front);
void front_free(Front *front);

/* Crew. Whether the layer at `depth` holds the key or an image of it. Uses worker 0. */
bool front_holds(const Front *front, const uint64_t *key, uint32_t depth);
/* Whether the pruner lets a stored state through. */
bool front_admits(Front *front, unsigned worker, const uint64_t *key, uint32_t depth);
/* Fills the worker's expander with the successors of a stored state, or none if it is pruned. */
bool front_expand(Front *front, unsigned worker, const uint64_t *key, uint32_t depth);
/* Takes in what the tests for dead positions in a layer came to. */
void front_review_dead(Front *front, uint64_t tested, uint64_t dead);

#endif
