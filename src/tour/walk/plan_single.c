/* What can be known of a tour by one route before walking: its numbers, colours and motions. */
#include "analysis/group.h"
#include "tour/walk/plan.h"

#include <string.h>

enum { MOST_MOTIONS = 128, MOST_DISTANCES = 1 << 22, FAR = UINT8_MAX };

static bool is_closed(const WalkPlan *plan) {
    return plan->legs[0].strand->closed;
}

static void pin(WalkPlan *plan, Cell cell, uint32_t number) {
    if (plan->number_of[cell] == number)
        return;
    plan->is_hopeless |= plan->number_of[cell] != 0 || plan->cell_at[number] != NO_CELL;
    plan->number_of[cell] = number;
    plan->cell_at[number] = cell;
}

static void pin_visits(WalkPlan *plan) {
    const Tour *tour = plan->tour;
    for (uint32_t number = 0; number <= plan->cell_count; number++)
        plan->cell_at[number] = NO_CELL;
    for (uint32_t i = 0; i < tour->visit_count && !plan->is_hopeless; i++) {
        Visit visit = tour->visits[i];
        uint32_t number = visit.number == VISIT_LAST ? plan->cell_count : visit.number;
        if (i == 0 && is_closed(plan))
            plan->shift = number - 1;
        if (number > plan->cell_count)
            plan->is_hopeless = true;
        else
            pin(plan, visit.cell, number - plan->shift);
    }
}

/* Gives each cell the parity of its distance from the first, as 1 or 2. Returns whether every step
 * changes it. */
static bool colour_cells(WalkPlan *plan, uint8_t *colours, Cell *queue) {
    const Links *around = &plan->around;
    bool alternates = true;
    uint32_t count = 1;
    queue[0] = 0;
    colours[0] = 1;
    for (uint32_t i = 0; i < count; i++) {
        Cell cell = queue[i];
        for (uint32_t link = around->first[cell]; link < around->first[cell + 1]; link++) {
            Cell next = around->to[link];
            alternates &= colours[next] != colours[cell];
            if (!colours[next]) {
                colours[next] = colours[cell] ^ 3U;
                queue[count++] = next;
            }
        }
    }
    plan->is_hopeless |= count < plan->cell_count;
    return alternates;
}

static void match_colours(WalkPlan *plan, const uint8_t *colours) {
    uint32_t cells = plan->cell_count;
    uint32_t counts[3] = {0};
    bool barred[3] = {false};
    for (Cell cell = 0; cell < cells; cell++) {
        counts[colours[cell]]++;
        if (plan->number_of[cell])
            barred[plan->number_of[cell] % 2 ? colours[cell] ^ 3U : colours[cell]] = true;
    }
    for (Cell cell = 0; cell < cells; cell++)
        plan->bad_start[cell] = barred[colours[cell]] || counts[colours[cell]] != (cells + 1) / 2;
    plan->is_hopeless |= is_closed(plan) && cells % 2;
}

/* A motion that moves any cell must turn a path end for end, and turn or flip a cycle. */
static void obey_motion(WalkPlan *plan, const Cell *image, const uint8_t *colours) {
    uint32_t cells = plan->cell_count;
    uint32_t fixed = 0;
    bool flips_a_step = false;
    bool undoes_itself = true;
    for (Cell cell = 0; cell < cells; cell++) {
        fixed += image[cell] == cell;
        undoes_itself &= image[image[cell]] == cell;
        flips_a_step |= link_between(&plan->around, cell, image[cell]) != NO_LINK;
    }
    if (fixed == cells)
        return;
    if (is_closed(plan)) {
        plan->is_hopeless |= fixed > 2 || (fixed > 0 && !undoes_itself);
        /* With nothing to flip about, it carries each cell half way round. */
        if (undoes_itself && fixed == 0 && !flips_a_step && colours)
            plan->is_hopeless |= (colours[0] != colours[image[0]]) != (cells / 2 % 2 == 1);
        return;
    }
    plan->is_hopeless |= !undoes_itself || fixed != cells % 2 || (fixed == 0 && !flips_a_step);
    for (Cell cell = 0; cell < cells && !plan->is_hopeless; cell++) {
        if (image[cell] == cell)
            pin(plan, cell, (cells + 1) / 2);
        else if (plan->number_of[cell])
            pin(plan, image[cell], cells + 1 - plan->number_of[cell]);
    }
}

