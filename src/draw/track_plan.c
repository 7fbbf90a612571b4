#include "draw/track_plan.h"

#include "model/train.h"

#include <math.h>

static const double ROW_PITCH = 1.45, MARGIN = 1.1, HEADROOM = 0.8, LOOP_ROOM = 0.3;

bool track_goes_round(const Puzzle *puzzle, Cell west, Cell east) {
    CellInfo from = puzzle->cells[west];
    CellInfo to = puzzle->cells[east];
    return to.column <= from.column || (to.row == from.row && to.column > from.column + 1);
}

static bool list_neighbours(TrackPlan *plan, Arena *arena, const Train *train) {
    size_t room = 0;
    for (uint32_t i = 0; i < train->line_count; i++)
        room += train->lines[i].length;
    uint32_t *first = ARENA_NEW(arena, uint32_t, train->cell_count + 1);
    Cell *east = ARENA_NEW(arena, Cell, room);
    bool *has_west = ARENA_NEW(arena, bool, train->cell_count);
    if (arena->failed)
        return false;
    uint32_t count = 0;
    for (Cell cell = 0; cell < train->cell_count; first[++cell] = count) {
        for (const TrainLine *line = train->lines; line < train->lines + train->line_count;
             line++) {
            uint32_t place = line->places[cell];
            if (place == NO_CELL || (place = train_next_place(line, place, false)) == NO_CELL)
                continue;
            uint32_t known = first[cell];
            while (known < count && east[known] != line->cells[place])
                known++;
            east[known] = line->cells[place];
            has_west[east[known]] = true;
            count += known == count;
        }
    }
    *plan = (TrackPlan){.first = first, .east = east, .has_west = has_west};
    return true;
}

static bool *choose_cells(Arena *arena, const Puzzle *puzzle, const Report *report) {
    const Train *train = puzzle->train;
    bool *is_shown = ARENA_NEW(arena, bool, train->cell_count);
    Value *state = arena_copy(arena, train->start, train_state_size(train), sizeof(Value));
    if (arena->failed)
        return NULL;
    uint32_t least = UINT32_MAX;
    uint32_t most = 0;
    uint32_t runs = report && report->train_runs ? report->replay.move_count : 0;
    for (uint32_t run = 0; run <= runs; run++) {
        for (Cell cell = 0; cell < train->cell_count; cell++) {
            if (cell < train->listed_count || state[cell] != EMPTY) {
                least = MIN(least, puzzle->cells[cell].column);
                most = MAX(most, puzzle->cells[cell].column);
            }
        }
        if (run < runs)
            train_play(train, state, report->train_runs[run], NULL);
    }
    for (Cell cell = 0; cell < train->cell_count; cell++)
        is_shown[cell] = puzzle->cells[cell].column >= least && puzzle->cells[cell].column <= most;
    return is_shown;
}

/* The x of each column. Points need room before a column, and more for each row that they cross. */
static double *space_columns(const TrackPlan *plan, Arena *arena, const Puzzle *puzzle,
                             bool *has_loop) {
    double *x = ARENA_NEW(arena, double, puzzle->columns);
    for (Cell cell = 0; x && cell < puzzle->cell_count; cell++) {
        for (uint32_t link = plan->first[cell]; link < plan->first[cell + 1]; link++) {
            CellInfo to = puzzle->cells[plan->east[link]];
            double rows = fabs((double)to.row - puzzle->cells[cell].row);
            if (track_goes_round(puzzle, cell, plan->east[link]))
                *has_loop = true;
            else if (rows > 0)
                x[to.column] = fmax(x[to.column], fmin(0.6 + 0.5 * rows, 3));
        }
    }
    for (uint32_t column = 1; x && column < puzzle->columns; column++)
        x[column] += x[column - 1] + 1;
    return x;
}

bool track_plan(TrackPlan *plan, Arena *arena, const Puzzle *puzzle, const Report *report) {
    if (!list_neighbours(plan, arena, puzzle->train))
        return false;
    bool has_loop = false;
    const double *x = space_columns(plan, arena, puzzle, &has_loop);
    Spot *spots = ARENA_NEW(arena, Spot, puzzle->cell_count);
    plan->is_shown = choose_cells(arena, puzzle, report);
    if (arena->failed)
        return false;
    double left = HUGE_VAL;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        if (plan->is_shown[cell])
            left = fmin(left, x[puzzle->cells[cell].column]);
    double margin = MARGIN + (has_loop ? LOOP_ROOM : 0);
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        CellInfo info = puzzle->cells[cell];
        spots[cell] = (Spot){x[info.column] - left + margin,
                             info.row * ROW_PITCH + HEADROOM + (has_loop ? LOOP_ROOM : 0)};
        if (plan->is_shown[cell]) {
            plan->width = fmax(plan->width, spots[cell].x + margin);
            plan->height = fmax(plan->height, spots[cell].y + HEADROOM);
        }
    }
    plan->spots = spots;
    return true;
}
