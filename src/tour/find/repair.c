/* Puts a puzzle's terms to the heuristic, and lets the referee judge what comes out. */
#include "tour/find/find.h"

#include "tour/find/parts.h"

#include <string.h>

enum {
    PATIENCE = 10000,
    MOST_TRIES = 64,
    TIMETABLE_FACTOR = 8,
    /* Another try is begun only while the work so far is below the sum of these. */
    WORK_FOR_TRIES = 4000000,
    WORK_FOR_TRIES_PER_CELL = 600
};

static uint32_t place_of(const Tour *tour, Visit visit) {
    return MIN(visit.number, tour->links.cell_count) - 1;
}

static bool is_an_end(const Tour *tour, Visit visit) {
    return place_of(tour, visit) == 0 || place_of(tour, visit) == tour->links.cell_count - 1;
}

/* Whether there are visits that do more than fix the ends, or say where a closed tour begins. */
static bool has_timetable(const Tour *tour) {
    for (uint32_t i = 0; i < tour->visit_count; i++)
        if (!is_an_end(tour, tour->visits[i]))
            return !tour->strands[0].closed || tour->visit_count > 1;
    return false;
}

/* A closed tour whose first and last cells are given is a path between them. */
static bool is_free_circuit(const Tour *tour) {
    return tour->strands[0].closed && (tour->visit_count < 2 || has_timetable(tour));
}

bool repair_suits(const Tour *tour) {
    return tour->aim == AIM_COVER && tour->strand_count == 1 && tour->links.is_two_way &&
           !tour->uncrossed && tour->links.cell_count >= 3 &&
           (tour->motion_count > 0) + (tour->compartment_count > 0) + has_timetable(tour) < 2;
}

static const uint8_t *list_ends(Arena *arena, const Tour *tour) {
    uint32_t count = tour->links.cell_count;
    uint8_t *ends = ARENA_NEW(arena, uint8_t, count);
    if (!ends)
        return NULL;
    memset(ends, MAY_BEGIN | MAY_END, count);
    for (uint32_t i = 0; i < tour->visit_count; i++) {
        uint8_t flag = place_of(tour, tour->visits[i]) == 0 ? MAY_BEGIN : MAY_END;
        for (Cell cell = 0; is_an_end(tour, tour->visits[i]) && cell < count; cell++)
            ends[cell] &= (uint8_t)(cell == tour->visits[i].cell ? flag : ~flag);
    }
    return ends;
}

/* Turns a closed tour until its first visit is in that place. */
static bool turn_to(Arena *arena, const Tour *tour, Cell *order, uint32_t place) {
    uint32_t count = tour->links.cell_count;
    const Cell *old = arena_copy(arena, order, count, sizeof *order);
    uint32_t at = 0;
    while (old && at < count && old[at] != tour->visits[0].cell)
        at++;
    for (uint32_t i = 0; old && i < count; i++)
        order[(place + i) % count] = old[(at + i) % count];
    return old != NULL;
}

static bool try_once(Loom *loom, Arena *arena, const Tour *tour, Cell *order) {
    const uint8_t *ends = is_free_circuit(tour) ? NULL : list_ends(arena, tour);
    if (arena->failed)
        return false;
    bool found = tour->compartment_count ? weave_compartments(loom, arena, tour, ends, order)
                 : tour->motion_count    ? weave_images(loom, arena, tour, ends, order)
                 : ends                  ? weave_path(loom, &tour->links, ends, order)
                                         : weave_circuit(loom, &tour->links, order);
    if (found && has_timetable(tour))
        found = (ends || turn_to(arena, tour, order, 0)) && keep_visits(loom, arena, tour, order);
    return found && (ends || tour->visit_count == 0 ||
                     turn_to(arena, tour, order, place_of(tour, tour->visits[0])));
}

Answer repair_find(const TourTask *task) {
    Puzzle puzzle = *task->puzzle;
    puzzle.tour = task->tour;
    uint32_t count = task->tour->links.cell_count;
    Cell *order = ARENA_NEW(task->results, Cell, count);
    Route *route = arena_copy(task->results, &(Route){count, order}, 1, sizeof *route);
    uint64_t most_work = WORK_FOR_TRIES + (uint64_t)WORK_FOR_TRIES_PER_CELL * count;
    if (has_timetable(task->tour))
        most_work *= TIMETABLE_FACTOR;
    if (task->effort)
        most_work = MIN(most_work, task->effort);
    budget_explain(task->budget, "Covering the board with circuits, and splicing them into one.");
    Loom loom = {.budget = task->budget, .patience = PATIENCE};
    for (unsigned i = 0; order && route && i < MOST_TRIES && loom.work < most_work; i++) {
        loom.thins_ends = i % 2 == 0;
        Arena arena = {.budget = task->budget};
        bool found = try_once(&loom, &arena, task->tour, order) &&
                     !judge_itinerary(&arena, &puzzle, (Itinerary){1, route}).reason &&
                     !arena.failed;
        arena_free(&arena);
        if (found)
            return (Answer){.status = LF_SOLVED,
                            .length = route_moves(*route, task->tour->strands[0].closed),
                            .itinerary = {1, route}};
        if (budget_spent(task->budget))
            break;
    }
    return (Answer){.limit = budget_limit(task->budget)};
}
