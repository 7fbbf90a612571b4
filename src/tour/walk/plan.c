#include "tour/walk/plan.h"

#include <string.h>

bool regions_match(const Region *a, const Region *b) {
    if (!a || !b)
        return a == b;
    return a->size == b->size &&
           (a->size == 0 || memcmp(a->cells, b->cells, a->size * sizeof(Cell)) == 0);
}

bool strands_match(const Strand *a, const Strand *b) {
    return a->closed == b->closed && a->size == b->size && regions_match(a->within, b->within) &&
           regions_match(a->through, b->through);
}

static void order_legs(WalkPlan *plan, bool *placed) {
    const Strand *strands = plan->tour->strands;
    uint32_t count = 0;
    for (uint32_t first = 0; first < plan->leg_count; first++) {
        if (placed[first])
            continue;
        uint32_t begun = count;
        for (uint32_t s = first; s < plan->leg_count; s++) {
            if (placed[s] || !strands_match(&strands[first], &strands[s]))
                continue;
            placed[s] = true;
            plan->legs[count++] =
                (Leg){.strand = &strands[s], .place = s, .repeats = s != first, .anchor = NO_CELL};
        }
        for (uint32_t leg = begun; leg < count; leg++)
            plan->legs[leg].last_alike = count - 1;
    }
}

static void measure_legs(WalkPlan *plan) {
    uint64_t cells = plan->cell_count;
    uint64_t least = 0;
    uint64_t most = 0;
    plan->least_size = plan->cell_count;
    for (uint32_t i = plan->leg_count; i-- > 0;) {
        Leg *leg = &plan->legs[i];
        const Strand *strand = leg->strand;
        uint32_t room = strand->within ? strand->within->size : plan->cell_count;
        leg->least = MAX(strand->size, strand->closed ? 3U : 1U);
        leg->most = strand->size ? MIN(strand->size, room) : room;
        leg->later_least = (uint32_t)MIN(least, cells);
        leg->later_most = (uint32_t)MIN(most, cells);
        least += leg->least;
        most += leg->most;
        plan->is_hopeless |= leg->least > leg->most;
        plan->open_count += !strand->closed;
        plan->most_size = MAX(plan->most_size, leg->most);
        if (plan->leg_count > 1)
            plan->least_size = MIN(plan->least_size, leg->least);
    }
    plan->is_hopeless |= least > cells || most < cells;
}

static void claim_cells(WalkPlan *plan) {
    for (Cell cell = 0; cell < plan->cell_count; cell++)
        plan->owner[cell] = NO_LEG;
    for (uint32_t leg = 0; leg < plan->leg_count; leg++) {
        const Region *through = plan->legs[leg].strand->through;
        for (uint32_t i = 0; through && i < through->size; i++) {
            plan->is_hopeless |= plan->owner[through->cells[i]] != NO_LEG;
            plan->owner[through->cells[i]] = leg;
        }
    }
}

static uint32_t degree_of(const Links *links, Cell cell) {
    return links->first[cell + 1] - links->first[cell];
}

/* A closed leg begins at a cell that no other leg can have, where there is one. */
static void share_cells(WalkPlan *plan) {
    const Links *links = &plan->tour->links;
    for (Cell cell = 0; cell < plan->cell_count; cell++) {
        uint32_t takers = 0;
        for (uint32_t leg = plan->leg_count; leg-- > 0 && takers < 2;)
            if (leg_admits(plan, leg, cell) && takers++ == 0)
                plan->last_leg[cell] = leg;
        plan->is_hopeless |= takers == 0;
        Leg *leg = &plan->legs[plan->last_leg[cell]];
        if (takers == 1 && leg->strand->closed &&
            (leg->anchor == NO_CELL || degree_of(links, cell) < degree_of(links, leg->anchor)))
            leg->anchor = cell;
    }
}

static bool some_leg_joins(const WalkPlan *plan, Cell a, Cell b) {
    for (uint32_t leg = MIN(plan->last_leg[a], plan->last_leg[b]) + 1; leg-- > 0;)
        if (leg_admits(plan, leg, a) && leg_admits(plan, leg, b))
            return true;
    return false;
}

/* With no `to`, it only moves the cursors on, and so counts. */
static void spread_links(const WalkPlan *plan, uint32_t *cursors, Cell *to) {
    const Links *links = &plan->tour->links;
    for (Cell a = 0; a < plan->cell_count; a++) {
        for (uint32_t link = links->first[a]; link < links->first[a + 1]; link++) {
            Cell b = links->to[link];
            if (b < a && (links->is_two_way || link_between(links, b, a) != NO_LINK))
                continue;
            if (!some_leg_joins(plan, a, b))
                continue;
            if (to) {
                to[cursors[a]] = b;
                to[cursors[b]] = a;
            }
            cursors[a]++;
            cursors[b]++;
        }
    }
}

static bool join_cells(Arena *arena, WalkPlan *plan) {
    uint32_t *first = ARENA_NEW(arena, uint32_t, plan->cell_count + 2);
    if (!first)
        return false;
    spread_links(plan, first + 2, NULL);
    for (Cell cell = 0; cell < plan->cell_count; cell++)
        first[cell + 2] += first[cell + 1];
    Cell *to = ARENA_NEW(arena, Cell, first[plan->cell_count + 1]);
    if (!to)
        return false;
    spread_links(plan, first + 1, to);
    plan->around = (Links){plan->cell_count, first, to, NULL, true};
    return true;
}

bool plan_walk(Arena *arena, const Puzzle *puzzle, const Tour *tour, WalkPlan *plan) {
    uint32_t cells = tour->links.cell_count;
    *plan = (WalkPlan){
        .tour = tour,
        .cells = puzzle->cells,
        .cell_count = cells,
        .leg_count = tour->strand_count,
        .legs = ARENA_NEW(arena, Leg, tour->strand_count),
        .owner = ARENA_NEW(arena, uint32_t, cells),
        .last_leg = ARENA_NEW(arena, uint32_t, cells),
        .can_remember = cells <= MOST_REMEMBERED_CELLS && !tour->uncrossed && !tour->motion_count,
    };
    bool *placed = ARENA_NEW(arena, bool, tour->strand_count);
    if (arena->failed)
        return false;
    order_legs(plan, placed);
    measure_legs(plan);
    claim_cells(plan);
    if (!plan->is_hopeless)
        share_cells(plan);
    if (plan->is_hopeless)
        return true;
    return join_cells(arena, plan) && (plan->leg_count > 1 || plan_single(arena, plan));
}
