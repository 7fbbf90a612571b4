/* Counting the ways into each state, a step at a time. */
#include "arrange/filler.h"

#include "base/keyset.h"

#include <string.h>

enum { POLL_EVERY = 1 << 12 };

typedef struct Tally {
    KeySet states;
    uint64_t *ways; /* `width` limbs for each state */
    size_t width, capacity;
} Tally;

static bool add_ways(Tally *tally, const uint64_t *state, const uint64_t *ways, size_t limbs) {
    uint32_t known = tally->states.count;
    size_t number = keyset_add(&tally->states, state);
    if (number == NO_KEY)
        return false;
    if (number == known) {
        if (!budget_reserve(tally->states.budget, (void *)&tally->ways, &tally->capacity,
                            (number + 1) * tally->width, sizeof *ways))
            return false;
        memset(tally->ways + number * tally->width, 0, tally->width * sizeof *ways);
    }
    limbs_add(tally->ways + number * tally->width, tally->width, ways, limbs);
    return true;
}

/* Enough for the sum of every state's ways, each taken once for every choice. */
static size_t next_width(const Tally *tally, uint32_t choices) {
    size_t bits = 0;
    for (size_t limb = tally->width; bits == 0 && limb-- > 0;) {
        uint64_t any = 0;
        for (size_t i = 0; i < tally->states.count; i++)
            any |= tally->ways[i * tally->width + limb];
        bits = any ? 64 * limb + bit_length(any) : 0;
    }
    return bitset_words(bits + bit_length(tally->states.count) + bit_length(choices));
}

static bool advance(const Filler *filler, uint32_t step, const Tally *from, Tally *to,
                    uint64_t *next) {
    keyset_clear(&to->states);
    to->width = next_width(from, filler->choice_count);
    uint32_t tried = 0;
    for (uint32_t i = 0; i < from->states.count; i++) {
        for (uint32_t choice = 0; choice < filler->choice_count; choice++) {
            if (tried++ % POLL_EVERY == 0 && budget_spent(to->states.budget))
                return false;
            if (filler->step(filler->context, step, choice, keyset_key(&from->states, i), next) &&
                !add_ways(to, next, from->ways + i * from->width, from->width))
                return false;
        }
    }
    return true;
}

static bool scale(Arena *arena, BigCount *count, BigCount *spare, uint64_t factor) {
    if (spare->length > 0)
        memset(spare->limbs, 0, spare->length * sizeof *spare->limbs);
    spare->length = 0;
    if (!big_add_product(arena, spare, count->limbs, count->length, &factor, 1))
        return false;
    BigCount product = *spare;
    *spare = *count;
    *count = product;
    return true;
}

/* The steps that made one choice can be shared among its options in a multinomial number of ways,
 * which is built up a factor at a time so that each division is exact. */
static bool share_among_options(Budget *budget, const Filler *filler, Arena *arena,
                                BigCount *count) {
    uint32_t *dealt = ARENA_NEW(arena, uint32_t, filler->choice_count);
    BigCount spare = {0};
    for (uint32_t option = 0; dealt && option < filler->option_count; option++) {
        uint32_t *before = &dealt[filler->choice_of[option]];
        for (uint32_t i = 1; *before > 0 && i <= filler->supply[option]; i++) {
            if (budget_spent(budget) || !scale(arena, count, &spare, *before + i))
                return false;
            big_divide(count, i);
        }
        *before += filler->supply[option];
    }
    return dealt != NULL;
}

bool filler_count(Budget *budget, const Filler *filler, Arena *results, BigCount *count) {
    Tally empty = {.states = {.budget = budget, .words = filler->words}, .width = 1};
    Tally tallies[2] = {empty, empty};
    uint64_t *next = budget_alloc(budget, filler->words, sizeof *next);
    bool fine = next && add_ways(&tallies[0], next, &(uint64_t){1}, 1);
    uint32_t step = 0;
    for (; fine && step < filler->step_count && tallies[step % 2].states.count > 0; step++) {
        budget_report(budget, "counting", step, tallies[step % 2].states.count);
        fine = advance(filler, step, &tallies[step % 2], &tallies[1 - step % 2], next);
    }
    const Tally *last = &tallies[step % 2];
    for (size_t i = 0; fine && i < last->states.count; i++)
        fine = big_add(results, count, last->ways + i * last->width, last->width);
    for (size_t i = 0; i < 2; i++) {
        keyset_free(&tallies[i].states);
        budget_free(budget, tallies[i].ways);
    }
    budget_free(budget, next);
    return fine && (!filler->supply || count->length == 0 ||
                    share_among_options(budget, filler, results, count));
}
