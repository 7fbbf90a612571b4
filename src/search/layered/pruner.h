/* Outside knowledge that lets a layered search leave states out. */
#ifndef LF_SEARCH_LAYERED_PRUNER_H
#define LF_SEARCH_LAYERED_PRUNER_H

#include "model/puzzle.h"

struct Scales;

/* Any function may be NULL. A search that is pruned finds only the solutions that the pruner lets
 * through, and LF_IMPOSSIBLE means that there are none of those. */
typedef struct Pruner {
    void *context;
    /* Whether a state at this depth is worth expanding. */
    bool (*admits)(void *context, unsigned worker, const Value *state, uint32_t depth);
    /* Whether a first move is worth making from the state that this worker last had admitted. */
    bool (*admits_move)(void *context, unsigned worker, const Action *action);
    /* Whether a packed state, perhaps in the middle of a play, is worth keeping. */
    bool (*admits_key)(void *context, const uint64_t *key);
} Pruner;

/* Drops positions that are too light by the scales, of which there may be none. */
Pruner pruner_by_weight(struct Scales *scales);
/* Those of a pruner that was made so and has some; otherwise NULL. */
const struct Scales *pruner_scales(const Pruner *pruner);

static inline bool pruner_is_idle(const Pruner *pruner) {
    return !pruner->admits && !pruner->admits_move && !pruner->admits_key;
}

#endif
