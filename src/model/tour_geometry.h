/* What the referee of tours needs to know of the places of cells on a grid. */
#ifndef LF_MODEL_TOUR_GEOMETRY_H
#define LF_MODEL_TOUR_GEOMETRY_H

#include "model/tour.h"

typedef struct Segment {
    Cell from, to;
} Segment;

/* Whether two steps have a point in common, other than one cell at which both have an end. */
bool segments_cross(const Puzzle *puzzle, Segment first, Segment second);

/* Each of these is also false when memory is out. No cell comes twice in a route. */
bool route_is_one_piece(Arena *arena, const Puzzle *puzzle, Route route);
bool routes_are_congruent(Arena *arena, const Puzzle *puzzle, Route first, Route second);

#endif
