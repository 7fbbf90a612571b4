/* Making one part of the next layer. */
#ifndef LF_TOUR_FRONTIER_ADVANCE_H
#define LF_TOUR_FRONTIER_ADVANCE_H

#include "tour/frontier/outlook.h"
#include "tour/frontier/pairings.h"
#include "tour/frontier/store.h"

enum { MOST_CHOICES = 1 + MOST_SLOTS * (MOST_SLOTS - 1) / 2 };

/* One way to bring the step's vertex up to two edges. */
typedef struct Choice {
    unsigned had;   /* edges that the vertex has already */
    uint64_t added; /* to the other slots of the frame */
    /* The units of the slots between which a piece of path is laid, unless it had two. */
    uint64_t early, late;
} Choice;

/* What the workers share during a step. */
typedef struct Advance {
    Budget *budget;
    const Step *step;
    const Outlook *outlook; /* may be NULL */
    bool prunes;
    unsigned most_slots, choice_count;
    Choice choices[MOST_CHOICES];
    const Store *from;
    Pairings *pairings;
    uint32_t pairing_limits[MOST_PATHS + 1]; /* above every number in `from` */
    size_t table_room;                       /* bytes, for each worker */
} Advance;

/* One worker's tables and scratch. NULL when memory is out. */
typedef struct Bench Bench;
Bench *bench_new(const Advance *advance);
void bench_free(Bench *bench);

/* The least pattern that a choice takes to `frame` or above. Here and below, frames are without
 * the digit of their first slot. */
uint64_t advance_source(const Advance *advance, unsigned had, uint64_t added, uint64_t frame);

/* The states whose frames are from `from` to just below `limit`. They last until the bench is used
 * again. NULL if the budget ran out. */
const Part *advance_range(Bench *bench, uint64_t from, uint64_t limit);

#endif
