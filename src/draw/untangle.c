/* Splitting a graph into parts, choosing how each is drawn, and setting them side by side. */
#include "draw/untangle_part.h"

#include <stdlib.h>
#include <string.h>

/* A larger part is only listed in rows. */
enum { MOST_CELLS_SPRUNG = 5000 };
#define GAP_BETWEEN_PARTS 1.5

/* The cells order[first .. first + count), and the ties and lines among them. */
typedef struct Part {
    uint32_t first, count, tie_count, line_count;
    Tie *ties;
    GraphLine *lines;
    Spot size;
} Part;

typedef struct Parts {
    const Tangle *whole;
    Part *at;
    uint32_t count;
    Cell *order;
    uint32_t *part_of, *number_in_part; /* by cell */
    Spot *spots;                        /* in the same order as `order` */
} Parts;

static Adjacency adjacency_of(Arena *arena, const Tangle *graph) {
    Adjacency around = {ARENA_NEW(arena, uint32_t, (size_t)graph->cell_count + 2),
                        ARENA_NEW(arena, Cell, 2 * (size_t)graph->tie_count)};
    if (!around.first || !around.next)
        return (Adjacency){0};
    for (uint32_t i = 0; i < graph->tie_count; i++) {
        around.first[graph->ties[i].from + 2]++;
        around.first[graph->ties[i].to + 2]++;
    }
    for (Cell cell = 0; cell < graph->cell_count; cell++)
        around.first[cell + 2] += around.first[cell + 1];
    for (uint32_t i = 0; i < graph->tie_count; i++) {
        around.next[around.first[graph->ties[i].from + 1]++] = graph->ties[i].to;
        around.next[around.first[graph->ties[i].to + 1]++] = graph->ties[i].from;
    }
    return around;
}

static void add_to_part(Parts *parts, Cell cell) {
    Part *part = &parts->at[parts->count];
    if (parts->part_of[cell] != UNTANGLE_FAR)
        return;
    parts->part_of[cell] = parts->count;
    parts->number_in_part[cell] = part->count;
    parts->order[part->first + part->count++] = cell;
}

/* The first part begins with the pinned cells, in the pins' order. */
static void find_parts(Parts *parts, Adjacency around) {
    const Tangle *whole = parts->whole;
    memset(parts->part_of, 0xff, whole->cell_count * sizeof *parts->part_of);
    for (uint32_t i = 0; i < whole->pin_count; i++)
        add_to_part(parts, whole->pins[i].cell);
    for (Cell root = 0, done = 0; done < whole->cell_count; parts->count++) {
        Part *part = &parts->at[parts->count];
        for (part->first = done; part->count == 0; root++)
            add_to_part(parts, root);
        for (; done < part->first + part->count; done++)
            for (uint32_t i = around.first[parts->order[done]];
                 i < around.first[parts->order[done] + 1]; i++)
                add_to_part(parts, around.next[i]);
    }
}

static bool share_out(Arena *arena, Parts *parts) {
    const Tangle *whole = parts->whole;
    const uint32_t *number = parts->number_in_part;
    for (uint32_t i = 0; i < whole->tie_count; i++)
        parts->at[parts->part_of[whole->ties[i].from]].tie_count++;
    for (uint32_t i = 0; i < whole->line_count; i++)
        parts->at[parts->part_of[whole->lines[i].cells[0]]].line_count++;
    for (Part *part = parts->at; part < parts->at + parts->count; part++) {
        part->ties = ARENA_NEW(arena, Tie, part->tie_count);
        part->lines = ARENA_NEW(arena, GraphLine, part->line_count);
        part->tie_count = part->line_count = 0;
        if (!part->ties || !part->lines)
            return false;
    }
    for (const Tie *tie = whole->ties; tie < whole->ties + whole->tie_count; tie++) {
        Part *part = &parts->at[parts->part_of[tie->from]];
        part->ties[part->tie_count++] = (Tie){number[tie->from], number[tie->to]};
    }
    for (uint32_t i = 0; i < whole->line_count; i++) {
        const GraphLine *line = &whole->lines[i];
        Part *part = &parts->at[parts->part_of[line->cells[0]]];
        Cell *cells = ARENA_NEW(arena, Cell, line->length);
        if (!cells)
            return false;
        for (uint32_t j = 0; j < line->length; j++)
            cells[j] = number[line->cells[j]];
        part->lines[part->line_count++] = (GraphLine){line->length, cells, line->closed};
    }
    return true;
}

