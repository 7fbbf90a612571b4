/* One iteration of IDA*: every path of a given length that the tables do not rule out. */
#ifndef LF_SEARCH_DEEPENING_DESCENT_H
#define LF_SEARCH_DEEPENING_DESCENT_H

#include "scale/crew.h"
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

/* Where the hole starts, and where it is after each move. Paths are ordered by root, and then as in
 * a dictionary, whatever the tables and the automaton. */
typedef struct Path {
    uint32_t root, length;
    uint8_t holes[MAX_DESCENT + 1];
} Path;

/* How far an iteration has come. All-zero is its beginning. */
typedef struct Bookmark {
    uint64_t solutions, positions; /* that came before the path */
    Path path;                     /* the first that has yet to be followed */
} Bookmark;

typedef struct Descent {
    Budget *budget;
    const Course *course;
    const Estimator *estimator;
    const Automaton *automaton; /* NULL on a follower that has no room to take part */
    const Root *roots;
    uint32_t root_count;
    uint32_t length; /* no shorter path reaches the target */
    bool counts;     /* go on after the first solution */
    uint64_t max_positions, expected_positions;
    uint64_t earlier_positions; /* for progress reports */
    Bookmark bookmark;          /* where to begin */
    /* Given a crew, even of one, it stops every few milliseconds to deal the work out again. Now
     * and then it also moves the bookmark on, and calls `on_bookmark` if there is one. */
    Crew *crew;
    void (*on_bookmark)(void *context, const Bookmark *bookmark);
    void *context;

    uint64_t positions, solutions; /* over all the ranks, with those of the first bookmark */
    bool finished;
    Path solution; /* the first, whatever the ranks, threads and tables */
} Descent;

/* The caller sets the fields up to `context`, and zeroes the rest. */
void descent_run(Descent *descent);

#endif
