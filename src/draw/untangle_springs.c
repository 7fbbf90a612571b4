/* Drawing by stress: two cells want to be as far apart as the shortest way between them is long. */
#include "draw/untangle_part.h"

#include <string.h>

enum { PIVOTS = 40, SHAKES = 24, STRAIGHTENINGS = 60, LINE_STIFFNESS = 3 };

void knot_measure(const Knot *knot, Cell from, Cell shunned, uint32_t *steps, Cell *queue) {
    memset(steps, 0xff, knot->graph.cell_count * sizeof *steps);
    steps[from] = 0;
    queue[0] = from;
    for (uint32_t head = 0, end = 1; head < end; head++) {
        Cell cell = queue[head];
        for (uint32_t i = knot->around.first[cell]; i < knot->around.first[cell + 1]; i++) {
            Cell next = knot->around.next[i];
            if (steps[next] == UNTANGLE_FAR && next != shunned) {
                steps[next] = steps[cell] + 1;
                queue[end++] = next;
            }
        }
    }
}

static Spring spring_between(Cell a, Cell b, uint32_t steps) {
    if (steps == UNTANGLE_FAR)
        return (Spring){a, b, 1, 0, true};
    return (Spring){a, b, steps, 1.0 / steps / steps, true};
}

/* Along a line the cells want their full distance, and round a loop that of the chord. */
static void stiffen(Knot *knot, const GraphLine *line) {
    double angle = UNTANGLE_TURN / 2 / line->length;
    for (uint32_t i = 0; line->length <= knot->graph.cell_count && i < line->length; i++)
        for (uint32_t j = 0; j < i; j++) {
            if (line->cells[i] == line->cells[j])
                continue;
            Spring *spring = knot_spring(knot, line->cells[i], line->cells[j]);
            double length = line->closed ? sin(angle * (i - j)) / sin(angle) : i - j;
            if (length > 2 * spring->length)
                continue; /* there is a much shorter way between them */
            spring->length = length;
            spring->stiffness = (i - j > 1 ? LINE_STIFFNESS : 1) / length / length;
        }
}

static void join_all(Knot *knot, uint32_t *steps, Cell *queue) {
    for (Cell a = 1; a < knot->graph.cell_count; a++) {
        knot_measure(knot, a, NO_CELL, steps, queue);
        for (Cell b = 0; b < a; b++)
            knot->springs[knot->spring_count++] = spring_between(a, b, steps[b]);
    }
    /* Pins need not keep to the graph's distances, so those between far cells say little. */
    for (uint32_t i = 0; knot->graph.pin_count > 0 && i < knot->spring_count; i++)
        if (knot->springs[i].length > 1 && knot->pinned[knot->springs[i].b])
            knot->springs[i].stiffness /= 10;
    for (uint32_t i = 0; i < knot->graph.line_count; i++)
        stiffen(knot, &knot->graph.lines[i]);
}

/* A few cells, each as far as can be from the others, stand for all those near them. */
static bool join_to_pivots(Knot *knot, uint32_t *steps, Cell *queue) {
    uint32_t count = knot->graph.cell_count;
    uint32_t *nearest = ARENA_NEW(knot->arena, uint32_t, count);
    if (!nearest)
        return false;
    memset(nearest, 0xff, count * sizeof *nearest);
    for (uint32_t made = 0, pivot = 0; made < PIVOTS; made++) {
        knot_measure(knot, pivot, NO_CELL, steps, queue);
        Cell farthest = 0;
        for (Cell cell = 0; cell < count; cell++) {
            nearest[cell] = MIN(nearest[cell], steps[cell]);
            farthest = nearest[cell] > nearest[farthest] ? cell : farthest;
            if (steps[cell] < 2 || steps[cell] == UNTANGLE_FAR)
                continue;
            Spring spring = spring_between(cell, pivot, steps[cell]);
            spring.stiffness *= fmin((double)count / PIVOTS, steps[cell]);
            spring.moves_b = false;
            knot->springs[knot->spring_count++] = spring;
        }
        pivot = farthest;
    }
    for (uint32_t i = 0; i < knot->graph.tie_count; i++)
        knot->springs[knot->spring_count++] =
            spring_between(knot->graph.ties[i].from, knot->graph.ties[i].to, 1);
    return true;
}

bool knot_make_springs(Knot *knot) {
    size_t count = knot->graph.cell_count;
    bool is_small = count <= UNTANGLE_SMALL;
    size_t most = is_small ? count * count / 2 : count * PIVOTS + knot->graph.tie_count;
    uint32_t *steps = ARENA_NEW(knot->arena, uint32_t, count);
    Cell *queue = ARENA_NEW(knot->arena, Cell, count);
    knot->springs = ARENA_NEW(knot->arena, Spring, most);
    knot->order = ARENA_NEW(knot->arena, uint32_t, most);
    if (!steps || !queue || !knot->springs || !knot->order)
        return false;
    for (uint32_t i = 0; i < most; i++)
        knot->order[i] = i;
    if (!is_small)
        return join_to_pivots(knot, steps, queue);
    join_all(knot, steps, queue);
    return true;
}