static int compare_across(const void *a, const void *b) {
    const Spot *first = a;
    const Spot *second = b;
    if (first->x != second->x)
        return first->x < second->x ? -1 : 1;
    return (first->y > second->y) - (first->y < second->y);
}

static double least_distance(Knot *knot, const Spot *spots, uint32_t count) {
    Spot *sorted = memcpy(knot->pull, spots, count * sizeof *spots);
    qsort(sorted, count, sizeof *sorted, compare_across);
    double least = count > 1 ? spot_distance(sorted[0], sorted[1]) : 1;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = i + 1; j < count && sorted[j].x - sorted[i].x < least; j++)
            least = fmin(least, spot_distance(sorted[i], sorted[j]));
    return least;
}

/* A path is drawn straight, and a cycle as a circle unless it is made of straight lines. */
static bool draw_simple(const Knot *knot, Spot *spots) {
    uint32_t count = knot->graph.cell_count;
    const uint32_t *first = knot->around.first;
    bool closed = knot->graph.tie_count == count;
    Cell cell = 0;
    for (Cell other = count; other-- > 0;) {
        if (first[other + 1] - first[other] > 2)
            return false;
        cell = first[other + 1] - first[other] < 2 ? other : cell;
    }
    for (uint32_t i = 0; closed && knot->graph.line_count > 1 && i < knot->graph.line_count; i++)
        if (!knot->graph.lines[i].closed && knot->graph.lines[i].length > 2)
            return false;
    double radius = closed ? 0.5 / sin(UNTANGLE_TURN / 2 / count) : 0;
    for (Cell previous = NO_CELL, i = 0; i < count; i++) {
        spots[cell] = closed ? spot_on_circle(radius, (double)i / count) : (Spot){i, 0};
        const Cell *next = &knot->around.next[first[cell]];
        Cell onward = i + 1 < count ? next[next[0] == previous] : cell;
        previous = cell;
        cell = onward;
    }
    return true;
}

/* Scales the pins so that the ties between them are about a unit long. */
static void set_pins(Knot *knot, Spot *spots) {
    const Tangle *graph = &knot->graph;
    for (Cell cell = 0; cell < graph->pin_count; cell++) {
        knot->pinned[cell] = true;
        spots[cell] = (Spot){graph->pins[cell].x, graph->pins[cell].y};
    }
    double unit = INFINITY;
    for (uint32_t i = 0; i < graph->tie_count; i++)
        if (knot->pinned[graph->ties[i].from] && knot->pinned[graph->ties[i].to])
            unit = fmin(unit, spot_distance(spots[graph->ties[i].from], spots[graph->ties[i].to]));
    unit = isinf(unit) ? 1 : unit;
    for (Cell cell = 0; cell < graph->pin_count; cell++)
        spots[cell] = (Spot){spots[cell].x / unit, spots[cell].y / unit};
}

static void list_in_rows(const Tangle *graph, Spot *spots) {
    uint32_t width = (uint32_t)sqrt(graph->cell_count);
    double top = 0;
    for (Cell cell = 0; cell < graph->pin_count; cell++)
        top = fmax(top, spots[cell].y + 1);
    for (uint32_t i = 0; graph->pin_count + i < graph->cell_count; i++)
        spots[graph->pin_count + i] = (Spot){i % width, top + floor((double)i / width)};
}

static bool draw_knot(Knot *knot, Spot *spots) {
    const Tangle *graph = &knot->graph;
    set_pins(knot, spots);
    if (graph->pin_count == graph->cell_count || (!graph->pin_count && draw_simple(knot, spots)))
        return true;
    if (graph->cell_count > MOST_CELLS_SPRUNG) {
        list_in_rows(graph, spots);
        return true;
    }
    if (!knot_make_springs(knot) || !knot_search(knot, spots))
        return false;
    if (graph->pin_count == 0)
        knot_square(knot, spots);
    return least_distance(knot, spots, graph->cell_count) > 0.2 || knot_spread(knot, spots);
}

