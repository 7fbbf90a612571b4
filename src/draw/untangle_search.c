/* Choosing among drawings of a small graph, and undoing their crossings. */
#include "draw/untangle_part.h"

#include <string.h>

enum { MOST_TIES_JUDGED = 400, MOST_TIES_POLISHED = 120, SWEEPS = 36 };
enum { FRAMES = 24, FRAME_ROUNDS = 80 };

/* The room that a cell needs from another cell and from a tie, and the price of having none. */
#define CELL_ROOM 0.8
#define TIE_ROOM 0.45
#define CROWDING 12.0
#define BENDING 12.0
/* The price of a crossing in a finished drawing, and while they are being undone. */
#define CROSSING 0.6
#define BANNED_CROSSING 12.0
#define SYMMETRIC_DISCOUNT 0.25

typedef struct Search {
    Knot *knot;
    Spot *best, *trial;
    double best_cost;
    uint32_t *steps;
    Cell *queue;
    bool *framed;
} Search;

static double side_of(Spot from, Spot to, Spot spot) {
    return (to.x - from.x) * (spot.y - from.y) - (to.y - from.y) * (spot.x - from.x);
}

/* Ties with a cell in common do not cross, since that cell is on neither side. */
static bool ties_cross(Spot a, Spot b, Spot c, Spot d) {
    return side_of(a, b, c) * side_of(a, b, d) < -1e-12 &&
           side_of(c, d, a) * side_of(c, d, b) < -1e-12;
}

uint32_t untangle_crossings(const Tie *ties, uint32_t tie_count, const Spot *spots) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < tie_count; i++)
        for (uint32_t j = 0; j < i; j++)
            count += ties_cross(spots[ties[i].from], spots[ties[i].to], spots[ties[j].from],
                                spots[ties[j].to]);
    return count;
}

double untangle_clearance(Spot spot, Spot from, Spot to) {
    Spot way = {to.x - from.x, to.y - from.y};
    double along = ((spot.x - from.x) * way.x + (spot.y - from.y) * way.y) /
                   (way.x * way.x + way.y * way.y + 1e-12);
    along = MAX(0, MIN(1, along));
    return spot_distance(spot, (Spot){from.x + along * way.x, from.y + along * way.y});
}

static double crowding(double distance, double room) {
    return distance < room ? CROWDING * (1 - distance / room) * (1 - distance / room) : 0;
}

static double tie_crowding(Spot spot, Spot from, Spot to) {
    if (spot.x < MIN(from.x, to.x) - TIE_ROOM || spot.x > MAX(from.x, to.x) + TIE_ROOM ||
        spot.y < MIN(from.y, to.y) - TIE_ROOM || spot.y > MAX(from.y, to.y) + TIE_ROOM)
        return 0;
    return crowding(untangle_clearance(spot, from, to), TIE_ROOM);
}

static double spring_cost(const Spring *spring, const Spot *spots, double discount) {
    double distance = spot_distance(spots[spring->a], spots[spring->b]);
    return discount * spring->stiffness * (distance - spring->length) *
               (distance - spring->length) +
           crowding(distance, CELL_ROOM);
}

static double cost_of_lying_on_ties(const Tangle *graph, const Spot *spots, Cell cell) {
    double cost = 0;
    for (const Tie *tie = graph->ties; tie < graph->ties + graph->tie_count; tie++)
        if (tie->from != cell && tie->to != cell)
            cost += tie_crowding(spots[cell], spots[tie->from], spots[tie->to]);
    return cost;
}

/* A rule runs along a line and never turns off it, so a bend misleads. */
static double cost_of_bends(const Tangle *graph, const Spot *spots) {
    double cost = 0;
    for (const GraphLine *line = graph->lines; line < graph->lines + graph->line_count; line++)
        for (uint32_t i = 2; !line->closed && i < line->length; i++)
            cost += fmin(0.5, untangle_clearance(spots[line->cells[i - 1]],
                                                 spots[line->cells[i - 2]], spots[line->cells[i]]));
    return BENDING * cost;
}

