#include "search/layered/pruner.h"

#include "analysis/scales.h"

static bool is_heavy_enough(void *scales, unsigned worker, const Value *state, uint32_t depth) {
    (void)worker;
    (void)depth;
    return scales_allow(scales, state);
}

Pruner pruner_by_weight(Scales *scales) {
    return (Pruner){.context = scales, .admits = scales->count > 0 ? is_heavy_enough : NULL};
}

const Scales *pruner_scales(const Pruner *pruner) {
    bool only_weighs =
        pruner->admits == is_heavy_enough && !pruner->admits_move && !pruner->admits_key;
    return only_weighs ? pruner->context : NULL;
}
