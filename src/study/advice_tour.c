/* Advice on a tour: whether it can still be finished, as a smaller tour for the engines. */
#include "study/advice.h"

#include <string.h>

/* The terms of a tour that begins with some cells. */
typedef struct {
    Arena arena;
    Puzzle puzzle;
    Tour tour;
    Route begun;
    uint32_t *places;   /* by cell: its number in `begun`, or 0 */
    const char *record; /* of a `route`: the measure of the longest */
} Remainder;

static bool clashes_with_visits(const Remainder *rest) {
    for (uint32_t i = 0; i < rest->tour.visit_count; i++) {
        Visit visit = rest->tour.visits[i];
        if (rest->places[visit.cell] && rest->places[visit.cell] != visit.number)
            return true;
    }
    return false;
}

/* Pins the cells so far to their numbers, which suits any terms. */
static void pin_cells(Remainder *rest) {
    Tour *tour = &rest->tour;
    Visit *visits = ARENA_NEW(&rest->arena, Visit, (size_t)rest->begun.count + tour->visit_count);
    if (!visits)
        return;
    uint32_t count = 0;
    for (; count < rest->begun.count; count++)
        visits[count] = (Visit){rest->begun.cells[count], count + 1};
    for (uint32_t i = 0; i < tour->visit_count; i++)
        if (tour->visits[i].number > rest->begun.count)
            visits[count++] = tour->visits[i];
    tour->visits = visits;
    tour->visit_count = count;
}

static bool may_cut(const Tour *tour) {
    return tour->aim == AIM_COVER && tour->motion_count == 0 && tour->compartment_count == 0 &&
           !tour->uncrossed && !tour->congruent && !tour->strands->within &&
           !tour->strands->through;
}

static void renumber_links(Remainder *rest, const Cell *renumbered, uint32_t count) {
    Links old = rest->tour.links;
    uint32_t *first = ARENA_NEW(&rest->arena, uint32_t, (size_t)count + 1);
    Cell *to = ARENA_NEW(&rest->arena, Cell, old.first[old.cell_count]);
    uint32_t *direction = ARENA_NEW(&rest->arena, uint32_t, old.first[old.cell_count]);
    uint32_t kept = 0;
    for (Cell cell = 0; cell < old.cell_count && !rest->arena.failed; cell++) {
        if (renumbered[cell] == NO_CELL)
            continue;
        for (uint32_t link = old.first[cell]; link < old.first[cell + 1]; link++)
            if (renumbered[old.to[link]] != NO_CELL) {
                to[kept] = renumbered[old.to[link]];
                direction[kept++] = old.direction[link];
            }
        first[renumbered[cell] + 1] = kept;
    }
    rest->tour.links = (Links){count, first, to, direction, old.is_two_way};
}

/* Takes the cells so far off the board, but for the ends. What is left is an open tour with visits
 * only at its own ends, which the fast engines take. */
static void cut_cells(Remainder *rest) {
    Puzzle *puzzle = &rest->puzzle;
    Tour *tour = &rest->tour;
    bool closed = tour->strands->closed;
    uint32_t done = rest->begun.count;
    Cell *renumbered = ARENA_NEW(&rest->arena, Cell, puzzle->cell_count);
    CellInfo *cells = ARENA_NEW(&rest->arena, CellInfo, puzzle->cell_count);
    Visit *visits = ARENA_NEW(&rest->arena, Visit, (size_t)tour->visit_count + 2);
    Strand *strand = ARENA_NEW(&rest->arena, Strand, 1);
    if (rest->arena.failed)
        return;
    uint32_t count = 0;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        uint32_t place = rest->places[cell];
        bool stays = place == 0 || place == done || (closed && place == 1);
        cells[count] = puzzle->cells[cell];
        renumbered[cell] = stays ? count++ : NO_CELL;
    }
    uint32_t due = 0;
    visits[due++] = (Visit){renumbered[rest->begun.cells[done - 1]], 1};
    for (uint32_t i = 0; i < tour->visit_count; i++)
        if (tour->visits[i].number > done)
            visits[due++] = (Visit){renumbered[tour->visits[i].cell],
                                    MIN(tour->visits[i].number, puzzle->cell_count) - done + 1};
    if (closed)
        visits[due++] = (Visit){renumbered[rest->begun.cells[0]], count};
    renumber_links(rest, renumbered, count);
    strand->size = count;
    tour->strands = strand;
    tour->visits = visits;
    tour->visit_count = due;
    puzzle->cells = cells;
    puzzle->cell_count = count;
}

/* A text that only routes of one length share. NULL when memory is out. */
static const char *measure_of(Arena *arena, const Puzzle *puzzle, Route route) {
    bool closed = puzzle->tour->strands->closed;
    double roughly = 0;
    return puzzle->tour->aim == AIM_MOST_DISTANCE
               ? route_distance(arena, puzzle, route, closed, &roughly)
               : arena_format(arena, "%u", route_moves(route, closed));
}

/* For a whole route that begins with the cells so far, and that no other such route beats. */
static Prospect against_record(Remainder *rest, Route route) {
    const char *measure = measure_of(&rest->arena, &rest->puzzle, route);
    if (!measure)
        return (Prospect){0};
    return (Prospect){.status = strcmp(measure, rest->record) == 0 ? LF_SOLVED : LF_IMPOSSIBLE,
                      .length = route.count - rest->begun.count};
}

