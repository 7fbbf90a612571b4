/* Setting a finished drawing square to the page. */
#include "draw/untangle_part.h"

#include "base/keyset.h"

#include <string.h>

enum { MOST_AXES = 48, GRID_POINTS_PER_TIE = 5 };

static void turn_onto(const Spot *spots, uint32_t count, Spot axis, Spot *turned) {
    double length = spot_distance(axis, (Spot){0, 0});
    Spot unit = length > 1e-6 ? (Spot){axis.x / length, axis.y / length} : (Spot){1, 0};
    for (Cell cell = 0; cell < count; cell++)
        turned[cell] = (Spot){spots[cell].x * unit.x + spots[cell].y * unit.y,
                              spots[cell].y * unit.x - spots[cell].x * unit.y};
}

/* Which way the cells' own order runs across and down a drawing that is centred on 0. */
static Spot drift_of(const Knot *knot, const Spot *spots) {
    Spot drift = {0, 0};
    for (Cell cell = 0; cell < knot->graph.cell_count; cell++) {
        drift.x += spots[cell].x * knot->original[cell];
        drift.y += spots[cell].y * knot->original[cell];
    }
    return drift;
}

static double mirror_likeness(const Spot *spots, uint32_t count) {
    double likeness = 0;
    for (Cell cell = 0; count <= UNTANGLE_SMALL && cell < count; cell++) {
        double least = 0.3;
        for (Cell other = 0; other < count; other++)
            least = fmin(least, fabs(spots[cell].x + spots[other].x) +
                                    fabs(spots[cell].y - spots[other].y));
        likeness += 1 - least / 0.3;
    }
    return likeness / count;
}

/* Level and upright ties, a mirror line down the middle, width, and cells in reading order. */
static double squareness(const Knot *knot, const Spot *spots) {
    const Tangle *graph = &knot->graph;
    double level = 0;
    for (const Tie *tie = graph->ties; tie < graph->ties + graph->tie_count; tie++) {
        Spot a = spots[tie->from];
        Spot b = spots[tie->to];
        level += fmax(0, 1 - 6 * fmin(fabs(a.x - b.x), fabs(a.y - b.y)));
    }
    Spot spread = {1e-9, 1e-9};
    for (Cell cell = 0; cell < graph->cell_count; cell++)
        spread = (Spot){spread.x + spots[cell].x * spots[cell].x,
                        spread.y + spots[cell].y * spots[cell].y};
    Spot drift = drift_of(knot, spots);
    return 1.5 * level / graph->tie_count + 0.5 * mirror_likeness(spots, graph->cell_count) +
           spread.x / (spread.x + spread.y) +
           0.1 * fabs(drift.y) / (fabs(drift.x) + fabs(drift.y) + 1e-9);
}

static void centre(Spot *spots, uint32_t count) {
    Spot middle = {0, 0};
    for (Cell cell = 0; cell < count; cell++)
        middle = (Spot){middle.x + spots[cell].x / count, middle.y + spots[cell].y / count};
    for (Cell cell = 0; cell < count; cell++)
        spots[cell] = (Spot){spots[cell].x - middle.x, spots[cell].y - middle.y};
}

/* The axes tried lie along or across a tie, or the way from the centre to a cell. */
static Spot best_axis(Knot *knot, const Spot *spots) {
    const Tangle *graph = &knot->graph;
    uint32_t count = MIN(graph->tie_count, MOST_AXES);
    Spot best = {1, 0};
    double most = -1;
    for (uint32_t i = 0; i < 4 * count; i++) {
        Tie tie = graph->ties[(uint64_t)(i / 4) * graph->tie_count / count];
        Spot from = i & 2 ? (Spot){0, 0} : spots[tie.from];
        Spot axis = {spots[tie.to].x - from.x, spots[tie.to].y - from.y};
        if (i & 1)
            axis = (Spot){-axis.y, axis.x};
        turn_onto(spots, graph->cell_count, axis, knot->pull);
        double score = squareness(knot, knot->pull);
        if (score > most) {
            most = score;
            best = axis;
        }
    }
    return best;
}

