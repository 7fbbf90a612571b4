#include "search/pegs/sweep.h"

bool sweep_begin(Sweep *sweep, PegSet *seeds) {
    sweep->front = seeds;
    sweep->total = seeds ? seeds->size : 0;
    sweep->exhausted = sweep->total == 0;
    sweep->behind = stepper_new_set(sweep->stepper);
    return seeds && sweep->behind;
}

bool sweep_begin_at_start(Sweep *sweep) {
    sweep->graded = sweep->stepper->rules->grade != 0;
    PegSet *seeds = stepper_new_set(sweep->stepper);
    if (seeds && !peg_set_add(seeds, 0)) {
        peg_set_free(seeds);
        return false;
    }
    return sweep_begin(sweep, seeds);
}

bool sweep_advance(Sweep *sweep) {
    Budget *budget = sweep->stepper->budget;
    bool keeps_layers = sweep->remembers && !sweep->graded;
    if (keeps_layers && !budget_reserve(budget, &sweep->layers, &sweep->capacity,
                                        (size_t)sweep->depth + 1, sizeof *sweep->layers))
        return false;
    if ((sweep->remembers || !sweep->graded) && !peg_set_absorb(sweep->behind, sweep->front))
        return false;
    PegSet *next = stepper_reach(sweep->stepper, moves_along(sweep), sweep->front, sweep->within,
                                 sweep->graded ? NULL : sweep->behind);
    if (!next)
        return false;
    if (next->size == 0) {
        sweep->exhausted = true;
        peg_set_free(next);
        return true;
    }
    if (keeps_layers)
        sweep->layers[sweep->depth] = sweep->front;
    else
        peg_set_free(sweep->front);
    sweep->front = next;
    sweep->depth++;
    sweep->total += next->size;
    budget_report(budget, "searching", sweep->depth, sweep->total);
    return true;
}

const PegSet *sweep_layer(const Sweep *sweep, uint32_t depth) {
    return sweep->graded ? sweep->behind : sweep->layers[depth];
}

void sweep_free(Sweep *sweep) {
    for (uint32_t depth = 0; sweep->layers && depth < sweep->depth; depth++)
        peg_set_free(sweep->layers[depth]);
    if (sweep->layers)
        budget_free(sweep->stepper->budget, sweep->layers);
    peg_set_free(sweep->front);
    peg_set_free(sweep->behind);
    sweep->layers = NULL;
    sweep->front = sweep->behind = NULL;
}
