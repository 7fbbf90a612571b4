/* The beginning of a route, which grows and shrinks a step at a time and keeps to every term. */
#ifndef LF_TOUR_LONGEST_TRAIL_H
#define LF_TOUR_LONGEST_TRAIL_H

#include "tour/longest/course.h"

typedef struct Footprint {
    Cell cell;
    uint32_t link;       /* that led here */
    bool is_stop;        /* rather than the middle of a straight move */
    uint32_t laid_count; /* before that step */
} Footprint;

typedef struct Pair {
    Cell a, b;
} Pair;

typedef struct Trail {
    const Course *course;
    uint32_t depth;    /* in steps */
    Footprint *prints; /* 0 .. depth; the last is the start again once it has closed */
    bool has_closed;
    uint32_t stop_count;
    Cell *stops;
    int64_t *length;
    uint32_t demands_met;
    bool *is_used;
    uint32_t *blocks; /* for each link, how many laid steps it would cross */

    /* The steps taken, and those that the motions therefore call for. */
    uint32_t laid_count;
    Pair *laid;
    uint8_t *partner_counts;
    Cell (*partners)[2];

    /* For trail_look_ahead. */
    int64_t *hope;
    uint32_t hoped_moves;
    uint32_t open_links;
    Cell *queue;
    uint32_t *best_links; /* NO_LINK, except during a look */

    uint64_t work; /* about how many links have been looked at */
} Trail;

bool trail_init(Trail *trail, const Course *course, Arena *arena);
/* Drops whatever it held. */
void trail_begin(Trail *trail, Cell start);

/* The ways to go on are numbered from 0: a link and, under straight moves, whether to stop. */
uint32_t trail_options(const Trail *trail);
/* False, with nothing changed, if that breaks a term. */
bool trail_push(Trail *trail, uint32_t option);
void trail_pop(Trail *trail);
/* Whether it is a whole route as it stands. */
bool trail_is_route(const Trail *trail);

/* False if it cannot grow into a route. Otherwise none that it grows into is longer than `hope`, or
 * has more than `hoped_moves`, and `open_links` tells how much room is left. */
bool trail_look_ahead(Trail *trail);

/* For any route on the course. It moves the trail, and may fail the arena. */
uint32_t most_moves_possible(Trail *trail, Arena *arena);

static inline Cell trail_head(const Trail *trail) {
    return trail->prints[trail->depth].cell;
}

/* Whether the route may yet come to the cell for the first time. */
static inline bool trail_may_enter(const Trail *trail, Cell cell) {
    const Course *course = trail->course;
    return !trail->is_used[cell] && course_allows(course, cell) &&
           (!course->is_loop || course->tour->straight_moves ||
            course->orbits[cell] >= trail->stops[0]);
}

#endif
