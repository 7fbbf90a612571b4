/* Makes every move from every position of a set, with one chunk to a task, so no locks. */
#ifndef LF_SEARCH_PEGS_STEPPER_H
#define LF_SEARCH_PEGS_STEPPER_H

#include "search/pegs/kernel.h"

typedef struct Stepper {
    Budget *budget;
    const PegRules *rules;
    Depot depot;
    BlockRules compiled;
    PegKernels kernels;
    Bench *benches[MAX_THREADS]; /* made on first use */

    /* If it is thrifty, it stops, with no limit met, once the sets prove too sparse to pay. */
    bool thrifty, too_sparse;
    uint64_t chunks_made, positions_made;
} Stepper;

/* False if the moves cannot be compiled, or when memory is out. Free it either way. */
bool stepper_begin(Stepper *stepper, Arena *arena, const PegRules *rules, bool thrifty);
void stepper_free(Stepper *stepper);

/* What each thread takes, and a way to take it beforehand. False when memory is out. */
size_t stepper_bench_bytes(const Stepper *stepper);
bool stepper_equip(Stepper *stepper, unsigned worker);

/* Takes note of a set that is to be moved from, and of how many chunks were listed for it. */
bool stepper_still_pays(Stepper *stepper, uint64_t chunks, uint64_t positions);
/* Whether it is too early to say that the sets will not prove too sparse. */
bool stepper_is_on_trust(const Stepper *stepper);

static inline PegSet *stepper_new_set(Stepper *stepper) {
    return peg_set_new(&stepper->depot, stepper->rules);
}

/* The positions one move from `from` that are in `within` and not in `without`, either of which may
 * be NULL. NULL if the stepper has to stop. */
PegSet *stepper_reach(Stepper *stepper, const BlockMoves *moves, const PegSet *from,
                      const PegSet *within, const PegSet *without);
/* The same for just the chunks that are listed in the pass's `to`. False if the budget is spent. */
bool stepper_fill(Stepper *stepper, const Pass *pass, bool parallel);

/* Gives each position of `set` the sum of the counts in `from` of those that lead to it; or one, if
 * `from` is NULL. False if the budget is spent. Free the tally either way. */
bool stepper_count(Stepper *stepper, const BlockMoves *moves, const Tally *from, const PegSet *set,
                   Tally *tally);
/* The limbs of the count of a position in the tally's set. */
const uint64_t *tally_count(const Tally *tally, Diff diff);
/* An all-zero tally is allowed. */
void tally_free(Tally *tally);

#endif
