/* One end of a layered search: the states found so far, by distance from that end.
 *
 * With mirrors, only the least of a state's images is kept, and its count is of the ways to any of
 * them. */
#ifndef LF_SEARCH_LAYERED_FRONT_H
#define LF_SEARCH_LAYERED_FRONT_H

#include "analysis/facts.h"
#include "search/layered/expander.h"
#include "search/layered/mirrors.h"
#include "search/layered/store.h"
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
    Pruner pruner;
    bool drops_dead; /* whether to look for positions whose facts miss the goal */
    bool forgets;    /* whether no move leads more than one layer back, and no path is wanted */

    Arena arena;
    Store *store;
    FrontWorker *workers;
    uint32_t depth, limbs; /* of the last layer */
    uint64_t size, total;  /* of the last layer, and of all */
    bool samples_dead;     /* too few were dead to test them all */
    uint64_t sample_mask;  /* a key is tested if its hash has none of these bits */
    uint64_t tested, dead;
} Front;

/* The caller sets the fields up to `forgets`. These return false when the budget is out; free the
 * front even then. `states` are distinct. */
bool front_begin(Front *front, const Value *states, uint32_t count);
bool front_advance(Front *front);
void front_free(Front *front);

/* Whether the layer at `depth` holds the key or an image of it. Uses worker 0. */
bool front_holds(const Front *front, const uint64_t *key, uint32_t depth);
/* Whether the pruner lets a stored state through. */
bool front_admits(Front *front, unsigned worker, const uint64_t *key, uint32_t depth);
/* Fills the worker's expander with the successors of a stored state, or none if it is pruned. */
bool front_expand(Front *front, unsigned worker, const uint64_t *key, uint32_t depth);

#endif
