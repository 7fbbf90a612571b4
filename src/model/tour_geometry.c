#include "model/tour_geometry.h"

#include "model/surd.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    int64_t x, y;
} Spot;

static Spot spot_of(const Puzzle *puzzle, Cell cell) {
    return (Spot){puzzle->cells[cell].column, puzzle->cells[cell].row};
}

/* On which side of the line from a to b the spot is: 1, -1, or 0 for on it. */
static int side_of(Spot a, Spot b, Spot spot) {
    int64_t area = (b.x - a.x) * (spot.y - a.y) - (b.y - a.y) * (spot.x - a.x);
    return (area > 0) - (area < 0);
}

static bool is_between(Spot a, Spot b, Spot spot) {
    return side_of(a, b, spot) == 0 &&
           (a.x - spot.x) * (b.x - spot.x) + (a.y - spot.y) * (b.y - spot.y) < 0;
}

bool segments_cross(const Puzzle *puzzle, Segment first, Segment second) {
    Spot a = spot_of(puzzle, first.from);
    Spot b = spot_of(puzzle, first.to);
    Spot c = spot_of(puzzle, second.from);
    Spot d = spot_of(puzzle, second.to);
    if (side_of(a, b, c) * side_of(a, b, d) < 0 && side_of(c, d, a) * side_of(c, d, b) < 0)
        return true;
    return is_between(a, b, c) || is_between(a, b, d) || is_between(c, d, a) ||
           is_between(c, d, b) || (first.from == second.to && first.to == second.from);
}

static int compare_spots(const void *first, const void *second) {
    const Spot *a = first;
    const Spot *b = second;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a->x > b->x) - (a->x < b->x);
}

/* The route's cells under one of the eight turns and reflections, sorted, with the first at 0. */
static void fill_shape(const Puzzle *puzzle, Route route, unsigned image, Spot *shape) {
    for (uint32_t i = 0; i < route.count; i++) {
        Spot spot = spot_of(puzzle, route.cells[i]);
        spot = (Spot){image & 1 ? -spot.x : spot.x, image & 2 ? -spot.y : spot.y};
        shape[i] = image & 4 ? (Spot){spot.y, spot.x} : spot;
    }
    qsort(shape, route.count, sizeof *shape, compare_spots);
    for (uint32_t i = route.count; i-- > 0;)
        shape[i] = (Spot){shape[i].x - shape[0].x, shape[i].y - shape[0].y};
}

bool route_is_one_piece(Arena *arena, const Puzzle *puzzle, Route route) {
    static const Spot sides[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    Spot *shape = ARENA_NEW(arena, Spot, route.count);
    Spot *queue = ARENA_NEW(arena, Spot, route.count);
    bool *reached = ARENA_NEW(arena, bool, route.count);
    if (!shape || !queue || !reached)
        return false;
    fill_shape(puzzle, route, 0, shape);
    uint32_t count = 1;
    queue[0] = shape[0];
    reached[0] = true;
    for (uint32_t i = 0; i < count; i++) {
        for (size_t side = 0; side < LENGTH_OF(sides); side++) {
            Spot beside = {queue[i].x + sides[side].x, queue[i].y + sides[side].y};
            const Spot *found = bsearch(&beside, shape, route.count, sizeof *shape, compare_spots);
            if (found && !reached[found - shape]) {
                reached[found - shape] = true;
                queue[count++] = beside;
            }
        }
    }
    return count == route.count;
}

bool routes_are_congruent(Arena *arena, const Puzzle *puzzle, Route first, Route second) {
    Spot *wanted = ARENA_NEW(arena, Spot, first.count);
    Spot *shape = ARENA_NEW(arena, Spot, second.count);
    if (!wanted || !shape || first.count != second.count)
        return false;
    fill_shape(puzzle, first, 0, wanted);
    for (unsigned image = 0; image < 8; image++) {
        fill_shape(puzzle, second, image, shape);
        if (memcmp(shape, wanted, first.count * sizeof *shape) == 0)
            return true;
    }
    return false;
}

const char *route_distance(Arena *arena, const Puzzle *puzzle, Route route, bool closed,
                           double *roughly) {
    SurdSum sum = {.arena = arena};
    for (uint32_t i = 0; i < route_moves(route, closed); i++) {
        Spot a = spot_of(puzzle, route.cells[i]);
        Spot b = spot_of(puzzle, route.cells[(i + 1) % route.count]);
        surd_add(&sum, 1, (uint64_t)((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)));
    }
    if (roughly)
        *roughly = surd_roughly(&sum);
    return surd_text(&sum);
}