/* Stretching is multiplied by `discount`. */
static double drawing_cost(const Knot *knot, const Spot *spots, double discount) {
    const Tangle *graph = &knot->graph;
    uint32_t crossings = untangle_crossings(graph->ties, graph->tie_count, spots);
    /* Having none at all is worth a good deal of stretching. */
    double cost = CROSSING * crossings + (crossings > 0 ? 2.0 * graph->cell_count : 0);
    for (uint32_t i = 0; i < knot->spring_count; i++)
        cost += spring_cost(&knot->springs[i], spots, discount);
    for (Cell cell = 0; cell < graph->cell_count; cell++)
        cost += cost_of_lying_on_ties(graph, spots, cell);
    return cost + cost_of_bends(graph, spots);
}

/* The part of the cost that moving one cell can change, or anything from `limit` up. */
static double cell_cost(const Knot *knot, const Spot *spots, Cell cell, double crossing,
                        double limit) {
    const Tangle *graph = &knot->graph;
    double cost = cost_of_lying_on_ties(graph, spots, cell);
    for (Cell other = 0; other < graph->cell_count; other++)
        cost += other == cell ? 0 : spring_cost(knot_spring(knot, cell, other), spots, 1);
    for (uint32_t i = knot->around.first[cell]; cost < limit && i < knot->around.first[cell + 1];
         i++) {
        Cell next = knot->around.next[i];
        for (const Tie *tie = graph->ties; tie < graph->ties + graph->tie_count; tie++)
            if (ties_cross(spots[cell], spots[next], spots[tie->from], spots[tie->to]))
                cost += crossing;
        for (Cell other = 0; other < graph->cell_count; other++)
            if (other != cell && other != next)
                cost += tie_crowding(spots[other], spots[cell], spots[next]);
    }
    return cost;
}

/* Tries a step each way, and if `leaps` also a few places beside the cell's neighbours. */
static void improve_cell(Knot *knot, Spot *spots, Cell cell, double crossing, double step,
                         bool leaps) {
    uint32_t degree = knot->around.first[cell + 1] - knot->around.first[cell];
    double cost = cell_cost(knot, spots, cell, crossing, INFINITY);
    double turns = knot_random(knot);
    for (uint32_t attempt = 0; attempt < (leaps && degree > 0 ? 8U : 4U); attempt++) {
        Spot kept = spots[cell];
        Spot from = attempt < 4
                        ? kept
                        : spots[knot->around.next[knot->around.first[cell] + attempt % degree]];
        Spot move = attempt < 4 ? spot_on_circle(step, turns + attempt / 4.0)
                                : spot_on_circle(0.5 + turns, knot_random(knot));
        spots[cell] = (Spot){from.x + move.x, from.y + move.y};
        double moved = cell_cost(knot, spots, cell, crossing, cost);
        if (moved < cost)
            cost = moved;
        else
            spots[cell] = kept;
    }
}

static void polish(Knot *knot, Spot *spots, double crossing, double step, double last_step) {
    double fading = pow(last_step / step, 1.0 / SWEEPS);
    for (uint32_t sweep = 0; sweep < SWEEPS; sweep++) {
        for (Cell cell = 0; cell < knot->graph.cell_count; cell++)
            if (!knot->pinned[cell])
                improve_cell(knot, spots, cell, crossing, step, step > 0.2);
        step *= fading;
    }
}

/* Keeps the trial if it is the best yet, as it is or with its lines pulled straight. */
static void offer(Search *search, double discount) {
    for (int pass = 0; pass < 1 + (search->knot->graph.line_count > 0); pass++) {
        if (pass > 0)
            knot_straighten(search->knot, search->trial);
        double cost = drawing_cost(search->knot, search->trial, discount);
        if (cost < search->best_cost - 1e-3) {
            search->best_cost = cost;
            memcpy(search->best, search->trial, search->knot->graph.cell_count * sizeof(Spot));
        }
    }
}

