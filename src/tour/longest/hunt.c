#include "tour/longest/hunt.h"

#include <string.h>

enum { WORK_PER_POLL = 1 << 18 };

bool record_init(Record *record, const Course *course, Arena *arena) {
    *record = (Record){.cells = ARENA_NEW(arena, Cell, course->links.cell_count),
                       .length = ARENA_NEW(arena, int64_t, course->surds.count + 8)};
    return !arena->failed;
}

static void record_set(Record *record, const Course *course, Route route, const int64_t *length) {
    record->count = route.count;
    memcpy(record->cells, route.cells, route.count * sizeof *route.cells);
    memcpy(record->length, length, course->surds.count * sizeof *length);
}

void record_copy(Record *to, const Record *from, const Course *course) {
    record_set(to, course, (Route){from->count, from->cells}, from->length);
    to->part = from->part;
    to->tally = from->tally;
}

bool hunt_init(Hunt *hunt, Quarry *quarry, Arena *arena) {
    const Course *course = quarry->course;
    *hunt =
        (Hunt){.quarry = quarry,
               .next_options = ARENA_NEW(arena, uint32_t, (size_t)course->links.cell_count + 1)};
    return trail_init(&hunt->trail, course, arena) && record_init(&hunt->record, course, arena);
}

void hunt_poll(Hunt *hunt) {
    const Course *course = hunt->quarry->course;
    uint64_t work = hunt->trail.work;
    hunt->next_poll = MIN(work + WORK_PER_POLL, hunt->work_limit);
    hunt->has_stopped |= work >= hunt->work_limit || budget_spent(course->budget) ||
                         atomic_load(&hunt->quarry->settled) < hunt->part;
    Route best = {hunt->record.count, hunt->record.cells};
    if (hunt->reports)
        budget_report(course->budget, "searching", route_moves(best, course->strand.closed), work);
}

static void settle(Hunt *hunt) {
    uint64_t settled = atomic_load(&hunt->quarry->settled);
    while (hunt->part < settled)
        if (atomic_compare_exchange_weak(&hunt->quarry->settled, &settled, hunt->part))
            break;
    hunt->has_stopped = true;
}

/* Straight moves may pass over other cells on the way back, so the referee is asked. */
static bool is_legal_backwards(const Course *course, Route route) {
    Arena arena = {.budget = course->budget};
    Puzzle puzzle = *course->puzzle;
    puzzle.tour = course->tour;
    Cell *cells = ARENA_NEW(&arena, Cell, route.count);
    for (uint32_t i = 0; cells && i < route.count; i++)
        cells[i] = route.cells[route.count - 1 - i];
    Route back = {route.count, cells};
    bool is_legal = cells && !judge_itinerary(&arena, &puzzle, (Itinerary){1, &back}).reason;
    arena_free(&arena);
    return is_legal;
}

/* Of a loop that can be run either way, the way to the lesser neighbour of the start is kept. */
static bool is_backwards(const Course *course, Route route) {
    if (!course->is_loop || route.cells[1] < route.cells[route.count - 1])
        return false;
    if (course->tour->straight_moves)
        return is_legal_backwards(course, route);
    for (uint32_t i = 0; !course->links.is_two_way && i < route.count; i++)
        if (link_between(&course->links, route.cells[(i + 1) % route.count], route.cells[i]) ==
            NO_LINK)
            return false;
    return true;
}

static uint64_t share_of(const Course *course, Route route) {
    unsigned meetings = 1;
    for (uint32_t i = 1; course->is_loop && i < route.count; i++)
        meetings += course->orbits[route.cells[i]] == route.cells[0];
    return (uint64_t)TALLY_UNIT * course->orbit_sizes[route.cells[0]] / meetings;
}

static int compare_with_record(const Hunt *hunt, const int64_t *length) {
    const Record *record = &hunt->record;
    return record->count ? surds_compare(&hunt->quarry->course->surds, length, record->length) : 1;
}

bool hunt_wants(const Hunt *hunt, const int64_t *length) {
    return compare_with_record(hunt, length) >= !hunt->quarry->wants_ties;
}

void hunt_offer(Hunt *hunt, Route route, const int64_t *length) {
    const Quarry *quarry = hunt->quarry;
    const Course *course = quarry->course;
    int order = compare_with_record(hunt, length);
    if (order > 0) {
        record_set(&hunt->record, course, route, length);
        hunt->record.part = hunt->part;
        hunt->record.tally = 0;
        if (!quarry->wants_ties &&
            (quarry->wants_any || surds_compare(&course->surds, length, quarry->ceiling) == 0))
            settle(hunt);
    }
    if (order < 0 || !quarry->wants_ties || is_backwards(course, route))
        return;
    hunt->record.tally += share_of(course, route);
    const TourListener *listener = quarry->listener;
    if (listener && !listener->each(listener->context, (Itinerary){1, &route}))
        settle(hunt);
}

/* Takes note of the trail as it stands, and says which option to try first, if any is worth it. */
static uint32_t arrive(Hunt *hunt) {
    Trail *trail = &hunt->trail;
    if (trail_is_route(trail) && hunt_owns_depth(hunt, trail->depth))
        hunt_offer(hunt, (Route){trail->stop_count, trail->stops}, trail->length);
    if (!trail_look_ahead(trail) || !hunt_wants(hunt, trail->hope))
        return trail_options(trail);
    return trail->depth < FORK_DEPTH ? hunt->forks[trail->depth] : 0;
}

static void search_from(Hunt *hunt, Cell start) {
    Trail *trail = &hunt->trail;
    trail_begin(trail, start);
    hunt->next_options[0] = arrive(hunt);
    while (hunt_goes_on(hunt)) {
        uint32_t option = hunt->next_options[trail->depth];
        if (option < trail_options(trail)) {
            hunt->next_options[trail->depth] += trail->depth < FORK_DEPTH ? FORK_WAYS : 1;
            if (trail_push(trail, option))
                hunt->next_options[trail->depth] = arrive(hunt);
        } else if (trail->depth > 0) {
            trail_pop(trail);
        } else {
            return;
        }
    }
}

void hunt_search_part(Hunt *hunt, uint64_t part) {
    Cell start = hunt->quarry->course->starts[(part - 1) / PARTS_PER_START];
    hunt->part = part;
    hunt->forks[0] = (uint32_t)((part - 1) / FORK_WAYS % FORK_WAYS);
    hunt->forks[1] = (uint32_t)((part - 1) % FORK_WAYS);
    if (hunt->has_stopped || atomic_load(&hunt->quarry->settled) < part)
        return;
    if (hunt->quarry->masks)
        masks_search(hunt, start);
    else
        search_from(hunt, start);
}
