/* One request to count or list tours, which may take several walks. */
#ifndef LF_TOUR_WALK_ERRAND_H
#define LF_TOUR_WALK_ERRAND_H

#include "tour/task.h"

typedef enum {
    WALK_DONE,
    WALK_ENOUGH,    /* the listener wants no more */
    WALK_TIRED,     /* the effort ran out */
    WALK_STOPPED,   /* the budget did */
    WALK_OVERFLOWED /* a count needs more words; only within walk_terms */
} WalkEnd;

typedef struct Errand {
    const TourTask *task;
    const TourListener *listener; /* NULL for a count */
    uint64_t nodes;
    BigCount total; /* in the task's results */
} Errand;

/* Adds the tours with these terms to the total. It ignores `congruent`. */
WalkEnd walk_terms(Errand *errand, const Tour *tour);
/* The same for the task's tour, in each cut of the board into congruent parts. */
WalkEnd walk_dissections(Errand *errand);

#endif
