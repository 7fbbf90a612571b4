/* One iteration of IDA*: every path of a given length that the tables do not rule out. */
#ifndef LF_SEARCH_DEEPENING_DESCENT_H
#define LF_SEARCH_DEEPENING_DESCENT_H

#include "search/deepening/automaton.h"
#include "search/deepening/estimator.h"

/* The longest path looked for. */
enum { MAX_DESCENT = 1000 };

typedef struct Root {
    uint8_t layout[MAX_SITES];
    uint64_t first_moves; /* where the first piece need come from, unless counting */
    LengthParity parity;
    uint32_t estimate;
    uint16_t sums[MAX_VIEWS];
    Cursor *cursors;
} Root;

typedef struct Descent {
    Budget *budget;
    const Course *course;
    const Estimator *estimator;
    const Automaton *automaton;
    const Root *roots;
    uint32_t root_count;
    uint32_t length; /* no shorter path reaches the target */
    bool counts;     /* go on after the first solution */
    uint64_t max_positions, expected_positions;
    uint64_t earlier_positions; /* for progress reports */

    uint64_t positions, solutions;
    bool finished;
    /* The first solution in the order of the roots and the automaton, whatever the threads and
     * tables: where the hole starts, and where it is after each move. */
    uint32_t root;
    uint8_t holes[MAX_DESCENT + 1];
} Descent;

/* The caller sets the fields up to `earlier_positions`, and zeroes the rest. */
void descent_run(Descent *descent);

#endif
