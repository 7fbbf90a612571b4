#include "lang/itinerary_order.h"

#include <string.h>

#define NO_ROUTE UINT32_MAX

typedef struct {
    uint32_t count;
    bool *fits;         /* by route, then by strand */
    uint32_t *route_of; /* by strand */
    bool *is_tried;     /* by strand */
} Matcher;

static Route route_for(const Strand *strand, Route route) {
    route.count -=
        strand->closed && route.count > 1 && route.cells[0] == route.cells[route.count - 1];
    return route;
}

static bool route_fits(const Tour *tour, const Strand *strand, Route route) {
    route = route_for(strand, route);
    Cell last = route.cells[route.count - 1];
    if ((strand->size > 0 && route.count != strand->size) ||
        (route.count > 1 && last == route.cells[0]) ||
        (strand->closed &&
         (route.count < 3 || link_between(&tour->links, last, route.cells[0]) == NO_LINK)))
        return false;
    uint32_t met = 0;
    for (uint32_t i = 0; i < route.count; i++) {
        if (strand->within && !bitset_has(strand->within->members, route.cells[i]))
            return false;
        met += strand->through && bitset_has(strand->through->members, route.cells[i]);
    }
    return !strand->through || met >= strand->through->size;
}

/* Finds the route a free strand, or else one whose route can move. It goes no deeper than there are
 * strands, and those are few. */
static bool seat_route(Matcher *matcher, uint32_t route) { /* NOLINT(misc-no-recursion) */
    const bool *fits = matcher->fits + (size_t)route * matcher->count;
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t strand = 0; strand < matcher->count; strand++) {
            uint32_t holder = matcher->route_of[strand];
            if (!fits[strand] || matcher->is_tried[strand] || (pass == 0 && holder != NO_ROUTE))
                continue;
            matcher->is_tried[strand] = true;
            if (holder == NO_ROUTE || seat_route(matcher, holder)) {
                matcher->route_of[strand] = route;
                return true;
            }
        }
    }
    return false;
}

static bool match_routes(Arena *arena, const Tour *tour, Route *routes, uint32_t count) {
    Matcher matcher = {count, ARENA_NEW(arena, bool, (size_t)count *count),
                       ARENA_NEW(arena, uint32_t, count), ARENA_NEW(arena, bool, count)};
    const Route *given = arena_copy(arena, routes, count, sizeof *routes);
    Route *misfits = ARENA_NEW(arena, Route, count);
    if (!matcher.fits || !matcher.route_of || !matcher.is_tried || !given || !misfits)
        return false;
    memset(matcher.route_of, 0xff, count * sizeof *matcher.route_of);
    for (uint32_t route = 0, misfit_count = 0; route < count; route++) {
        for (uint32_t strand = 0; strand < count; strand++)
            matcher.fits[route * count + strand] =
                route_fits(tour, &tour->strands[strand], given[route]);
        memset(matcher.is_tried, 0, count * sizeof(bool));
        if (!seat_route(&matcher, route))
            misfits[misfit_count++] = given[route];
    }
    for (uint32_t strand = 0; strand < count; strand++)
        routes[strand] =
            matcher.route_of[strand] == NO_ROUTE ? *misfits++ : given[matcher.route_of[strand]];
    return true;
}

bool order_routes(Arena *arena, const Tour *tour, Route *routes, uint32_t count) {
    if (count != tour->strand_count)
        return true;
    if (count > 1 && !match_routes(arena, tour, routes, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        routes[i] = route_for(&tour->strands[i], routes[i]);
    return true;
}
