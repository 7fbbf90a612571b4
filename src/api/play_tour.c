/* lf_play for tours and routes. The referee judges only whole solutions, so a part of one is put to
 * it under looser terms, which ask nothing of how it ends. */
#include "api/play.h"
#include "lang/itinerary.h"
#include "study/advice.h"

typedef struct {
    Playing *playing;
    const Puzzle *puzzle;
    const Tour *tour;
    uint32_t count;
    Route *routes; /* in the order in which they were played */
} Outing;

/* The fault in one route, taken alone as the whole of a strand or as its beginning. A reason lives
 * in `arena`. */
static TourFault judge_alone(Arena *arena, const Outing *outing, const Strand *strand, Route route,
                             bool is_whole) {
    Puzzle puzzle = *outing->puzzle;
    Tour tour = *outing->tour;
    puzzle.tour = &tour;
    if (tour.strand_count > 1)
        tour = (Tour){.links = tour.links,
                      .aim = AIM_MOST_MOVES,
                      .strand_count = 1,
                      .strands = strand,
                      .uncrossed = tour.uncrossed};
    TourFault fault = judge_itinerary(arena, &puzzle, (Itinerary){1, &route});
    if (is_whole || fault.place < route.count)
        return fault;
    uint32_t most = advice_most_stops(&tour, strand);
    return route.count > most ? (TourFault){fault.reason, 0, most} : (TourFault){0};
}

/* No fault if it suits some strand, and otherwise the one that lets it go farthest. */
static TourFault judge_route(Arena *arena, const Outing *outing, Route route, bool is_whole) {
    TourFault latest = {0};
    for (uint32_t i = 0; i < outing->tour->strand_count; i++) {
        TourFault fault = judge_alone(arena, outing, &outing->tour->strands[i], route, is_whole);
        if (!fault.reason)
            return fault;
        if (i == 0 || fault.place > latest.place)
            latest = fault;
    }
    return latest;
}

static bool route_passes(const Outing *outing, Route route, bool is_whole) {
    Arena arena = {.budget = outing->playing->arena->budget};
    bool passes = !judge_route(&arena, outing, route, is_whole).reason;
    outing->playing->arena->failed |= arena.failed;
    arena_free(&arena);
    return passes;
}

/* Marks the cells that are named, and stops at the first fault. */
static TourFault judge_outing(const Outing *outing, bool *taken) {
    Arena *arena = outing->playing->arena;
    for (uint32_t r = 0; r < outing->count; r++) {
        Route route = outing->routes[r];
        if (r == outing->tour->strand_count)
            return (TourFault){arena_format(arena, "The puzzle asks for only %u.", r), r, 0};
        TourFault fault = judge_route(arena, outing, route, r + 1 < outing->count);
        fault.route = r;
        for (uint32_t i = 0; i < (fault.reason ? fault.place : route.count); i++) {
            if (taken[route.cells[i]])
                return (TourFault){arena_format(arena, "Another tour has already used %s.",
                                                outing->puzzle->cells[route.cells[i]].name),
                                   r, i};
            taken[route.cells[i]] = true;
        }
        if (fault.reason)
            return fault;
    }
    return (TourFault){0};
}

/* To the cell `to`, which begins route `route` if `from` is NO_CELL. */
static lf_move visit_move(const Outing *outing, uint32_t route, Cell from, Cell to) {
    const CellInfo *cells = outing->puzzle->cells;
    bool parts = from == NO_CELL && route > 0;
    return (lf_move){.rule = "visit",
                     .piece = ".",
                     .from = from == NO_CELL ? NULL : cells[from].name,
                     .to = cells[to].name,
                     .text = parts ? arena_format(outing->playing->arena, "/ %s", cells[to].name)
                                   : cells[to].name,
                     .counts = from != NO_CELL || outing->tour->aim == AIM_COVER};
}

static bool may_begin_on(const Tour *tour, Cell cell) {
    if (tour->visit_count > 0 && tour->visits[0].number == 1 && tour->visits[0].cell != cell)
        return false;
    for (uint32_t i = 0; i < tour->strand_count; i++)
        if (!tour->strands[i].within || bitset_has(tour->strands[i].within->members, cell))
            return true;
    return false;
}

static Cell cell_beyond(const Links *links, Cell cell, uint32_t direction) {
    for (uint32_t link = links->first[cell]; link < links->first[cell + 1]; link++)
        if (links->direction[link] == direction)
            return links->to[link];
    return NO_CELL;
}

static void offer_steps(const Outing *outing, Route route, const bool *taken) {
    const Links *links = &outing->tour->links;
    Cell *cells = ARENA_NEW(outing->playing->arena, Cell, (size_t)route.count + 1);
    if (!cells)
        return;
    for (uint32_t i = 0; i < route.count; i++)
        cells[i] = route.cells[i];
    Cell last = cells[route.count - 1];
    for (uint32_t link = links->first[last]; link < links->first[last + 1]; link++) {
        for (Cell to = links->to[link]; to != NO_CELL && !taken[to];) {
            cells[route.count] = to;
            if (route_passes(outing, (Route){route.count + 1, cells}, false))
                playing_offer(outing->playing, visit_move(outing, 0, last, to));
            to = outing->tour->straight_moves > 0 ? cell_beyond(links, to, links->direction[link])
                                                  : NO_CELL;
        }
    }
}

