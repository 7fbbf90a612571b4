#include "tour/walk/trek.h"

#include <string.h>

bool trek_init(Arena *arena, const WalkPlan *plan, Trek *trek) {
    uint32_t cells = plan->cell_count;
    *trek = (Trek){
        .plan = plan,
        .key = ARENA_NEW(arena, uint64_t, bitset_words(cells) + 1),
        .cells = ARENA_NEW(arena, Cell, cells),
        .begun = ARENA_NEW(arena, uint32_t, plan->leg_count + 1),
        .choices = ARENA_NEW(arena, Cell, (size_t)2 * plan->around.first[cells] + cells),
        .owed = ARENA_NEW(arena, uint32_t, plan->leg_count),
        .filled = ARENA_NEW(arena, uint32_t, plan->tour->compartment_count),
        .orbit_use = ARENA_NEW(arena, uint32_t, cells),
        .spare = ARENA_NEW(arena, Cell, cells),
        .reached = ARENA_NEW(arena, uint64_t, bitset_words(cells)),
        .routes = ARENA_NEW(arena, Route, plan->leg_count),
    };
    if (!ties_init(arena, plan, &trek->ties))
        return false;
    trek->taken = trek->key + 1;
    for (Cell cell = 0; cell < cells; cell++)
        trek->owed[plan->last_leg[cell]]++;
    return true;
}

static void take(Trek *trek, Fork *fork, Cell cell) {
    const WalkPlan *plan = trek->plan;
    fork->head = trek->cells[fork->taken++] = cell;
    fork->length++;
    bitset_add(trek->taken, cell);
    trek->owed[plan->last_leg[cell]]--;
    for (uint32_t k = 0; k < plan->tour->compartment_count; k++)
        trek->filled[k] += bitset_has(plan->tour->compartments[k].members, cell);
    if (plan->orbit)
        trek->overlaps += plan->orbit[cell] == NO_CELL || trek->orbit_use[plan->orbit[cell]]++ > 0;
}

static void give_back(Trek *trek, Cell cell) {
    const WalkPlan *plan = trek->plan;
    bitset_remove(trek->taken, cell);
    trek->owed[plan->last_leg[cell]]++;
    for (uint32_t k = 0; k < plan->tour->compartment_count; k++)
        trek->filled[k] -= bitset_has(plan->tour->compartments[k].members, cell);
    if (plan->orbit)
        trek->overlaps -= plan->orbit[cell] == NO_CELL || --trek->orbit_use[plan->orbit[cell]] > 0;
}

static bool is_closed(const Trek *trek, const Fork *fork) {
    return trek->plan->legs[fork->leg].strand->closed;
}

static bool has_link(const WalkPlan *plan, Cell from, Cell to) {
    return plan->tour->links.is_two_way || link_between(&plan->tour->links, from, to) != NO_LINK;
}

ALWAYS_INLINE bool keeps_visits(const WalkPlan *plan, Cell cell, uint32_t number) {
    uint32_t due = plan->due[number];
    if (due == number || plan->number_of[cell])
        return plan->number_of[cell] == number;
    return !plan->steps_to[due] || plan->steps_to[due][cell] <= due - number;
}

/* A closed tour leaves the compartment that it began in once, finished or not. */
static bool keeps_compartments(const Trek *trek, const Fork *fork, Cell cell) {
    const Tour *tour = trek->plan->tour;
    for (uint32_t k = 0; k < tour->compartment_count; k++) {
        const Region *region = &tour->compartments[k];
        if (!bitset_has(region->members, fork->head) || bitset_has(region->members, cell))
            continue;
        bool began_here = is_closed(trek, fork) && bitset_has(region->members, fork->start);
        if (trek->filled[k] != (began_here ? fork->length : region->size))
            return false;
    }
    return true;
}

/* A closed route with no anchor begins at its least cell. */
ALWAYS_INLINE bool is_free_for(const Trek *trek, const Fork *fork, Cell cell) {
    const WalkPlan *plan = trek->plan;
    if (bitset_has(trek->taken, cell))
        return false;
    if (plan->leg_count == 1)
        return true;
    return leg_admits(plan, fork->leg, cell) &&
           (cell > fork->start || plan->legs[fork->leg].anchor != NO_CELL ||
            !is_closed(trek, fork));
}

ALWAYS_INLINE bool may_step(const Trek *trek, const Fork *fork, Cell cell) {
    const WalkPlan *plan = trek->plan;
    uint32_t number = fork->length + 1;
    return is_free_for(trek, fork, cell) && (cell != fork->last || number >= fork->least) &&
           (!plan->due || keeps_visits(plan, cell, number)) && has_link(plan, fork->head, cell) &&
           keeps_compartments(trek, fork, cell);
}

