/* A whole space of states held at once, with the distance from each to the nearest goal. The moves
 * are recorded on the way out and followed back, so it needs no rules that can be reversed. */
#ifndef LF_SEARCH_CHART_H
#define LF_SEARCH_CHART_H

#include "base/keyset.h"
#include "model/space.h"

#define CHART_LOST UINT32_MAX

/* It keeps no pointer into the space or the puzzle, and so may outlive them. */
typedef struct Chart {
    Budget *budget;
    lf_metric metric;
    uint32_t width, cells;
    unsigned cell_bits;
    KeySet states; /* numbered as they were found */
    uint64_t *key;

    /* The moves of state s are the links first_link[s] .. first_link[s + 1] - 1, in the order that
     * the space lists them. */
    uint32_t *first_link, *targets;
    Move *moves; /* only where a move's cost depends on the one before */
    size_t link_count, first_capacity, target_capacity, move_capacity;

    /* These are set by chart_measure. */
    uint32_t *distances; /* by state, with no play or run under way; or CHART_LOST */
    uint32_t *left;      /* by link: what remains after it, its play or run going on for free */
    uint32_t *ranks;     /* by link: higher than that of some best move to follow it */
} Chart;

/* Whatever returns false here has met a limit of the budget's, unless it says otherwise. */
bool chart_open(Chart *chart, Budget *budget, const Space *space, lf_metric metric);
/* A zeroed chart may be closed, and a closed one is zeroed. */
void chart_close(Chart *chart);

/* The state's number; NO_KEY when memory is out, or from chart_find if it is not there. */
uint32_t chart_add(Chart *chart, const Value *state);
uint32_t chart_find(Chart *chart, const Value *state);
void chart_state(const Chart *chart, uint32_t number, Value *state);

/* Adds what one move leads to from the states `first` .. `end` - 1, and records no links. Also
 * false once there are more than `most` states. */
bool chart_spread(Chart *chart, const Space *space, uint32_t first, uint32_t end, uint32_t most);
/* Adds and links all that can be reached from the states so far, and finds the distances. Also
 * false once there are more than `most` states. */
bool chart_measure(Chart *chart, const Space *space, bool stop_at_goals, uint32_t most);

#endif
