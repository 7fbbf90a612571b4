/* Reversing a stretch of a tour keeps it a tour if its ends find new neighbours, and moves the
 * cells of the stretch. Such reversals are made at random, unless they take the visits further from
 * their numbers by more than a slack that keeps shrinking to nothing and growing back. */
#include "tour/find/parts.h"

enum { STAGES = 24, STAGE_PER_CELL = 32 }; /* the slack is halved after each stage of tries */
enum { WORK_PER_CELL = 20000, MOST_WORK = 100000000, WORK_BETWEEN_POLLS = 1 << 18 };

typedef struct {
    const Tour *tour;
    Cell *order;
    uint32_t *places;
    uint32_t count;
} Timing;

/* How far the visits are from their numbers once the places from `low` to `high` are reversed. */
static uint64_t error_after(const Timing *timing, uint32_t low, uint32_t high) {
    uint64_t error = 0;
    for (uint32_t i = 0; i < timing->tour->visit_count; i++) {
        Visit visit = timing->tour->visits[i];
        uint32_t place = timing->places[visit.cell];
        place = place >= low && place <= high ? low + high - place : place;
        uint32_t due =
            visit.number - (timing->tour->strands[0].closed ? timing->tour->visits[0].number : 1);
        error += MAX(place, due) - MIN(place, due);
    }
    return error;
}

static bool can_reverse(const Timing *timing, uint32_t low, uint32_t high) {
    const Tour *tour = timing->tour;
    const Cell *order = timing->order;
    bool closed = tour->strands[0].closed;
    if (low >= high || high >= timing->count)
        return false;
    bool joins_before = low == 0
                            ? !closed && tour->visits[0].number != 1
                            : link_between(&tour->links, order[low - 1], order[high]) != NO_LINK;
    if (high + 1 == timing->count && !closed)
        return joins_before && tour->visits[tour->visit_count - 1].number != timing->count;
    return joins_before &&
           link_between(&tour->links, order[low], order[(high + 1) % timing->count]) != NO_LINK;
}

static void reverse(const Timing *timing, uint32_t low, uint32_t high) {
    for (; low < high; low++, high--) {
        Cell cell = timing->order[low];
        timing->order[low] = timing->order[high];
        timing->order[high] = cell;
        timing->places[timing->order[low]] = low;
        timing->places[cell] = high;
    }
}

bool keep_visits(Loom *loom, Arena *arena, const Tour *tour, Cell *order) {
    const Links *links = &tour->links;
    uint32_t count = links->cell_count;
    Timing timing = {tour, order, ARENA_NEW(arena, uint32_t, count), count};
    if (!timing.places)
        return false;
    for (uint32_t i = 0; i < count; i++)
        timing.places[order[i]] = i;
    uint64_t stop = loom->work + MIN((uint64_t)WORK_PER_CELL * count, MOST_WORK);
    uint64_t error = error_after(&timing, 0, 0);
    for (uint64_t tries = 0, poll = 0; error > 0; tries++) {
        if (loom->work > stop || (loom->work > poll && budget_spent(loom->budget)))
            return false;
        poll = loom->work > poll ? loom->work + WORK_BETWEEN_POLLS : poll;
        loom->work += 2;
        Cell a = random_below(&loom->seed, count);
        uint32_t degree = links->first[a + 1] - links->first[a];
        Cell b = links->to[links->first[a] + random_below(&loom->seed, degree)];
        uint32_t shift = random_below(&loom->seed, 2);
        uint32_t low = MIN(timing.places[a], timing.places[b]) + shift;
        uint32_t high = MAX(timing.places[a], timing.places[b]) + shift - 1;
        if (!can_reverse(&timing, low, high))
            continue;
        uint64_t slack = (uint64_t)count >> MIN(tries / count / STAGE_PER_CELL % STAGES, 31);
        uint64_t after = error_after(&timing, low, high);
        loom->work += tour->visit_count;
        if (after > error + slack)
            continue;
        reverse(&timing, low, high);
        loom->work += (high - low) / 8;
        error = after;
    }
    return true;
}