static bool may_start(const Trek *trek, const Fork *fork, Cell cell) {
    const WalkPlan *plan = trek->plan;
    return !bitset_has(trek->taken, cell) && leg_admits(plan, fork->leg, cell) &&
           (!plan->due || (!plan->bad_start[cell] && keeps_visits(plan, cell, 1)));
}

/* Routes with the same terms are told apart by the order of their starts. */
static void list_starts(Trek *trek, Fork *fork) {
    const WalkPlan *plan = trek->plan;
    const Leg *leg = &plan->legs[fork->leg];
    uint32_t left = plan->cell_count - fork->taken;
    fork->least = MAX(leg->least, left - MIN(left, leg->later_most));
    fork->most = MIN(leg->most, left - MIN(left, leg->later_least));
    fork->next = leg->repeats ? fork->start + 1 : 0;
    fork->end = plan->cell_count;
    if (fork->least > fork->most) {
        fork->end = fork->next;
    } else if (leg->anchor != NO_CELL) {
        fork->next = leg->anchor;
        fork->end = leg->anchor + 1;
    } else if (leg->strand->closed) {
        /* It cannot begin above a cell that only routes like it could take. */
        for (Cell cell = fork->next; cell < fork->end; cell++)
            if (!bitset_has(trek->taken, cell) && plan->last_leg[cell] <= leg->last_alike)
                fork->end = cell + 1;
    }
}

static void list_lasts(Trek *trek, Fork *fork) {
    const WalkPlan *plan = trek->plan;
    const Links *around = &plan->around;
    for (uint32_t link = around->first[fork->head]; link < around->first[fork->head + 1]; link++) {
        Cell cell = around->to[link];
        if (is_free_for(trek, fork, cell) && has_link(plan, cell, fork->head) &&
            (!plan->due || keeps_visits(plan, cell, plan->cell_count)))
            trek->choices[fork->end++] = cell;
    }
}

/* Cells with few ways come first, since they are the likeliest to be stranded. */
static void offer_step(Trek *trek, Fork *fork, Cell cell) {
    const Knot *knots = trek->ties.knots;
    uint32_t at = fork->end++;
    for (; at > fork->next && knots[trek->choices[at - 1]].ways > knots[cell].ways; at--)
        trek->choices[at] = trek->choices[at - 1];
    trek->choices[at] = cell;
}

static void list_steps(Trek *trek, Fork *fork) {
    const Links *around = &trek->plan->around;
    const Knot *knots = trek->ties.knots;
    const Knot *knot = &knots[fork->head];
    uint32_t owed = trek->owed[fork->leg];
    if (fork->head != fork->last && MAX(owed, 1) <= fork->most - fork->length) {
        if (knot->count == 2) {
            for (unsigned i = 0; i < 2; i++)
                if (knot->with[i] != ROUTE_END && may_step(trek, fork, knot->with[i]))
                    trek->choices[fork->end++] = knot->with[i];
        } else {
            const Cell *end = around->to + around->first[fork->head + 1];
            for (const Cell *at = around->to + around->first[fork->head]; at < end; at++)
                if (knots[*at].count < 2 && may_step(trek, fork, *at))
                    offer_step(trek, fork, *at);
        }
    }
    if (owed == 0 && fork->length >= fork->least &&
        (fork->last == NO_CELL || (fork->head == fork->last && !fork->is_doubled)))
        trek->choices[fork->end++] = ROUTE_END;
}

static void list_choices(Trek *trek, Fork *fork) {
    fork->next = fork->end = fork->choice_mark;
    if (fork->stage == CHOOSING_START) {
        trek->begun[fork->leg] = fork->taken;
        if (fork->leg < trek->plan->leg_count)
            list_starts(trek, fork);
        return;
    }
    if (fork->stage == CHOOSING_LAST)
        list_lasts(trek, fork);
    else
        list_steps(trek, fork);
    fork->choice_mark = fork->end;
}

Fork trek_begin(Trek *trek) {
    Fork fork = {.stage = CHOOSING_START};
    if (tie_givens(&trek->ties))
        list_choices(trek, &fork);
    return fork;
}

static bool choose_start(Trek *trek, Fork *fork, Cell cell) {
    bool closed = is_closed(trek, fork);
    if (!may_start(trek, fork, cell) || (!closed && !tie_ends(&trek->ties, cell, 1)))
        return false;
    fork->stage = closed ? CHOOSING_LAST : CHOOSING_STEP;
    fork->start = cell;
    fork->last = NO_CELL;
    take(trek, fork, cell);
    return true;
}