/* The step of a grid that a tie nearly is, or (0, 0). A diagonal must be a better match. */
static Spot grid_step(Spot from, Spot to) {
    double across = fabs(to.x - from.x);
    double down = fabs(to.y - from.y);
    Spot signs = {copysign(1, to.x - from.x), copysign(1, to.y - from.y)};
    if (fmin(across, down) > 0.75 * fmax(across, down))
        return signs;
    return (Spot){down < 0.45 * across ? signs.x : 0, across < 0.45 * down ? signs.y : 0};
}

static bool find_grid(const Knot *knot, const Spot *spots, Spot *grid) {
    grid[0] = (Spot){0, 0};
    for (Cell cell = 1; cell < knot->graph.cell_count; cell++) {
        bool is_placed = false;
        for (uint32_t i = knot->around.first[cell]; i < knot->around.first[cell + 1]; i++) {
            Cell from = knot->around.next[i];
            if (from > cell)
                continue;
            Spot step = grid_step(spots[from], spots[cell]);
            Spot place = {grid[from].x + step.x, grid[from].y + step.y};
            if (is_placed && spot_distance(place, grid[cell]) > 0.5)
                return false;
            grid[cell] = place;
            is_placed = true;
        }
        for (Cell other = 0; other < cell; other++)
            if (fabs(grid[other].x - grid[cell].x) + fabs(grid[other].y - grid[cell].y) < 0.5)
                return false;
    }
    return true;
}

void knot_square(Knot *knot, Spot *spots) {
    const Tangle *graph = &knot->graph;
    centre(spots, graph->cell_count);
    turn_onto(spots, graph->cell_count, best_axis(knot, spots), spots);
    Spot drift = drift_of(knot, spots);
    for (Cell cell = 0; cell < graph->cell_count; cell++)
        spots[cell] =
            (Spot){spots[cell].x * copysign(1, drift.x), spots[cell].y * copysign(1, drift.y)};
    if (find_grid(knot, spots, knot->pull) &&
        (graph->cell_count > UNTANGLE_SMALL ||
         untangle_crossings(graph->ties, graph->tie_count, knot->pull) <=
             untangle_crossings(graph->ties, graph->tie_count, spots)))
        memcpy(spots, knot->pull, graph->cell_count * sizeof *spots);
}

/* Whether the point was free. It is now taken. */
static bool claim_point(KeySet *taken, long x, long y, bool *failed) {
    uint64_t key = (uint64_t)(uint32_t)x << 32 | (uint32_t)y;
    uint32_t count = taken->count;
    uint32_t number = keyset_add(taken, &key);
    *failed = *failed || number == NO_KEY;
    return *failed || number == count;
}

/* Walks a square spiral outwards. */
static Spot free_point_near(KeySet *taken, Spot spot, bool *failed) {
    long x = lround(spot.x * GRID_POINTS_PER_TIE);
    long y = lround(spot.y * GRID_POINTS_PER_TIE);
    for (long leg = 0, walked = 0; !claim_point(taken, x, y, failed);) {
        *(leg % 2 ? &y : &x) += leg % 4 < 2 ? 1 : -1;
        if (++walked > leg / 2) {
            leg++;
            walked = 0;
        }
    }
    return (Spot){(double)x / GRID_POINTS_PER_TIE, (double)y / GRID_POINTS_PER_TIE};
}

bool knot_spread(Knot *knot, Spot *spots) {
    KeySet taken = {.budget = knot->arena->budget, .words = 1};
    bool failed = false;
    for (Cell cell = 0; cell < knot->graph.cell_count; cell++)
        if (knot->pinned[cell])
            claim_point(&taken, lround(spots[cell].x * GRID_POINTS_PER_TIE),
                        lround(spots[cell].y * GRID_POINTS_PER_TIE), &failed);
    for (Cell cell = 0; cell < knot->graph.cell_count; cell++)
        if (!knot->pinned[cell])
            spots[cell] = free_point_near(&taken, spots[cell], &failed);
    keyset_free(&taken);
    return !failed;
}