static void offer_cells(const Outing *outing, const bool *taken) {
    uint32_t count = outing->count;
    if (count > 0)
        offer_steps(outing, outing->routes[count - 1], taken);
    if (count == outing->tour->strand_count ||
        (count > 0 && !route_passes(outing, outing->routes[count - 1], true)))
        return;
    for (Cell cell = 0; cell < outing->puzzle->cell_count; cell++)
        if (!taken[cell] && may_begin_on(outing->tour, cell))
            playing_offer(outing->playing, visit_move(outing, count, NO_CELL, cell));
}

/* Leaves only what comes before the fault. */
static void stop_at_fault(Outing *outing, TourFault fault) {
    Report *report = outing->playing->report;
    Route *route = &outing->routes[fault.route];
    Cell next = fault.place < route->count ? route->cells[fault.place] : route[1].cells[0];
    report->replay.illegal_move = outing->puzzle->cells[next].name;
    report->summary.status = LF_ILLEGAL;
    report->summary.reason = fault.reason;
    route->count = fault.place;
    outing->count = fault.route + (fault.place > 0);
}

/* A route is drawn closed only once it is finished. */
static bool is_shown_closed(const Outing *outing, uint32_t r) {
    if (r + 1 == outing->count && !outing->playing->report->summary.complete)
        return false;
    Route route = outing->routes[r];
    for (uint32_t i = 0; i < outing->tour->strand_count; i++) {
        const Strand *strand = &outing->tour->strands[i];
        if (strand->closed &&
            !judge_alone(outing->playing->arena, outing, strand, route, true).reason)
            return true;
    }
    return false;
}

static void record_outing(const Outing *outing) {
    Arena *arena = outing->playing->arena;
    Report *report = outing->playing->report;
    lf_summary *summary = &report->summary;
    lf_route *shown = ARENA_NEW(arena, lf_route, outing->count);
    LIST_OF(lf_move) steps = {0};
    for (uint32_t r = 0; r < outing->count && !arena->failed; r++) {
        Route route = outing->routes[r];
        const char **names = ARENA_NEW(arena, const char *, route.count);
        for (uint32_t i = 0; names && i < route.count; i++) {
            lf_move step =
                visit_move(outing, r, i > 0 ? route.cells[i - 1] : NO_CELL, route.cells[i]);
            names[i] = step.to;
            (void)LIST_ADD(arena, steps, step);
        }
        shown[r] = (lf_route){route.count, names, is_shown_closed(outing, r)};
        summary->length +=
            outing->tour->aim == AIM_COVER ? route.count : route_moves(route, shown[r].closed);
        if (outing->tour->aim == AIM_MOST_DISTANCE)
            summary->distance = route_distance(arena, outing->puzzle, route, shown[r].closed,
                                               &report->rough_distance);
    }
    report->itinerary = (Itinerary){outing->count, outing->routes};
    report->routes = shown;
    report->replay.steps = steps.at;
    summary->move_count = steps.count;
}

/* Also says whether the routes are a solution as they stand. */
static bool read_outing(Outing *outing, const char *cells) {
    Playing *playing = outing->playing;
    Puzzle as_played = *outing->puzzle;
    Tour no_strands = {.links = outing->tour->links};
    as_played.tour = &no_strands;
    ItineraryRead read = read_itinerary(playing->arena, &as_played, cells);
    if (!read.is_read) {
        set_error_in_moves(playing->result, playing->puzzle, &read.error);
        return false;
    }
    ItineraryRead ordered = read_itinerary(playing->arena, outing->puzzle, cells);
    outing->count = read.itinerary.count;
    outing->routes =
        arena_copy(playing->arena, read.itinerary.routes, outing->count, sizeof(Route));
    if (playing->arena->failed)
        return false;
    bool complete = !judge_itinerary(playing->arena, outing->puzzle, ordered.itinerary).reason;
    playing->report->summary.complete = complete;
    /* A closed route may name its first cell again at its end. */
    for (uint32_t r = 0; r < outing->count; r++) {
        Route *route = &outing->routes[r];
        route->count -= (complete || r + 1 < outing->count) && route->count > 1 &&
                        route->cells[0] == route->cells[route->count - 1];
    }
    return true;
}

void playing_tour(Playing *playing, const char *cells) {
    Report *report = playing->report;
    Outing outing = {.playing = playing, .puzzle = report->puzzle, .tour = report->puzzle->tour};
    bool *taken = ARENA_NEW(playing->arena, bool, outing.puzzle->cell_count);
    if (!taken || (!playing_is_blank(cells) && !read_outing(&outing, cells)))
        return;
    TourFault fault = judge_outing(&outing, taken);
    report->summary.status = LF_SOLVED;
    if (fault.reason)
        stop_at_fault(&outing, fault);
    else
        offer_cells(&outing, taken);
    report->summary.goal = report->summary.complete && playing->choices.count == 0;
    record_outing(&outing);
}
