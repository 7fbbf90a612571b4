/* Tours and routes as data, with their plain laws.
 *
 * What counts as one solution:
 * - an open route is its sequence of cells, so a path and its reverse are two;
 * - a closed route with no visit is one whatever its start and direction, and with a visit it is
 *   its numbering;
 * - several routes are counted each by those rules, and two with the same terms are
 *   interchangeable.
 * A closed route has at least three cells. */
#ifndef LF_MODEL_TOUR_H
#define LF_MODEL_TOUR_H

#include "model/puzzle.h"

/* The steps that a tour may take. Those from cell c are numbered first[c] .. first[c + 1] - 1, in
 * rising order of `to`. None is repeated, and none leads back to c. */
typedef struct Links {
    uint32_t cell_count;
    const uint32_t *first;
    const Cell *to;
    const uint32_t *direction; /* as in Action; a straight move keeps to one */
    bool is_two_way;           /* each step can also be taken backwards */
} Links;

typedef struct Region {
    const char *name;
    uint32_t size;
    const Cell *cells;       /* in cell order */
    const uint64_t *members; /* the same, as a bit set */
} Region;

/* The cell is the route's `number`th, counting from 1. Under straight moves, only stops count. */
typedef struct Visit {
    Cell cell;
    uint32_t number;
} Visit;
/* Only where the route's size is not known; in a tour of the whole board it is the cell count. */
#define VISIT_LAST UINT32_MAX

/* The terms of one `tour` or `route` line. */
typedef struct Strand {
    bool closed;
    uint32_t size;         /* in cells; 0 if any will do */
    const Region *within;  /* NULL for the whole board */
    const Region *through; /* NULL, or cells that it must include */
} Strand;

/* A turn or reflection of the board, which must carry the set of steps taken onto itself. The steps
 * may come out reversed, and those of one route may fall on another. */
typedef struct Motion {
    const char *name;
    const Cell *image;
} Motion;

typedef enum {
    AIM_COVER,        /* `tour`: the routes together take in every cell once */
    AIM_MOST_MOVES,   /* `route`: one route, with no cell twice, and as many moves as can be */
    AIM_MOST_DISTANCE /* the same, as long as can be from centre to centre; on a grid or a line */
} TourAim;

typedef struct Tour {
    Links links;
    TourAim aim;
    uint32_t strand_count;
    const Strand *strands;

    /* Only with one strand. They are in rising order, and no cell or number comes twice. */
    uint32_t visit_count;
    const Visit *visits;
    /* Only with one strand under AIM_COVER. Each is entered once, and finished before it is left.
     * A closed tour may begin in the middle of one. They may overlap. */
    uint32_t compartment_count;
    const Region *compartments;
    uint32_t motion_count;
    const Motion *motions;
    /* The strands, which all have the same terms and no region, lie in parts of one shape that are
     * each joined edge to edge. A part may be turned over. Only on a grid, under AIM_COVER. */
    bool congruent;

    /* No two steps, drawn from centre to centre, have a point in common, except successive ones at
     * the cell between them. Only on a grid. */
    bool uncrossed;
    /* Where not 0, a route has exactly this many moves, each of any number of steps in one
     * direction, and uses up every cell that it passes over. Two successive moves may have the same
     * direction. Not under AIM_COVER. */
    uint32_t straight_moves;
} Tour;

/* The cells in order, without the first again at the end. Under straight moves, only the stops. */
typedef struct Route {
    uint32_t count;
    const Cell *cells;
} Route;

/* A solution: a route for each strand, in the strands' order. */
typedef struct Itinerary {
    uint32_t count;
    const Route *routes;
} Itinerary;

/* The number of the step between two cells, or NO_LINK. */
#define NO_LINK UINT32_MAX
static inline uint32_t link_between(const Links *links, Cell from, Cell to) {
    for (uint32_t link = links->first[from]; link < links->first[from + 1]; link++)
        if (links->to[link] == to)
            return link;
    return NO_LINK;
}

static inline uint32_t route_moves(Route route, bool closed) {
    return route.count == 0 || closed ? route.count : route.count - 1;
}

static inline uint32_t itinerary_moves(const Tour *tour, Itinerary itinerary) {
    uint32_t moves = 0;
    for (uint32_t r = 0; r < itinerary.count; r++)
        moves +=
            route_moves(itinerary.routes[r], r < tour->strand_count && tour->strands[r].closed);
    return moves;
}

typedef struct TourFault {
    const char *reason; /* plain sentences; NULL if there is no fault, or if memory ran out */
    /* The first cell that breaks a rule, as places in the itinerary. `place` is the route's count
     * where the fault is only in how or where it ends. */
    uint32_t route, place;
} TourFault;

/* The referee: the first way in which the itinerary fails the puzzle's terms. It does not ask
 * whether a route is the longest. It takes time in proportion to the cells, unless `uncrossed`. */
TourFault judge_itinerary(Arena *arena, const Puzzle *puzzle, Itinerary itinerary);

/* A route's length from centre to centre, exactly, in the one form that lengths are compared in:
 * terms in rising order of their square-free roots, as in "17 + 12 sqrt 2" or "sqrt 5". NULL when
 * memory is out. */
const char *route_distance(Arena *arena, const Puzzle *puzzle, Route route, bool closed,
                           double *roughly);

#endif