static Prospect ask_of_remainder(const Bench *bench, Remainder *rest) {
    rest->places = ARENA_NEW(&rest->arena, uint32_t, rest->puzzle.cell_count);
    if (!rest->places || budget_spent(bench->budget))
        return (Prospect){0};
    for (uint32_t i = 0; i < rest->begun.count; i++)
        rest->places[rest->begun.cells[i]] = i + 1;
    if (clashes_with_visits(rest))
        return (Prospect){.status = LF_IMPOSSIBLE};
    (rest->begun.count > 1 && may_cut(&rest->tour) ? cut_cells : pin_cells)(rest);
    rest->puzzle.tour = &rest->tour;
    Answer answer = rest->arena.failed
                        ? (Answer){0}
                        : study_ask(bench->study, &rest->puzzle, QUESTION_SOLVE, &rest->arena);
    if (rest->record && answer.status == LF_SOLVED)
        return answer.optimal ? against_record(rest, answer.itinerary.routes[0]) : (Prospect){0};
    return prospect_of_answer(&answer, bench->results);
}

/* The length is the number of cells still to visit. */
static Prospect prospect_of_route(const Bench *bench, const Puzzle *puzzle, Route route,
                                  const char *record) {
    Remainder rest = {.arena = {.budget = bench->results->budget},
                      .puzzle = *puzzle,
                      .tour = *puzzle->tour,
                      .begun = route,
                      .record = record};
    bool is_full = route.count >=
                   MIN(puzzle->cell_count, advice_most_stops(puzzle->tour, puzzle->tour->strands));
    Prospect found = {.status = LF_IMPOSSIBLE};
    if ((is_full || record) && !judge_itinerary(&rest.arena, puzzle, (Itinerary){1, &route}).reason)
        found = record ? against_record(&rest, route) : (Prospect){.status = LF_SOLVED};
    if (!is_full && found.status == LF_IMPOSSIBLE)
        found = ask_of_remainder(bench, &rest);
    if (rest.arena.failed)
        found = (Prospect){0};
    if (!record)
        found.length = puzzle->cell_count - route.count;
    arena_free(&rest.arena);
    return found;
}

/* To win a `route` is to match the longest, which must therefore be known first. */
static Prospect prospect_here(const Bench *bench, const Puzzle *puzzle, Route route,
                              const char **record) {
    if (puzzle->tour->aim == AIM_COVER)
        return prospect_of_route(bench, puzzle, route, NULL);
    Answer best = study_ask(bench->study, puzzle, QUESTION_SOLVE, bench->results);
    if (best.status != LF_SOLVED)
        return prospect_of_answer(&best, bench->results);
    *record = best.optimal ? measure_of(bench->results, puzzle, best.itinerary.routes[0]) : NULL;
    if (!*record)
        return (Prospect){0};
    return route.count == 0
               ? (Prospect){.status = LF_SOLVED, .length = best.itinerary.routes[0].count}
               : prospect_of_route(bench, puzzle, route, *record);
}

static bool is_legal_so_far(const Bench *bench, const Puzzle *puzzle, Route route) {
    Arena arena = {.budget = bench->results->budget};
    TourFault fault = judge_itinerary(&arena, puzzle, (Itinerary){1, &route});
    bench->results->failed |= arena.failed;
    arena_free(&arena);
    return !fault.reason || fault.place >= route.count;
}

Advice advise_on_tour(const Bench *bench, const Puzzle *puzzle, Route route) {
    const Tour *tour = puzzle->tour;
    Cell last = route.count > 0 ? route.cells[route.count - 1] : NO_CELL;
    Cell *cells = ARENA_NEW(bench->results, Cell, (size_t)route.count + 1);
    Advice advice = {.candidates = ARENA_NEW(bench->results, Candidate, puzzle->cell_count)};
    if (!cells || !advice.candidates)
        return (Advice){0};
    for (uint32_t i = 0; i < route.count; i++)
        cells[i] = route.cells[i];
    const char *record = NULL;
    advice.here = prospect_here(bench, puzzle, route, &record);
    /* A closed tour with no visit may be begun anywhere. */
    bool all_alike = tour->aim == AIM_COVER && route.count == 0 && tour->strands->closed &&
                     tour->visit_count == 0;
    Route longer = {route.count + 1, cells};
    bool has_room = route.count < advice_most_stops(tour, tour->strands);
    for (Cell cell = 0; has_room && cell < puzzle->cell_count; cell++) {
        cells[route.count] = cell;
        if ((last != NO_CELL && tour->straight_moves == 0 &&
             link_between(&tour->links, last, cell) == NO_LINK) ||
            (!all_alike && !is_legal_so_far(bench, puzzle, longer)))
            continue;
        Prospect after = advice.here.status != LF_SOLVED || all_alike
                             ? advice.here
                             : prospect_of_route(bench, puzzle, longer, record);
        if (after.status == LF_ERROR)
            return advice_refused(after.reason);
        after.length = advice.here.length;
        const char *name = puzzle->cells[cell].name;
        advice.candidates[advice.count++] = (Candidate){
            {"visit", ".", last == NO_CELL ? name : puzzle->cells[last].name, name, name, true},
            after};
    }
    return advice;
}
