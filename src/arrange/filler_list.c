/* Listing solutions depth first, remembering the states that lead to none. */
#include "arrange/filler.h"

#include "base/keyset.h"

enum { POLL_EVERY = 1 << 12, MOST_DEAD_WORDS = 1 << 24 };

typedef struct Descent {
    const Filler *filler;
    KeySet dead;
    uint64_t *states;  /* for each step: its number, and then the state before it */
    uint32_t *options; /* the one in hand at each step */
    uint32_t *used;    /* of each option */
} Descent;

static uint64_t *state_before(const Descent *descent, uint32_t step) {
    return descent->states + step * descent->dead.words;
}

static bool can_take(Descent *descent, uint32_t step) {
    const Filler *filler = descent->filler;
    uint32_t option = descent->options[step];
    if (filler->supply && descent->used[option] == filler->supply[option])
        return false;
    uint64_t *next = state_before(descent, step + 1);
    next[0] = step + 1;
    return filler->step(filler->context, step, filler->supply ? filler->choice_of[option] : option,
                        state_before(descent, step) + 1, next + 1) &&
           keyset_find(&descent->dead, next) == NO_KEY;
}

/* Forgetting costs only time, so the set is emptied before it can outgrow the budget. */
static bool remember_dead(Descent *descent, uint32_t step) {
    KeySet *dead = &descent->dead;
    size_t words = (dead->words + 1) * dead->count;
    if (words > MOST_DEAD_WORDS || words > budget_room(dead->budget) / (4 * sizeof(uint64_t)))
        keyset_clear(dead);
    return keyset_add(dead, state_before(descent, step)) != NO_KEY;
}

static bool descend(Descent *descent, Value *position, SetupListener listener) {
    const Filler *filler = descent->filler;
    uint32_t *options = descent->options;
    uint32_t fruitful = 0; /* the states before this many steps have led to a solution */
    for (uint32_t step = 0, turn = 0;; turn++) {
        if (turn % POLL_EVERY == 0 && budget_spent(descent->dead.budget))
            return false;
        if (step == filler->step_count) {
            filler->paint(filler->context, options, position);
            if (!listener.hear(listener.context, position))
                return true;
            fruitful = step;
        } else if (options[step] < filler->option_count) {
            if (can_take(descent, step)) {
                descent->used[options[step]]++;
                fruitful = MIN(fruitful, step + 1);
                options[++step] = 0;
            } else {
                options[step]++;
            }
            continue;
        } else if (step >= fruitful && !remember_dead(descent, step)) {
            return false;
        }
        if (step == 0)
            return true;
        descent->used[options[--step]++]--;
    }
}

bool filler_list(Budget *budget, const Filler *filler, Value *position, SetupListener listener) {
    Arena arena = {.budget = budget};
    size_t words = filler->words + 1;
    Descent descent = {.filler = filler,
                       .dead = {.budget = budget, .words = words},
                       .states =
                           arena_alloc(&arena, filler->step_count + 1, words * sizeof(uint64_t)),
                       .options = ARENA_NEW(&arena, uint32_t, filler->step_count + 1),
                       .used = ARENA_NEW(&arena, uint32_t, filler->option_count)};
    bool fine = !arena.failed && descend(&descent, position, listener);
    keyset_free(&descent.dead);
    arena_free(&arena);
    return fine;
}
