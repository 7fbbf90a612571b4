/* Grows, once each, every shape that could be the part that holds the first cell. A cell that has
 * been tried and put back stays out of the shapes that follow from the same smaller one. */
#include "tour/walk/plan.h"
#include "tour/walk/tiling.h"

enum { SIDES = 4, SHAPES_PER_NODE = 16 };

typedef struct {
    Tiler tiler;
    WalkPlan plan;
    Cell (*beside)[SIDES];
    Cell *shape;
    /* The cells in the shape or beside it, in the order they were met. Each size of shape tries
     * those from `next` up to `met`. */
    Cell *queue;
    uint32_t *next, *met;
    bool *is_met;
    /* For each cell, the steps into the shape. Each cell of a route needs two, except its ends. */
    uint32_t *steps;
    bool *is_inside;
    uint32_t size, lack; /* the steps that the shape's cells are short of, in all */
    uint32_t spare_ends, most_steps;
} Grower;

static void add_cell(Grower *grower, Cell cell) {
    const Links *around = &grower->plan.around;
    uint32_t lack = grower->lack + 2 - MIN(grower->steps[cell], 2);
    const Cell *end = around->to + around->first[cell + 1];
    for (const Cell *at = around->to + around->first[cell]; at < end; at++)
        lack -= (uint32_t)(grower->steps[*at]++ < 2) & grower->is_inside[*at];
    grower->lack = lack;
    grower->is_inside[cell] = true;
    grower->shape[grower->size++] = cell;
}

static void remove_cell(Grower *grower) {
    const Links *around = &grower->plan.around;
    Cell cell = grower->shape[--grower->size];
    uint32_t lack = grower->lack;
    const Cell *end = around->to + around->first[cell + 1];
    for (const Cell *at = around->to + around->first[cell]; at < end; at++)
        lack += (uint32_t)(--grower->steps[*at] < 2) & grower->is_inside[*at];
    grower->lack = lack + MIN(grower->steps[cell], 2) - 2;
    grower->is_inside[cell] = false;
}

/* Whether the cells to come could make up what is lacking, if this one is added first. A cell can
 * make up no more than it has steps into the shape. */
static bool may_add(const Grower *grower, Cell cell) {
    uint64_t to_come = grower->tiler.part_size - grower->size - 1;
    uint32_t steps = grower->steps[cell];
    return grower->lack + 2 - MIN(steps, 2) <=
           steps + grower->spare_ends + to_come * grower->most_steps;
}

static void meet_neighbours(Grower *grower, Cell cell) {
    uint32_t size = grower->size;
    uint32_t met = grower->met[size - 1];
    for (unsigned side = 0; side < SIDES; side++) {
        Cell next = grower->beside[cell][side];
        if (next != NO_CELL && !grower->is_met[next]) {
            grower->is_met[next] = true;
            grower->queue[met++] = next;
        }
    }
    grower->next[size] = grower->next[size - 1];
    grower->met[size] = met;
}

static void forget_neighbours(Grower *grower) {
    for (uint32_t i = grower->met[grower->size - 1]; i < grower->met[grower->size]; i++)
        grower->is_met[grower->queue[i]] = false;
}

static WalkEnd grow_shapes(Grower *grower) {
    grower->is_met[0] = true;
    grower->met[0] = 1;
    WalkEnd end = WALK_DONE;
    for (uint32_t tried = 1; end == WALK_DONE; tried++) {
        if (tried % SHAPES_PER_NODE == 0 && (end = tiler_tick(&grower->tiler)) != WALK_DONE)
            break;
        if (grower->next[grower->size] == grower->met[grower->size]) {
            if (grower->size == 0)
                break;
            forget_neighbours(grower);
            remove_cell(grower);
            continue;
        }
        Cell cell = grower->queue[grower->next[grower->size]++];
        if (!may_add(grower, cell))
            continue;
        add_cell(grower, cell);
        if (grower->size < grower->tiler.part_size) {
            meet_neighbours(grower, cell);
            continue;
        }
        if (grower->lack <= grower->spare_ends)
            end = walk_tilings(&grower->tiler, grower->shape);
        remove_cell(grower);
    }
    return end;
}

static bool ready_grower(Arena *arena, Grower *grower) {
    const Puzzle *puzzle = grower->tiler.errand->task->puzzle;
    uint32_t cells = puzzle->cell_count;
    uint32_t size = grower->tiler.part_size;
    grower->beside = arena_alloc(arena, cells, sizeof *grower->beside);
    grower->shape = ARENA_NEW(arena, Cell, size);
    grower->queue = ARENA_NEW(arena, Cell, cells);
    grower->next = ARENA_NEW(arena, uint32_t, size);
    grower->met = ARENA_NEW(arena, uint32_t, size);
    grower->is_met = ARENA_NEW(arena, bool, cells);
    grower->steps = ARENA_NEW(arena, uint32_t, cells);
    grower->is_inside = ARENA_NEW(arena, bool, cells);
    grower->spare_ends = grower->plan.open_count ? 2 : 0;
    const uint32_t *first = grower->plan.around.first;
    for (Cell cell = 0; cell < cells && !arena->failed; cell++) {
        static const Spot sides[SIDES] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
        CellInfo info = puzzle->cells[cell];
        for (unsigned side = 0; side < SIDES; side++)
            grower->beside[cell][side] =
                tiler_cell(&grower->tiler, (int64_t)info.row + sides[side].row,
                           (int64_t)info.column + sides[side].column);
        grower->most_steps = MAX(grower->most_steps, first[cell + 1] - first[cell]);
    }
    return !arena->failed;
}

WalkEnd walk_dissections(Errand *errand) {
    const TourTask *task = errand->task;
    if (task->puzzle->cell_count % task->tour->strand_count)
        return WALK_DONE;
    Arena arena = {.budget = task->budget};
    Grower grower = {0};
    WalkEnd end = WALK_STOPPED;
    if (plan_walk(&arena, task->puzzle, task->tour, &grower.plan) &&
        tiler_init(&arena, errand, &grower.tiler)) {
        if (grower.plan.is_hopeless)
            end = WALK_DONE;
        else if (ready_grower(&arena, &grower))
            end = grow_shapes(&grower);
    }
    arena_free(&arena);
    return end;
}
