#include "model/plane.h"

#include <inttypes.h>
#include <stdlib.h>

Box box_of(const Point *points, uint32_t count) {
    Box box = NO_BOX;
    for (uint32_t i = 0; i < count; i++)
        box = box_with(box, points[i]);
    return box;
}

uint64_t box_area(Box box) {
    return (uint64_t)(box.right - box.left + 1) * (uint64_t)(box.top - box.bottom + 1);
}

const char *point_name(Arena *arena, Point point) {
    return arena_format(arena, "(%" PRId32 ",%" PRId32 ")", point.x, point.y);
}

Cell window_cell(const Puzzle *window, Point point) {
    Box box = window->plane->window;
    if (point.x < box.left || point.x > box.right || point.y < box.bottom || point.y > box.top)
        return NO_CELL;
    return (Cell)(box.top - point.y) * window->columns + (Cell)(point.x - box.left);
}

Point window_point(const Puzzle *window, Cell cell) {
    Box box = window->plane->window;
    return (Point){box.left + (int32_t)(cell % window->columns),
                   box.top - (int32_t)(cell / window->columns)};
}

Box plane_surroundings(const Plane *plane, Box box) {
    int32_t margin = 1;
    for (uint32_t i = 0; i < plane->rule_count; i++) {
        const PlaneRule *rule = &plane->rules[i];
        int32_t gaps = (int32_t)(rule->length - count_bits(rule->before));
        margin = MAX(margin, gaps * MAX(abs(rule->step.x), abs(rule->step.y)));
    }
    if (box.left > box.right)
        box = (Box){0};
    return (Box){box.left - margin, box.right + margin, box.bottom - margin, box.top + margin};
}

/* The set that holds only EMPTY, and the one that holds only MAN. */
static const uint64_t only[] = {1 << EMPTY, 1 << MAN};

static bool lay_cells(Arena *arena, Puzzle *window, const Point *men, uint32_t count) {
    CellInfo *cells = ARENA_NEW(arena, CellInfo, window->cell_count);
    Value *start = ARENA_NEW(arena, Value, window->cell_count);
    const char **names = ARENA_NEW(arena, const char *, window->cell_count);
    if (!cells || !start || !names)
        return false;
    for (uint32_t i = 0; i < count; i++)
        start[window_cell(window, men[i])] = MAN;
    for (Cell cell = 0; cell < window->cell_count; cell++) {
        cells[cell] = (CellInfo){point_name(arena, window_point(window, cell)),
                                 cell % window->columns, cell / window->columns};
        names[cell] = window->values[start[cell]].name;
        if (!cells[cell].name)
            return false;
    }
    window->cells = cells;
    window->start = start;
    window->start_names = names;
    return true;
}

static const Rewrite *make_rewrite(Arena *arena, const PlaneRule *rule) {
    Slot *slots = ARENA_NEW(arena, Slot, rule->length);
    for (uint32_t i = 0; slots && i < rule->length; i++) {
        Value before = rule->before >> i & 1;
        Value after = rule->after >> i & 1;
        slots[i] = before == after ? (Slot){&only[before], i, EMPTY}
                                   : (Slot){&only[before], NO_SOURCE, after};
    }
    Rewrite rewrite = {.name = rule->name, .length = rule->length, .slots = slots};
    return slots ? arena_copy(arena, &rewrite, 1, sizeof rewrite) : NULL;
}

static bool lay_rules(Arena *arena, Puzzle *window) {
    const Plane *plane = window->plane;
    Action *actions = ARENA_NEW(arena, Action, (size_t)window->cell_count * plane->rule_count);
    window->actions = actions;
    window->action_count = 0;
    for (uint32_t r = 0; actions && r < plane->rule_count; r++) {
        const PlaneRule *rule = &plane->rules[r];
        const Rewrite *rewrite = make_rewrite(arena, rule);
        Cell *runs = ARENA_NEW(arena, Cell, (size_t)window->cell_count * rule->length);
        if (!rewrite || !runs)
            return false;
        for (Cell first = 0; first < window->cell_count; first++) {
            Cell *run = runs + (size_t)first * rule->length;
            for (uint32_t i = 0; i < rule->length; i++)
                run[i] = window_cell(
                    window, point_along(window_point(window, first), rule->step, (int32_t)i));
            if (run[rule->length - 1] != NO_CELL)
                actions[window->action_count++] =
                    (Action){rewrite, run, run[rule->from], run[rule->to], rule->direction};
        }
    }
    return actions != NULL;
}

static bool is_target(const Plane *plane, Point point) {
    for (uint32_t i = 0; i < plane->target_count; i++) {
        const Target *target = &plane->targets[i];
        if (point.y == target->cell.y && (target->is_row || point.x == target->cell.x))
            return true;
    }
    return false;
}

static bool lay_goal(Arena *arena, Puzzle *window) {
    Cell *cells = ARENA_NEW(arena, Cell, window->cell_count);
    ValueSet *sets = ARENA_NEW(arena, ValueSet, window->cell_count);
    Condition *condition = ARENA_NEW(arena, Condition, 1);
    Goal *goal = ARENA_NEW(arena, Goal, 1);
    if (!cells || !sets || !condition || !goal)
        return false;
    uint32_t count = 0;
    for (Cell cell = 0; cell < window->cell_count; cell++) {
        if (is_target(window->plane, window_point(window, cell))) {
            cells[count] = cell;
            sets[count++] = &only[MAN];
        }
    }
    *condition = (Condition){.kind = CONDITION_ANY,
                             .cell_count = count,
                             .set_count = count,
                             .cells = cells,
                             .sets = sets};
    *goal = (Goal){1, condition};
    window->goals = goal;
    window->goal_count = window->plane->target_count > 0;
    return true;
}

Puzzle *plane_window(Arena *arena, const Puzzle *puzzle, Box box, const Point *men,
                     uint32_t count) {
    const ValueInfo values[] = {{".", EMPTY}, {puzzle->plane->piece, MAN}};
    Puzzle *window = arena_copy(arena, puzzle, 1, sizeof *puzzle);
    Plane *plane = arena_copy(arena, puzzle->plane, 1, sizeof *plane);
    if (!window || !plane)
        return NULL;
    plane->window = box;
    window->plane = plane;
    window->board = BOARD_GRID;
    window->columns = (uint32_t)(box.right - box.left + 1);
    window->rows = (uint32_t)(box.top - box.bottom + 1);
    window->cell_count = window->columns * window->rows;
    window->value_count = LENGTH_OF(values);
    window->set_words = 1;
    window->values = arena_copy(arena, values, LENGTH_OF(values), sizeof *values);
    bool laid = window->values && lay_cells(arena, window, men, count) &&
                lay_rules(arena, window) && lay_goal(arena, window);
    return laid ? window : NULL;
}
