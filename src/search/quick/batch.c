#include "search/quick/batch.h"

#include "search/quick/stages.h"

/* Facts make a position this many times dearer, and are asked in one beam of so many. */
enum { COST_OF_FACTS = 8, FACTS_RARITY = 12 };

Style batch_draw_style(Batch *batch, uint32_t width) {
    static const uint32_t CURVES[] = {0, 4, 8, 16, 32, 64};
    static const uint32_t THRIFTS[] = {0, 40, 50, 60, 75, 100};
    static const int32_t TRUSTS[] = {0, 3, 4, 5, 7, 10};
    Style style = {.width = width};
    style.taste.curve = CURVES[random_below(&batch->seed, LENGTH_OF(CURVES))];
    style.taste.thrift = THRIFTS[random_below(&batch->seed, LENGTH_OF(THRIFTS))];
    style.trust = TRUSTS[random_below(&batch->seed, LENGTH_OF(TRUSTS))];
    style.asks_facts = random_below(&batch->seed, FACTS_RARITY) == 0 && !batch->reversible &&
                       budget_allows(batch->budget, LF_SHORTCUT_DEAD_POSITIONS);
    if (style.asks_facts)
        style.width = width / COST_OF_FACTS + 1;
    style.seed = batch->seed;
    return style;
}

bool batch_open(Batch *batch, uint32_t count) {
    batch_close(batch);
    batch->attempts = budget_alloc(batch->budget, count, sizeof *batch->attempts);
    batch->count = batch->attempts ? count : 0;
    for (uint32_t i = 0; i < batch->count; i++)
        batch->attempts[i].arena.budget = batch->budget;
    return batch->attempts != NULL;
}

static void run_attempt(void *argument, size_t index, unsigned worker) {
    Batch *batch = argument;
    Attempt *attempt = &batch->attempts[index];
    Leg leg = {.heading = attempt->backwards ? batch->backward : batch->forward,
               .start = attempt->backwards ? attempt->to : attempt->from,
               .goal = attempt->goal,
               .max_length = attempt->max_length,
               .style = attempt->style,
               .worker = worker};
    if (!leg.goal)
        leg.goal = goal_of_position(&attempt->arena, leg.heading->terrain,
                                    attempt->backwards ? attempt->from : attempt->to);
    if (!leg.goal)
        return;
    Pupil pupil;
    if (batch->lore && attempt->stride == 0 &&
        pupil_begin(&pupil, &attempt->arena, batch->lore,
                    attempt->backwards ? -leg.style.trust : leg.style.trust)) {
        attempt->pupil = pupil;
        leg.pupil = &attempt->pupil;
    }
    attempt->trail = attempt->stride > 0
                         ? search_in_stages(&leg, attempt->stride, attempt->widest, &attempt->arena)
                         : beam_search(&leg, &attempt->arena);
    if (attempt->backwards)
        trail_turn_round(&attempt->trail, batch->forward->terrain->puzzle);
    atomic_fetch_add(&batch->positions, leg.positions + 1);
}

void batch_run(Batch *batch) {
    budget_for_each(batch->budget, true, batch->count, run_attempt, batch);
}

void batch_close(Batch *batch) {
    for (uint32_t i = 0; i < batch->count; i++)
        arena_free(&batch->attempts[i].arena);
    budget_free(batch->budget, batch->attempts);
    batch->attempts = NULL;
    batch->count = 0;
}
