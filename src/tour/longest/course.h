/* The terms of a route, worked into the tables that the searches for a longest one share. */
#ifndef LF_TOUR_LONGEST_COURSE_H
#define LF_TOUR_LONGEST_COURSE_H

#include "tour/longest/surds.h"
#include "tour/task.h"

/* A multiple of one of the course's roots. */
typedef struct Stride {
    uint32_t root, times;
} Stride;

typedef struct Course {
    Budget *budget;
    const Puzzle *puzzle;
    const Tour *tour;
    Links links;
    Strand strand;

    /* A route's length is the sum of its steps' strides. Where only moves count, or all steps are
     * equally long, every stride is 1; under straight moves that are only counted, it is 0. */
    Surds surds;
    const Stride *strides; /* for each link */
    const double *rough;   /* the same, roughly */
    bool counts_steps;     /* every stride is 1 */
    Stride longest_move;

    /* Under `uncrossed`, link k rules out crossed[first_crossed[k] .. first_crossed[k + 1]). */
    const size_t *first_crossed;
    const uint32_t *crossed;
    /* Under `uncrossed`, if every step is a leap of one by two: the number of tiles, which are the
     * unit squares with centres at their corners. Otherwise 0. Such a step lies across two tiles,
     * and no tile has room for three, so there are no more steps than tiles. */
    uint64_t tile_count;

    const uint8_t *colours; /* NULL, or 0 or 1 for each cell, which every step changes */

    const uint32_t *numbers; /* for each cell, the number of its visit, or 0 */
    const Cell *due;         /* for each number up to the cell count plus 1, its cell or NO_CELL */
    Cell last;               /* or NO_CELL */
    uint32_t least_stops;    /* by the size and the visits */
    bool is_loop;            /* closed with no visit, so that start and direction are immaterial */

    /* Cells that symmetries of the terms carry to one another are an orbit, named by its first.
     * Only those begin routes, and a loop begins in the first orbit in which it stops. */
    const Cell *orbits;
    const uint8_t *orbit_sizes;
    const Cell *starts;
    uint32_t start_count;
} Course;

/* False if the budget ran out. Without `fold`, each cell is an orbit by itself. */
bool course_prepare(Course *course, Arena *arena, const TourTask *task, bool fold);

/* The parts of course_prepare that look at where the cells lie. */
bool course_measure(Course *course, Arena *arena);
bool course_find_crossings(Course *course, Arena *arena);
bool course_find_orbits(Course *course, Arena *arena, bool fold);

static inline bool course_allows(const Course *course, Cell cell) {
    return !course->strand.within || bitset_has(course->strand.within->members, cell);
}

static inline bool course_demands(const Course *course, Cell cell) {
    return course->strand.through && bitset_has(course->strand.through->members, cell);
}

/* The cells that a route might still take in, by whether their colour is that of its head (0) or
 * not (1). With no colours they are all 0. */
typedef struct Supply {
    uint32_t inner[2]; /* those with a way in and another way out */
    bool has_end[2];   /* some other could be the last */
} Supply;

/* The most cells that can follow the head. */
static inline uint32_t supply_most_cells(const Course *course, Supply supply) {
    if (!course->colours)
        return supply.inner[0] + (supply.has_end[0] && !course->strand.closed);
    uint32_t cells = MIN(2 * supply.inner[1], 2 * supply.inner[0] + 1);
    return cells + (supply.has_end[(cells + 1) % 2] && !course->strand.closed);
}

#endif