/* To a least distance of 1, with its top left at 0. Gives the size. */
static Spot normalise(Knot *knot, Spot *spots) {
    uint32_t count = knot->graph.cell_count;
    double unit = fmax(least_distance(knot, spots, count), 1e-9);
    Spot corner = spots[0];
    Spot size = {0, 0};
    for (Cell cell = 0; cell < count; cell++)
        corner = (Spot){fmin(corner.x, spots[cell].x), fmin(corner.y, spots[cell].y)};
    for (Cell cell = 0; cell < count; cell++) {
        spots[cell] = (Spot){(spots[cell].x - corner.x) / unit, (spots[cell].y - corner.y) / unit};
        size = (Spot){fmax(size.x, spots[cell].x), fmax(size.y, spots[cell].y)};
    }
    return size;
}

static bool draw_part(Arena *scratch, const Parts *parts, Part *part) {
    const Tangle *whole = parts->whole;
    Spot *hint = ARENA_NEW(scratch, Spot, part->count);
    Knot knot = {.arena = scratch,
                 .graph = {part->count, part->tie_count, part->line_count,
                           part == parts->at ? whole->pin_count : 0, part->ties, part->lines,
                           whole->pins, whole->hint && !whole->pin_count ? hint : NULL},
                 .original = parts->order + part->first,
                 .pinned = ARENA_NEW(scratch, bool, part->count),
                 .pull = ARENA_NEW(scratch, Spot, part->count),
                 .load = ARENA_NEW(scratch, double, part->count),
                 .seed = 1};
    knot.around = adjacency_of(scratch, &knot.graph);
    if (!hint || !knot.pinned || !knot.pull || !knot.load || !knot.around.first)
        return false;
    for (Cell cell = 0; whole->hint && cell < part->count; cell++)
        hint[cell] = whole->hint[knot.original[cell]];
    if (!draw_knot(&knot, parts->spots + part->first))
        return false;
    part->size = normalise(&knot, parts->spots + part->first);
    return true;
}

/* In rows, as on shelves, somewhat wider than high. */
static void shelve(const Parts *parts, Spot *spots) {
    double area = 0;
    for (const Part *part = parts->at; part < parts->at + parts->count; part++)
        area += (part->size.x + GAP_BETWEEN_PARTS) * (part->size.y + GAP_BETWEEN_PARTS);
    Spot corner = {0, 0};
    double bottom = 0;
    for (const Part *part = parts->at; part < parts->at + parts->count; part++) {
        if (part > parts->at + 1 && corner.x + part->size.x > 1.3 * sqrt(area))
            corner = (Spot){0, bottom + GAP_BETWEEN_PARTS};
        for (uint32_t i = part->first; i < part->first + part->count; i++)
            spots[parts->order[i]] =
                (Spot){corner.x + parts->spots[i].x, corner.y + parts->spots[i].y};
        corner.x += part->size.x + GAP_BETWEEN_PARTS;
        bottom = fmax(bottom, corner.y + part->size.y);
    }
}

Spot *untangle(Arena *arena, const Tangle *tangle) {
    uint32_t count = tangle->cell_count;
    Arena scratch = {.budget = arena->budget};
    Parts parts = {.whole = tangle,
                   .at = ARENA_NEW(&scratch, Part, count),
                   .order = ARENA_NEW(&scratch, Cell, count),
                   .part_of = ARENA_NEW(&scratch, uint32_t, count),
                   .number_in_part = ARENA_NEW(&scratch, uint32_t, count),
                   .spots = ARENA_NEW(&scratch, Spot, count)};
    Adjacency around = adjacency_of(&scratch, tangle);
    Spot *spots = ARENA_NEW(arena, Spot, count);
    bool drawn = spots && around.first && !scratch.failed;
    if (drawn)
        find_parts(&parts, around);
    drawn = drawn && share_out(&scratch, &parts);
    for (uint32_t i = 0; drawn && i < parts.count; i++)
        drawn = draw_part(&scratch, &parts, &parts.at[i]);
    if (drawn)
        shelve(&parts, spots);
    arena_free(&scratch);
    arena->failed = arena->failed || !drawn;
    return drawn ? spots : NULL;
}