static void shuffle_springs(Knot *knot) {
    for (uint32_t i = knot->spring_count; i > 1; i--) {
        uint32_t other = (uint32_t)(knot_random(knot) * i);
        uint32_t kept = knot->order[i - 1];
        knot->order[i - 1] = knot->order[other];
        knot->order[other] = kept;
    }
}

static void tug(const Knot *knot, const Spring *spring, double force, Spot *spots) {
    Spot *a = &spots[spring->a];
    Spot *b = &spots[spring->b];
    double distance = spot_distance(*a, *b) + 1e-9;
    double share = MIN(spring->stiffness * force, 1) * (distance - spring->length) / distance / 2;
    Spot move = {(a->x - b->x) * share, (a->y - b->y) * share};
    if (!knot->pinned[spring->a])
        *a = (Spot){a->x - move.x, a->y - move.y};
    if (!knot->pinned[spring->b] && spring->moves_b)
        *b = (Spot){b->x + move.x, b->y + move.y};
}

void knot_shake(Knot *knot, Spot *spots) {
    Spot near = {0, 0};
    for (Cell cell = 0; cell < knot->graph.cell_count; cell++) {
        if (knot->pinned[cell]) {
            near = spots[cell];
            continue;
        }
        spots[cell].x = near.x + 4 * knot_random(knot) - 2;
        spots[cell].y = near.y + 4 * knot_random(knot) - 2;
    }
    double force = 1;
    for (uint32_t i = 0; i < knot->spring_count; i++)
        force = fmax(force, knot->springs[i].length * knot->springs[i].length);
    double fading = pow(0.05 / force, 1.0 / (SHAKES - 1));
    for (uint32_t shake = 0; shake < SHAKES; shake++) {
        if (shake % 4 == 0)
            shuffle_springs(knot);
        for (uint32_t i = 0; i < knot->spring_count; i++)
            tug(knot, &knot->springs[knot->order[i]], force, spots);
        force *= fading;
    }
}

void knot_relax(Knot *knot, Spot *spots, uint32_t rounds) {
    uint32_t count = knot->graph.cell_count;
    for (uint32_t round = 0; round < rounds; round++) {
        memset(knot->pull, 0, count * sizeof *knot->pull);
        memset(knot->load, 0, count * sizeof *knot->load);
        for (const Spring *at = knot->springs; at < knot->springs + knot->spring_count; at++) {
            Spot a = spots[at->a];
            Spot b = spots[at->b];
            double share = at->stiffness * (1 - at->length / (spot_distance(a, b) + 1e-9));
            knot->pull[at->a].x += (b.x - a.x) * share;
            knot->pull[at->a].y += (b.y - a.y) * share;
            knot->load[at->a] += at->stiffness;
            if (!at->moves_b)
                continue;
            knot->pull[at->b].x += (a.x - b.x) * share;
            knot->pull[at->b].y += (a.y - b.y) * share;
            knot->load[at->b] += at->stiffness;
        }
        /* All move at once, so each stops a little short of where it would go alone. */
        for (Cell cell = 0; cell < count; cell++)
            if (!knot->pinned[cell] && knot->load[cell] > 0) {
                spots[cell].x += 0.9 * knot->pull[cell].x / knot->load[cell];
                spots[cell].y += 0.9 * knot->pull[cell].y / knot->load[cell];
            }
    }
}

/* Drops the line's cells on the straight line through their middle, parallel to its two ends. */
static void straighten_line(const Knot *knot, const GraphLine *line, Spot *spots) {
    Spot first = spots[line->cells[0]];
    Spot last = spots[line->cells[line->length - 1]];
    double length = spot_distance(first, last);
    if (length < 1e-6)
        return;
    Spot across = {(first.y - last.y) / length, (last.x - first.x) / length};
    double middle = 0;
    for (uint32_t i = 0; i < line->length; i++)
        middle += spots[line->cells[i]].x * across.x + spots[line->cells[i]].y * across.y;
    for (uint32_t i = 0; i < line->length; i++) {
        Spot *spot = &spots[line->cells[i]];
        double off = spot->x * across.x + spot->y * across.y - middle / line->length;
        if (!knot->pinned[line->cells[i]])
            *spot = (Spot){spot->x - off * across.x, spot->y - off * across.y};
    }
}

void knot_straighten(const Knot *knot, Spot *spots) {
    for (uint32_t round = 0; round < STRAIGHTENINGS; round++)
        for (uint32_t i = 0; i < knot->graph.line_count; i++)
            if (!knot->graph.lines[i].closed && knot->graph.lines[i].length > 2)
                straighten_line(knot, &knot->graph.lines[i], spots);
}
