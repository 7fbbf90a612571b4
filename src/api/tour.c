/* Results about tours and routes. */
#include "study/tour.h"
#include "api/questions.h"
#include "lang/itinerary.h"
#include "view/tour.h"

static void set_itinerary(lf_result *result, Itinerary itinerary) {
    Arena *arena = &result->handle.arena;
    Report *report = &result->report;
    const Tour *tour = report->puzzle->tour;
    lf_route *routes = ARENA_NEW(arena, lf_route, itinerary.count);
    /* A sample's entry outlives the search that lent the itinerary. */
    Route *kept = ARENA_NEW(arena, Route, itinerary.count);
    for (uint32_t r = 0; r < itinerary.count && !arena->failed; r++) {
        Route route = itinerary.routes[r];
        route.cells = arena_copy(arena, route.cells, route.count, sizeof *route.cells);
        if (!route.cells)
            return;
        kept[r] = route;
        const char **names = ARENA_NEW(arena, const char *, route.count);
        for (uint32_t i = 0; names && i < route.count; i++)
            names[i] = report->puzzle->cells[route.cells[i]].name;
        routes[r] = (lf_route){.cell_count = route.count,
                               .cells = names,
                               .closed = r < tour->strand_count && tour->strands[r].closed};
    }
    if (arena->failed || itinerary.count == 0)
        return;
    report->itinerary = itinerary;
    report->itinerary.routes = kept;
    report->routes = routes;
    report->summary.length = itinerary_moves(tour, itinerary);
    if (tour->aim == AIM_MOST_DISTANCE)
        report->summary.distance = route_distance(arena, report->puzzle, itinerary.routes[0],
                                                  routes[0].closed, &report->rough_distance);
}

static void take_tour_answer(lf_result *result, const Answer *answer) {
    lf_summary *summary = &result->report.summary;
    summary->goal = answer->itinerary.count > 0;
    summary->upper_bound = answer->upper_bound;
    if (summary->solutions)
        summary->convention =
            tour_convention(result->report.puzzle->tour, answer->symmetry_count > 0);
    set_itinerary(result, answer->itinerary);
}

static void replay_tour(lf_result *result, const lf_puzzle *puzzle, const char *cells) {
    Arena *arena = &result->handle.arena;
    Report *report = &result->report;
    ItineraryRead read = read_itinerary(arena, report->puzzle, cells);
    if (!read.is_read) {
        set_error_in_moves(result, puzzle, &read.error);
        return;
    }
    TourFault fault = judge_itinerary(arena, report->puzzle, read.itinerary);
    set_itinerary(result, read.itinerary);
    report->summary.status = fault.reason ? LF_ILLEGAL : LF_SOLVED;
    report->summary.reason = fault.reason;
    report->summary.goal = !fault.reason;
}

static bool pass_on(void *context, Itinerary itinerary) {
    Listing *listing = context;
    lf_result *entry = begin_result(listing->puzzle, REPORT_ENTRY);
    if (entry) {
        const Puzzle *puzzle = entry->report.puzzle;
        listing->fault = judge_itinerary(&entry->handle.arena, puzzle, itinerary).reason != NULL;
        entry->report.summary.optimal = puzzle->tour->aim != AIM_COVER;
        set_itinerary(entry, itinerary);
    }
    return listing_pass_on(listing, entry);
}

static Answer list(Listing *listing, Arena *results) {
    const Puzzle *puzzle = listing->puzzle->parsed.puzzle;
    TourTask task = {.budget = &listing->solver->budget,
                     .results = results,
                     .puzzle = puzzle,
                     .tour = puzzle->tour};
    return list_tours(&task, (TourListener){pass_on, listing});
}

const Genre tour_genre = {.take_answer = take_tour_answer, .replay = replay_tour, .list = list};

const lf_route *lf_result_route(const lf_result *result, size_t index) {
    const Report *report = result_report(result);
    return index < report->itinerary.count ? &report->routes[index] : NULL;
}