static bool choose_step(Trek *trek, Fork *fork, Cell cell) {
    const WalkPlan *plan = trek->plan;
    if (fork->length == 1 && fork->last != NO_CELL)
        fork->is_doubled =
            !plan->tour->visit_count && cell < fork->last && has_link(plan, fork->head, fork->last);
    if (fork->is_doubled) {
        if (plan->tour->links.is_two_way)
            return false;
        fork->is_doubled = has_link(plan, cell, fork->head);
    }
    if (!knot_has(&trek->ties.knots[fork->head], cell) && !tie_step(&trek->ties, fork->head, cell))
        return false;
    take(trek, fork, cell);
    return true;
}

static bool choose(Trek *trek, Fork *fork, Cell cell) {
    if (fork->stage == CHOOSING_START)
        return choose_start(trek, fork, cell);
    if (fork->stage == CHOOSING_LAST) {
        fork->stage = CHOOSING_STEP;
        fork->last = cell;
        return tie_step(&trek->ties, fork->head, cell);
    }
    if (cell != ROUTE_END)
        return choose_step(trek, fork, cell);
    if (fork->last == NO_CELL && !tie_ends(&trek->ties, fork->head, fork->length == 1 ? 2 : 1))
        return false;
    fork->stage = CHOOSING_START;
    fork->leg++;
    fork->length = 0;
    return true;
}

bool trek_advance(Trek *trek, Fork *fork, Fork *after) {
    *after = *fork;
    after->tie_mark = trek->ties.count;
    uint32_t choice = fork->next++;
    if (!choose(trek, after, fork->stage == CHOOSING_START ? choice : trek->choices[choice])) {
        ties_undo(&trek->ties, after->tie_mark);
        return false;
    }
    list_choices(trek, after);
    return true;
}

void trek_retreat(Trek *trek, const Fork *fork) {
    bool chose_last = fork->stage == CHOOSING_STEP && fork->length == 1 && fork->last != NO_CELL;
    if (fork->stage != CHOOSING_START && !chose_last)
        give_back(trek, fork->head);
    if (trek->ties.count > fork->tie_mark)
        ties_undo(&trek->ties, fork->tie_mark);
}

bool trek_has_key(const Trek *trek, const Fork *fork) {
    return trek->plan->can_remember && trek->overlaps == 0 &&
           (fork->stage == CHOOSING_START ? fork->leg > 0 : fork->length > 1);
}

const uint64_t *trek_key(Trek *trek, const Fork *fork) {
    const WalkPlan *plan = trek->plan;
    const Leg *leg = &plan->legs[fork->leg];
    unsigned bits = bit_length(MOST_REMEMBERED_CELLS);
    uint64_t word = (uint64_t)fork->leg << bits | fork->length;
    if (fork->stage == CHOOSING_START) {
        word = word << 3 * bits | (leg->repeats ? fork->start : 0);
    } else {
        bool closed = leg->strand->closed;
        word = word << bits | fork->head;
        word = word << bits | (closed ? fork->last : 0);
        word = word << bits | (closed || leg->last_alike > fork->leg ? fork->start : 0);
    }
    trek->key[0] = word << 1 | fork->is_doubled;
    return trek->key;
}

bool trek_is_cut_off(Trek *trek, const Fork *fork) {
    const WalkPlan *plan = trek->plan;
    const Links *around = &plan->around;
    if (fork->stage != CHOOSING_STEP || fork->leg + 1 < plan->leg_count)
        return false;
    memcpy(trek->reached, trek->taken, bitset_words(plan->cell_count) * sizeof(uint64_t));
    uint32_t count = 1;
    trek->spare[0] = fork->head;
    for (uint32_t i = 0; i < count; i++) {
        Cell cell = trek->spare[i];
        for (uint32_t link = around->first[cell]; link < around->first[cell + 1]; link++) {
            Cell next = around->to[link];
            if (!bitset_has(trek->reached, next) && step_is_left(&trek->ties, cell, next)) {
                bitset_add(trek->reached, next);
                trek->spare[count++] = next;
            }
        }
    }
    return fork->taken + count - 1 < plan->cell_count;
}

Itinerary trek_itinerary(Trek *trek) {
    const WalkPlan *plan = trek->plan;
    uint32_t kept = plan->cell_count - plan->shift;
    memcpy(trek->spare + plan->shift, trek->cells, kept * sizeof(Cell));
    memcpy(trek->spare, trek->cells + kept, plan->shift * sizeof(Cell));
    for (uint32_t leg = 0; leg < plan->leg_count; leg++)
        trek->routes[plan->legs[leg].place] =
            (Route){trek->begun[leg + 1] - trek->begun[leg], trek->spare + trek->begun[leg]};
    return (Itinerary){plan->leg_count, trek->routes};
}
