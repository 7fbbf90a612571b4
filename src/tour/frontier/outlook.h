/* Which patterns can still be completed, if any number of cycles is allowed. This is worked out
 * backwards from the end of the sweep, with a bit for every pattern, for as long as it is cheap. */
#ifndef LF_TOUR_FRONTIER_OUTLOOK_H
#define LF_TOUR_FRONTIER_OUTLOOK_H

#include "tour/frontier/plan.h"

enum { OUTLOOK_BYTES = 6 };

/* For the frames after one step. */
typedef struct Outlook {
    uint32_t offsets[OUTLOOK_BYTES][256]; /* what each of a frame's high bytes adds to its index */
    uint32_t words[];
} Outlook;

typedef struct Outlooks Outlooks;

/* About the most that they will take, however much effort is allowed. */
double outlooks_most_bytes(const Budget *budget, const Plan *plan);
/* NULL when memory is out. */
Outlooks *outlooks_new(Arena *arena, const Plan *plan);
/* The outlook for a step, or NULL. It first works further back, while all its tables together have
 * fewer than `effort` words. Steps are asked for in order, and earlier outlooks are freed. */
const Outlook *outlooks_for(Outlooks *outlooks, uint32_t at, double effort);
/* They give no more outlooks after this. */
void outlooks_free(Outlooks *outlooks);

ALWAYS_INLINE bool outlook_allows(const Outlook *outlook, uint64_t frame) {
    uint32_t index = 0;
    for (unsigned byte = 0; byte < OUTLOOK_BYTES; byte++)
        index += outlook->offsets[byte][frame >> (56 - 8 * byte) & 255];
    return outlook->words[index / 32] >> index % 32 & 1;
}

#endif
