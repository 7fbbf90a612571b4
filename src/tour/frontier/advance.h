/* Making one part of the next layer. */
#ifndef LF_TOUR_FRONTIER_ADVANCE_H
#define LF_TOUR_FRONTIER_ADVANCE_H

#include "tour/frontier/outlook.h"
#include "tour/frontier/sources.h"

/* What the workers share during a step. */
typedef struct Advance {
    Budget *budget;
    Sources sources;
    const Outlook *outlook; /* may be NULL */
    unsigned most_slots;
    Pairings *pairings;
    uint32_t pairing_limits[MOST_PATHS + 1]; /* above every number in the sources */
    size_t table_room;                       /* bytes, for each worker */
} Advance;

/* One worker's tables and scratch. NULL when memory is out. */
typedef struct Bench Bench;
Bench *bench_new(const Advance *advance);
void bench_free(Bench *bench);
/* As tally_unlearn. Like bench_free, it takes NULL. */
void bench_unlearn(Bench *bench);

/* The states whose frames are from `from` to just below `limit`. They last until the bench is used
 * again. NULL if the budget ran out. */
const Part *advance_range(Bench *bench, uint64_t from, uint64_t limit);

#endif
