/* One thread's search for the longest routes, and the best that it has found. */
#ifndef LF_TOUR_LONGEST_HUNT_H
#define LF_TOUR_LONGEST_HUNT_H

#include "tour/longest/trail.h"

/* The search is cut into parts: by the start, then by the first two options modulo FORK_WAYS. */
enum { FORK_WAYS = 8, FORK_DEPTH = 2, PARTS_PER_START = FORK_WAYS * FORK_WAYS };
/* A loop is met once for each of its cells in the start's orbit, which has at most eight, so it is
 * tallied in fractions with this denominator. */
enum { TALLY_UNIT = 840 };

typedef struct Record {
    uint32_t count; /* of stops; 0 if there is no route yet */
    Cell *cells;
    int64_t *length;
    uint64_t part;  /* in which it was found, from 1; 0 for a guess */
    uint64_t tally; /* of the routes of this length */
} Record;

/* What the hunts share. */
typedef struct Quarry {
    const Course *course;
    const struct Masks *masks; /* NULL unless the course suits them */
    const int64_t *ceiling;    /* no route is longer */
    bool wants_ties;
    bool wants_any;               /* the first route ends the search */
    const TourListener *listener; /* NULL, or is handed each tie */
    /* The first part that ended the search, or UINT64_MAX. Later ones are dropped. */
    _Atomic uint64_t settled;
} Quarry;

typedef struct Hunt {
    _Alignas(64) Quarry *quarry;
    Trail trail;
    uint32_t *next_options; /* for each depth */
    Record record;
    uint64_t part;
    uint32_t forks[FORK_DEPTH];
    bool reports;
    bool has_stopped;
    uint64_t work_limit, next_poll;
    uint64_t *memos; /* for the masks; may be NULL */
    size_t memo_count;
} Hunt;

bool record_init(Record *record, const Course *course, Arena *arena);
void record_copy(Record *to, const Record *from, const Course *course);

bool hunt_init(Hunt *hunt, Quarry *quarry, Arena *arena);
/* Looks at every route in the part that could matter, unless `has_stopped` comes to be set. */
void hunt_search_part(Hunt *hunt, uint64_t part);
/* Takes note of a whole route. */
void hunt_offer(Hunt *hunt, Route route, const int64_t *length);
/* Whether a route of this length would be of any use. */
bool hunt_wants(const Hunt *hunt, const int64_t *length);
void hunt_poll(Hunt *hunt);

static inline bool hunt_goes_on(Hunt *hunt) {
    if (hunt->trail.work >= hunt->next_poll)
        hunt_poll(hunt);
    return !hunt->has_stopped;
}

/* A route too short to reach every fork belongs to the part that has 0 for the rest. */
static inline bool hunt_owns_depth(const Hunt *hunt, uint32_t depth) {
    for (; depth < FORK_DEPTH; depth++)
        if (hunt->forks[depth])
            return false;
    return true;
}

/* ---- Guesses, which offer good routes and prove nothing, until the hunt stops ---- */

bool rotation_suits(const Course *course);
void guess_by_rotation(Hunt *hunt, uint64_t seed);
void guess_by_beam(Hunt *hunt, uint64_t seed);

/* ---- The same search on a small board, with a bit for each cell ---- */

/* NULL if the course does not suit, or memory is out. */
const struct Masks *masks_for(const Course *course, Arena *arena);
size_t masks_memo_words(const struct Masks *masks);
void masks_search(Hunt *hunt, Cell start);

#endif