static double frame_radius(const Knot *knot) {
    return 0.8 * sqrt(knot->graph.cell_count);
}

/* Puts on a circle the shortest cycle that runs through a tie and on by the `turn`th way out of its
 * end. False if there is none. */
static bool frame_cycle(Search *search, Tie tie, uint32_t turn) {
    const Knot *knot = search->knot;
    const uint32_t *first = &knot->around.first[tie.to];
    Cell onward = knot->around.next[first[0] + turn % (first[1] - first[0])];
    knot_measure(knot, tie.from, tie.to, search->steps, search->queue);
    if (onward == tie.from || search->steps[onward] == UNTANGLE_FAR)
        return false;
    uint32_t length = search->steps[onward] + 2;
    memset(search->framed, 0, knot->graph.cell_count * sizeof(bool));
    search->framed[tie.to] = true;
    search->trial[tie.to] = spot_on_circle(frame_radius(knot), -1.0 / length);
    for (Cell cell = onward;;) {
        search->framed[cell] = true;
        search->trial[cell] =
            spot_on_circle(frame_radius(knot), (double)search->steps[cell] / length);
        if (cell == tie.from)
            return true;
        const Cell *next = &knot->around.next[knot->around.first[cell]];
        while (search->steps[*next] != search->steps[cell] - 1)
            next++;
        cell = *next;
    }
}

/* Tutte's drawing: with a face as the frame, and every other cell amid its neighbours, a well
 * connected planar graph has no crossings. */
static void hang_in_frame(Search *search) {
    Knot *knot = search->knot;
    Spot *spots = search->trial;
    for (uint32_t round = 0; round < FRAME_ROUNDS; round++)
        for (Cell cell = 0; cell < knot->graph.cell_count; cell++) {
            const uint32_t *first = &knot->around.first[cell];
            Spot sum = {0, 0};
            for (uint32_t i = first[0]; i < first[1]; i++) {
                sum.x += spots[knot->around.next[i]].x / (first[1] - first[0]);
                sum.y += spots[knot->around.next[i]].y / (first[1] - first[0]);
            }
            if (!search->framed[cell])
                spots[cell] = sum;
        }
}

/* Amid its one neighbour a leaf would hide, so it is pushed outwards. */
static void push_out_leaves(const Knot *knot, Spot *spots) {
    for (Cell cell = 0; cell < knot->graph.cell_count; cell++) {
        if (knot->around.first[cell + 1] - knot->around.first[cell] != 1)
            continue;
        Spot stem = spots[knot->around.next[knot->around.first[cell]]];
        double scale = 1 + 0.8 / (spot_distance(stem, (Spot){0, 0}) + 1e-4);
        spots[cell] = (Spot){stem.x * scale, stem.y * scale};
    }
}

static bool is_crossed(const Knot *knot, const Spot *spots) {
    return untangle_crossings(knot->graph.ties, knot->graph.tie_count, spots) > 0;
}

/* Tutte's drawing is as symmetric as its frame, but cramped in the middle, so that is magnified. */
static void offer_magnified(Search *search) {
    const Knot *knot = search->knot;
    for (int stage = 0; stage < 4 && !is_crossed(knot, search->trial); stage++) {
        memcpy(knot->pull, search->trial, knot->graph.cell_count * sizeof(Spot));
        offer(search, SYMMETRIC_DISCOUNT);
        for (Cell cell = 0; cell < knot->graph.cell_count; cell++) {
            Spot spot = knot->pull[cell];
            double scale = pow(spot_distance(spot, (Spot){0, 0}) / frame_radius(knot) + 1e-4, -0.2);
            search->trial[cell] = (Spot){spot.x * scale, spot.y * scale};
        }
    }
}

