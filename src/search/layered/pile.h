/* One partition's records, taken in any order and in any number, on their way to being one run. */
#ifndef LF_SEARCH_LAYERED_PILE_H
#define LF_SEARCH_LAYERED_PILE_H

#include "search/layered/run.h"

/* The caller sets the fields up to `capacity`. */
typedef struct Pile {
    Pack *scratch;   /* for the runs on the way */
    uint32_t extra;  /* as a merge's */
    size_t capacity; /* the records that it holds in memory, at least one */

    uint64_t *records;
    size_t count;
    Run *runs;
    size_t run_count, run_capacity;
    uint64_t flushes;
} Pile;

/* A run of keys that are not to be had again. */
typedef struct KnownRun {
    const Run *run;
    uint32_t extra;
} KnownRun;

/* These give false when the budget is out. */
bool pile_add(Pile *pile, Desk desk, const uint64_t *records, size_t count);
bool pile_finish(Pile *pile, Desk desk, const KnownRun *known, size_t known_count, Pack *pack,
                 Run *run);
void pile_free(Pile *pile, Budget *budget);

#endif
