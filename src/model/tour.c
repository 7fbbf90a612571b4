/* The referee of tours. It walks each route one step at a time, and then looks at the whole. */
#include "model/tour.h"

#include "base/text.h"
#include "model/tour_geometry.h"

enum { NAMED_CELLS = 4 }; /* the most that one sentence lists */

typedef struct {
    Arena *arena;
    const Puzzle *puzzle;
    const Tour *tour;
    Itinerary itinerary;
    uint32_t route, place; /* the cell in hand, or the route's count once it has ended */
    uint32_t *owner;       /* by cell: 1 + the route that has used it, or 0 */
    Segment *steps;        /* those taken so far */
    uint32_t step_count;
    uint32_t *finished, *exits; /* by compartment: its cells used, and the steps out of it */
    const char *reason;
} Judge;

/* Records the reason, and is false. */
#define REFUSE(judge, ...) ((judge)->reason = arena_format((judge)->arena, __VA_ARGS__), false)

static const char *name_of(const Judge *judge, Cell cell) {
    return judge->puzzle->cells[cell].name;
}

static const char *noun_of(const Judge *judge) {
    return judge->tour->aim == AIM_COVER ? "tour" : "route";
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

/* The move in hand, as the subject of a sentence: "Move 12, c3-c5,". */
static const char *this_move(const Judge *judge) {
    Route route = judge->itinerary.routes[judge->route];
    const char *from = name_of(judge, route.cells[judge->place - 1]);
    const char *to = name_of(judge, route.cells[judge->place % route.count]);
    if (judge->place == route.count)
        return or_empty(arena_format(judge->arena, "The move back to the start, %s-%s,", from, to));
    return or_empty(arena_format(judge->arena, "Move %u, %s-%s,", judge->place, from, to));
}

/* The cells of a region, or of the board, that no route has used: "a6 and b7". */
static const char *unused_cells(const Judge *judge, const Region *region) {
    Cell named[NAMED_CELLS];
    uint32_t count = 0;
    for (Cell cell = 0; cell < judge->puzzle->cell_count; cell++)
        if (!judge->owner[cell] && (!region || bitset_has(region->members, cell)) &&
            count++ < NAMED_CELLS)
            named[count - 1] = cell;
    Text text = {.arena = judge->arena};
    uint32_t shown = count > NAMED_CELLS ? NAMED_CELLS - 1 : count;
    for (uint32_t i = 0; i < shown; i++) {
        if (i > 0)
            text_add(&text, i + 1 == count ? " and " : ", ");
        text_add(&text, name_of(judge, named[i]));
    }
    if (shown < count)
        text_format(&text, " and %u more cells", count - shown);
    return or_empty(text_string(&text));
}

static bool use_cell(Judge *judge, Cell cell) {
    const Tour *tour = judge->tour;
    const Region *within = tour->strands[judge->route].within;
    if (judge->owner[cell] && judge->owner[cell] != judge->route + 1)
        return REFUSE(judge, "It takes in %s, which tour %u has already used.",
                      name_of(judge, cell), judge->owner[cell]);
    if (judge->owner[cell])
        return REFUSE(judge, "%s comes to %s for a second time.", this_move(judge),
                      name_of(judge, cell));
    if (within && !bitset_has(within->members, cell))
        return REFUSE(judge, "It takes in %s, which is outside region %s.", name_of(judge, cell),
                      within->name);
    judge->owner[cell] = judge->route + 1;
    for (uint32_t i = 0; i < tour->compartment_count; i++)
        judge->finished[i] += bitset_has(tour->compartments[i].members, cell);
    return true;
}

/* A closed tour that began within a compartment may leave it once, and finish it at the end. */
static bool check_exits(Judge *judge, Segment step) {
    const Tour *tour = judge->tour;
    Cell start = judge->itinerary.routes[0].cells[0];
    for (uint32_t i = 0; i < tour->compartment_count; i++) {
        const Region *region = &tour->compartments[i];
        if (!bitset_has(region->members, step.from) || bitset_has(region->members, step.to))
            continue;
        if (judge->exits[i]++ > 0)
            return REFUSE(judge, "%s leaves region %s for a second time.", this_move(judge),
                          region->name);
        if (judge->finished[i] < region->size &&
            !(tour->strands[0].closed && bitset_has(region->members, start)))
            return REFUSE(judge, "%s leaves region %s with %s still to visit.", this_move(judge),
                          region->name, unused_cells(judge, region));
    }
    return true;
}

/* No cell is used twice, so two steps that share an end are successive. */
static bool check_crossings(Judge *judge, Segment step) {
    for (uint32_t i = 0; judge->tour->uncrossed && i < judge->step_count; i++)
        if (segments_cross(judge->puzzle, judge->steps[i], step))
            return REFUSE(judge, "%s crosses the step %s-%s.", this_move(judge),
                          name_of(judge, judge->steps[i].from), name_of(judge, judge->steps[i].to));
    return true;
}

static bool take_step(Judge *judge, Segment step, bool closes) {
    if (!check_exits(judge, step) || !(closes || use_cell(judge, step.to)) ||
        !check_crossings(judge, step))
        return false;
    judge->steps[judge->step_count++] = step;
    return true;
}

static Cell cell_ahead(const Links *links, Cell cell, uint32_t direction) {
    for (uint32_t link = links->first[cell]; link < links->first[cell + 1]; link++)
        if (links->direction[link] == direction)
            return links->to[link];
    return NO_CELL;
}

/* Straight moves are made only on boards where every direction comes to an edge. */
static bool find_direction(const Links *links, Cell from, Cell to, uint32_t *direction) {
    for (uint32_t link = links->first[from]; link < links->first[from + 1]; link++) {
        *direction = links->direction[link];
        for (Cell cell = links->to[link]; cell != NO_CELL;
             cell = cell_ahead(links, cell, *direction))
            if (cell == to)
                return true;
    }
    return false;
}

static bool make_move(Judge *judge, Cell from, Cell to, bool closes) {
    const Links *links = &judge->tour->links;
    if (judge->tour->straight_moves == 0)
        return link_between(links, from, to) != NO_LINK
                   ? take_step(judge, (Segment){from, to}, closes)
                   : REFUSE(judge, "%s is not a step that the %s may take.", this_move(judge),
                            noun_of(judge));
    uint32_t direction = 0;
    if (!find_direction(links, from, to, &direction))
        return REFUSE(judge, "%s is not a straight move that the route may make.",
                      this_move(judge));
    for (Cell next = from; from != to; from = next) {
        next = cell_ahead(links, from, direction);
        if (!take_step(judge, (Segment){from, next}, closes && next == to))
            return false;
    }
    return true;
}

/* `visit` is the first that is still to come. */
static bool check_visit(Judge *judge, Cell cell, uint32_t *visit) {
    const Tour *tour = judge->tour;
    if (*visit == tour->visit_count || tour->visits[*visit].number != judge->place + 1)
        return true;
    Cell wanted = tour->visits[(*visit)++].cell;
    return cell == wanted || REFUSE(judge, "Its cell number %u is %s, but must be %s.",
                                    judge->place + 1, name_of(judge, cell), name_of(judge, wanted));
}

static bool check_late_visits(Judge *judge, Route route, uint32_t visit) {
    if (visit == judge->tour->visit_count)
        return true;
    Visit due = judge->tour->visits[visit];
    Cell last = route.cells[route.count - 1];
    if (due.number != VISIT_LAST)
        return REFUSE(judge, "It ends before its cell number %u, which must be %s.", due.number,
                      name_of(judge, due.cell));
    return last == due.cell || REFUSE(judge, "It ends on %s, but must end on %s.",
                                      name_of(judge, last), name_of(judge, due.cell));
}

static bool check_cover(Judge *judge) {
    for (Cell cell = 0; judge->tour->aim == AIM_COVER && cell < judge->puzzle->cell_count; cell++)
        if (!judge->owner[cell])
            return REFUSE(judge, "It ends with %s still to visit.", unused_cells(judge, NULL));
    return true;
}

static bool check_ending(Judge *judge, Route route, const Strand *strand) {
    uint32_t straight = judge->tour->straight_moves;
    uint32_t moves = route_moves(route, strand->closed);
    if (strand->size > 0 && route.count != strand->size)
        return REFUSE(judge, "It must have %u cells, but has %u.", strand->size, route.count);
    if (straight > 0 && moves != straight)
        return REFUSE(judge, "It must make %u straight moves, but makes %u.", straight, moves);
    if (judge->route + 1 == judge->tour->strand_count && !check_cover(judge))
        return false;
    if (strand->closed && route.count < 3)
        return REFUSE(judge, "A closed %s has at least three cells.", noun_of(judge));
    if (strand->closed && !make_move(judge, route.cells[route.count - 1], route.cells[0], true))
        return false;
    for (uint32_t i = 0; strand->through && i < strand->through->size; i++)
        if (judge->owner[strand->through->cells[i]] != judge->route + 1)
            return REFUSE(judge, "It does not go through %s.",
                          name_of(judge, strand->through->cells[i]));
    return true;
}

static bool check_shape(Judge *judge, Route route) {
    if (!route_is_one_piece(judge->arena, judge->puzzle, route))
        return REFUSE(judge, "Its cells are not all joined edge to edge.");
    return routes_are_congruent(judge->arena, judge->puzzle, judge->itinerary.routes[0], route) ||
           REFUSE(judge, "Its cells do not make the same shape as those of tour 1.");
}

static bool check_route(Judge *judge, Route route) {
    uint32_t visit = 0;
    judge->place = 0;
    if (route.count == 0)
        return REFUSE(judge, "It has no cells.");
    for (; judge->place < route.count; judge->place++) {
        Cell cell = route.cells[judge->place];
        if (cell >= judge->puzzle->cell_count)
            return REFUSE(judge, "Its cell number %u is not on the board.", judge->place + 1);
        if (!(judge->place == 0 ? use_cell(judge, cell)
                                : make_move(judge, route.cells[judge->place - 1], cell, false)) ||
            !check_visit(judge, cell, &visit))
            return false;
    }
    return check_ending(judge, route, &judge->tour->strands[judge->route]) &&
           check_late_visits(judge, route, visit) &&
           (!judge->tour->congruent || check_shape(judge, route));
}

static bool check_symmetry(Judge *judge) {
    Cell *next = ARENA_NEW(judge->arena, Cell, judge->puzzle->cell_count);
    if (!next)
        return false;
    for (Cell cell = 0; cell < judge->puzzle->cell_count; cell++)
        next[cell] = NO_CELL;
    for (uint32_t i = 0; i < judge->step_count; i++)
        next[judge->steps[i].from] = judge->steps[i].to;
    for (uint32_t m = 0; m < judge->tour->motion_count; m++) {
        const Motion *motion = &judge->tour->motions[m];
        for (uint32_t i = 0; i < judge->step_count; i++) {
            Segment step = judge->steps[i];
            Segment image = {motion->image[step.from], motion->image[step.to]};
            if (next[image.from] != image.to && next[image.to] != image.from)
                return REFUSE(judge,
                              "It lacks %s symmetry: it takes the step %s-%s, but none between %s "
                              "and %s.",
                              motion->name, name_of(judge, step.from), name_of(judge, step.to),
                              name_of(judge, image.from), name_of(judge, image.to));
        }
    }
    return true;
}

static void check_itinerary(Judge *judge) {
    Itinerary itinerary = judge->itinerary;
    uint32_t wanted = judge->tour->strand_count;
    if (itinerary.count != wanted) {
        judge->place = itinerary.count > 0 ? itinerary.routes[0].count : 0;
        judge->reason = arena_format(judge->arena, "The puzzle asks for %u %s%s, not %u.", wanted,
                                     noun_of(judge), wanted == 1 ? "" : "s", itinerary.count);
        return;
    }
    for (uint32_t route = 0; route < wanted; route++) {
        judge->route = route;
        if (check_route(judge, itinerary.routes[route]))
            continue;
        if (judge->reason && wanted > 1)
            judge->reason =
                arena_format(judge->arena, "Tour %u is at fault. %s", route + 1, judge->reason);
        return;
    }
    if (judge->tour->motion_count > 0)
        check_symmetry(judge);
}

TourFault judge_itinerary(Arena *arena, const Puzzle *puzzle, Itinerary itinerary) {
    const Tour *tour = puzzle->tour;
    Judge judge = {.arena = arena,
                   .puzzle = puzzle,
                   .tour = tour,
                   .itinerary = itinerary,
                   .owner = ARENA_NEW(arena, uint32_t, puzzle->cell_count),
                   .steps = ARENA_NEW(arena, Segment, puzzle->cell_count),
                   .finished = ARENA_NEW(arena, uint32_t, tour->compartment_count),
                   .exits = ARENA_NEW(arena, uint32_t, tour->compartment_count)};
    if (judge.owner && judge.steps && judge.finished && judge.exits)
        check_itinerary(&judge);
    return (TourFault){judge.reason, judge.route, judge.place};
}