/* While a route and its images have no cell in common, it can be swapped for any other with the
 * same cells and ends, and its images likewise, if no term tells the images apart. */
static void find_orbits(Arena *arena, WalkPlan *plan, Group group) {
    const Tour *tour = plan->tour;
    if (!group.complete || plan->cell_count > MOST_REMEMBERED_CELLS || tour->uncrossed ||
        !tour->links.is_two_way || tour->compartment_count ||
        (is_closed(plan) && tour->visit_count))
        return;
    plan->can_remember = true;
    plan->orbit = ARENA_NEW(arena, Cell, plan->cell_count);
    for (Cell cell = 0; plan->orbit && cell < plan->cell_count; cell++) {
        Cell least = cell;
        for (uint32_t g = 1; g < group.count && least != NO_CELL; g++)
            least = group.members[g][cell] == cell ? NO_CELL : MIN(least, group.members[g][cell]);
        plan->orbit[cell] = least;
    }
}

static void obey_motions(Arena *arena, WalkPlan *plan, const uint8_t *colours) {
    const Tour *tour = plan->tour;
    const Cell **images = ARENA_NEW(arena, const Cell *, tour->motion_count);
    if (!images)
        return;
    for (uint32_t m = 0; m < tour->motion_count; m++)
        images[m] = tour->motions[m].image;
    Group group =
        group_generated(arena, images, tour->motion_count, plan->cell_count, MOST_MOTIONS);
    for (uint32_t g = 1; g < group.count && !plan->is_hopeless; g++)
        obey_motion(plan, group.members[g], colours);
    find_orbits(arena, plan, group);
}

/* The way to a visit passes through no other. */
static void measure_steps(const WalkPlan *plan, Cell goal, uint8_t *steps, Cell *queue) {
    const Links *around = &plan->around;
    memset(steps, FAR, plan->cell_count);
    steps[goal] = 0;
    queue[0] = goal;
    for (uint32_t i = 0, count = 1; i < count && steps[queue[i]] + 1 < FAR; i++) {
        Cell cell = queue[i];
        for (uint32_t link = around->first[cell]; link < around->first[cell + 1]; link++) {
            Cell next = around->to[link];
            if (steps[next] != FAR)
                continue;
            steps[next] = (uint8_t)(steps[cell] + 1);
            if (!plan->number_of[next])
                queue[count++] = next;
        }
    }
}

static void look_ahead(Arena *arena, WalkPlan *plan, Cell *queue) {
    size_t distances = 0;
    for (uint32_t number = plan->cell_count; number > 0; number--) {
        bool pinned = plan->cell_at[number] != NO_CELL;
        plan->due[number] = pinned ? number : plan->due[number + 1];
        if (!pinned || number == 1 || distances > MOST_DISTANCES)
            continue;
        distances += plan->cell_count;
        uint8_t *steps = ARENA_NEW(arena, uint8_t, plan->cell_count);
        if (steps)
            measure_steps(plan, plan->cell_at[number], steps, queue);
        plan->steps_to[number] = steps;
    }
    if (plan->cell_at[1] != NO_CELL)
        plan->legs[0].anchor = plan->cell_at[1];
}

bool plan_single(Arena *arena, WalkPlan *plan) {
    uint32_t cells = plan->cell_count;
    plan->number_of = ARENA_NEW(arena, uint32_t, cells);
    plan->cell_at = ARENA_NEW(arena, Cell, cells + 1);
    plan->due = ARENA_NEW(arena, uint32_t, cells + 2);
    plan->steps_to = ARENA_NEW(arena, const uint8_t *, cells + 1);
    plan->bad_start = ARENA_NEW(arena, bool, cells);
    uint8_t *colours = ARENA_NEW(arena, uint8_t, cells);
    Cell *queue = ARENA_NEW(arena, Cell, cells);
    if (arena->failed)
        return false;
    pin_visits(plan);
    bool alternates = colour_cells(plan, colours, queue);
    if (plan->tour->motion_count && !plan->is_hopeless)
        obey_motions(arena, plan, alternates ? colours : NULL);
    if (alternates && !plan->is_hopeless)
        match_colours(plan, colours);
    if (!plan->is_hopeless)
        look_ahead(arena, plan, queue);
    return !arena->failed;
}
