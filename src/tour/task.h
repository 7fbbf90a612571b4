/* What every engine for tours and routes is asked.
 *
 * Each returns an Answer. A count is in `solutions`, by the conventions of model/tour.h, with the
 * status LF_SOLVED or, for none, LF_IMPOSSIBLE. One solution is in `itinerary`. LF_UNKNOWN means
 * that the budget, or the effort allowed, ran out. */
#ifndef LF_TOUR_TASK_H
#define LF_TOUR_TASK_H

#include "model/answer.h"

typedef struct TourTask {
    Budget *budget;
    Arena *results; /* for the answer's arrays */
    const Puzzle *puzzle;
    const Tour *tour; /* the puzzle's, or a variant of it on the same cells */
    /* Where not 0, an engine gives up after about this many nodes or states, with LF_UNKNOWN and
     * no limit. */
    uint64_t effort;
} TourTask;

/* Is handed each solution in a fixed order, on the thread that asked. The itinerary lasts only for
 * the call. Returning false ends the list. */
typedef struct TourListener {
    bool (*each)(void *context, Itinerary itinerary);
    void *context;
} TourListener;

#endif