static void try_frames(Search *search) {
    const Tangle *graph = &search->knot->graph;
    for (uint32_t i = 0; i < FRAMES; i++)
        if (frame_cycle(search, graph->ties[i / 3 * graph->tie_count / (FRAMES / 3)], i % 3)) {
            hang_in_frame(search);
            push_out_leaves(search->knot, search->trial);
            offer_magnified(search);
        }
}

/* Only a drawing with no crossing is worth the loss of the springs' symmetry. */
static void uncross(Search *search) {
    Knot *knot = search->knot;
    const Tangle *graph = &knot->graph;
    uint32_t attempts = MIN(10, 2 + 240 / graph->tie_count);
    if (graph->pin_count == 0 && is_crossed(knot, search->best))
        try_frames(search);
    for (uint32_t attempt = 0; attempt < attempts && is_crossed(knot, search->best); attempt++) {
        memcpy(search->trial, search->best, graph->cell_count * sizeof(Spot));
        Tie tie = graph->ties[attempt * graph->tie_count / attempts];
        if (attempt % 2 == 0 && graph->pin_count == 0 && frame_cycle(search, tie, attempt / 2))
            hang_in_frame(search);
        else if (attempt > 1)
            knot_shake(knot, search->trial);
        polish(knot, search->trial, BANNED_CROSSING, 0.6, 0.1);
        if (is_crossed(knot, search->trial))
            continue;
        polish(knot, search->trial, BANNED_CROSSING, 0.2, 0.05);
        polish(knot, search->trial, BANNED_CROSSING, 0.05, 0.005);
        offer(search, 1);
    }
}

static void make_room(Search *search) {
    Knot *knot = search->knot;
    double crowded = 0;
    for (Cell cell = 0; cell < knot->graph.cell_count; cell++) {
        crowded = fmax(crowded, cost_of_lying_on_ties(&knot->graph, search->best, cell));
        for (Cell other = 0; other < cell; other++)
            crowded = fmax(crowded, crowding(spot_distance(search->best[cell], search->best[other]),
                                             CELL_ROOM));
    }
    if (crowded < CROWDING / 8)
        return;
    memcpy(search->trial, search->best, knot->graph.cell_count * sizeof(Spot));
    polish(knot, search->trial, is_crossed(knot, search->best) ? 0 : BANNED_CROSSING, 0.19, 0.005);
    offer(search, 1);
}

bool knot_search(Knot *knot, Spot *spots) {
    const Tangle *graph = &knot->graph;
    uint32_t count = graph->cell_count;
    if (count > UNTANGLE_SMALL || graph->tie_count > MOST_TIES_JUDGED) {
        knot_shake(knot, spots);
        knot_relax(knot, spots, 20);
        return true;
    }
    Search search = {knot,
                     spots,
                     arena_copy(knot->arena, spots, count, sizeof *spots),
                     INFINITY,
                     ARENA_NEW(knot->arena, uint32_t, count),
                     ARENA_NEW(knot->arena, Cell, count),
                     ARENA_NEW(knot->arena, bool, count)};
    if (!search.trial || !search.steps || !search.queue || !search.framed)
        return false;
    if (graph->hint && !is_crossed(knot, graph->hint)) {
        memcpy(search.trial, graph->hint, count * sizeof(Spot));
        offer(&search, SYMMETRIC_DISCOUNT);
    }
    for (uint32_t start = 0; start < MIN(12, 2 + 200 / count); start++) {
        if (start == 0 && graph->hint)
            memcpy(search.trial, graph->hint, count * sizeof(Spot));
        else
            knot_shake(knot, search.trial);
        knot_relax(knot, search.trial, 50);
        offer(&search, 1);
    }
    if (graph->tie_count > MOST_TIES_POLISHED)
        return true;
    if (graph->tie_count > 0 && graph->tie_count + 6 <= 3 * count) /* or else it is not planar */
        uncross(&search);
    make_room(&search);
    return true;
}
