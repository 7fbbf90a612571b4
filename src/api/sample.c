/* Drawing solutions from a genre that can only count them and list them in order. Each pass through
 * the list serves a batch of draws. */
#include "api/questions.h"
#include "search/solutions/ways.h"

#include <stdlib.h>

enum { MOST_LISTED = 5000000, FIRST_BATCH = 16, LATER_BATCH = 1024 };

typedef struct {
    uint64_t rank;
    size_t turn;
} Draw;

struct Draws {
    Draw *by_rank;
    lf_result **by_turn; /* draws of one rank share a result */
    size_t count, found;
    uint64_t seen;
};

bool draws_offer(Draws *draws, lf_result *entry) {
    size_t before = draws->found;
    for (; draws->found < draws->count && draws->by_rank[draws->found].rank == draws->seen;
         draws->found++)
        draws->by_turn[draws->by_rank[draws->found].turn] = entry;
    draws->seen++;
    if (draws->found == before)
        lf_result_free(entry);
    return draws->found < draws->count;
}

static int compare_draws(const void *a, const void *b) {
    uint64_t left = ((const Draw *)a)->rank;
    uint64_t right = ((const Draw *)b)->rank;
    return left < right ? -1 : left > right;
}

static bool run_batch_of_draws(Listing *listing, Draws *draws) {
    Arena scratch = {.budget = &listing->solver->budget};
    qsort(draws->by_rank, draws->count, sizeof *draws->by_rank, compare_draws);
    draws->found = 0;
    draws->seen = 0;
    listing->draws = draws;
    genre_of(listing->puzzle->parsed.puzzle)->list(listing, &scratch);
    listing->draws = NULL;
    arena_free(&scratch);
    bool going = draws->found == draws->count;
    for (size_t turn = 0; going && turn < draws->count; turn++)
        going = listing_hand_over(listing, draws->by_turn[turn]);
    for (size_t i = 0; i < draws->found; i++)
        if (i == 0 || draws->by_rank[i].rank != draws->by_rank[i - 1].rank)
            lf_result_free(draws->by_turn[draws->by_rank[i].turn]);
    return going;
}

Answer sample_by_listing(Listing *listing, Arena *results) {
    Budget *budget = &listing->solver->budget;
    Answer counted =
        study_ask(listing->solver->study, listing->puzzle->parsed.puzzle, QUESTION_COUNT, results);
    const BigCount *total = &counted.solutions;
    if (counted.status != LF_SOLVED || total->length == 0)
        return counted;
    if (total->length > 1 || total->limbs[0] > MOST_LISTED)
        return (Answer){.status = LF_ERROR,
                        .reason = "there are more than 5,000,000 solutions, which is too many: a "
                                  "sample of this kind of puzzle is drawn from the whole list"};
    Arena arena = {.budget = budget};
    Draws draws = {.by_rank = ARENA_NEW(&arena, Draw, LATER_BATCH),
                   .by_turn = ARENA_NEW(&arena, lf_result *, LATER_BATCH),
                   .count = FIRST_BATCH};
    uint64_t seed = budget->options.seed;
    BigCount rank = {0};
    for (bool going = !arena.failed; going; draws.count = LATER_BATCH) {
        for (size_t turn = 0; going && turn < draws.count; turn++) {
            going = rank_draw(&arena, &seed, total, &rank);
            draws.by_rank[turn] = (Draw){rank.length > 0 ? rank.limbs[0] : 0, turn};
        }
        going = going && run_batch_of_draws(listing, &draws);
    }
    arena_free(&arena);
    return (Answer){.status = LF_SOLVED};
}
