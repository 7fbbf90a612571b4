#include "model/setup.h"

#include "model/goal.h"

const Cell *setup_cell_map(Arena *arena, const Puzzle *puzzle) {
    uint32_t places = puzzle->columns * puzzle->rows;
    Cell *map = ARENA_NEW(arena, Cell, places);
    for (uint32_t place = 0; map && place < places; place++)
        map[place] = NO_CELL;
    for (Cell cell = 0; map && cell < puzzle->cell_count; cell++)
        map[puzzle->cells[cell].row * puzzle->columns + puzzle->cells[cell].column] = cell;
    return map;
}

static const char *judge_supply(Arena *arena, const Puzzle *puzzle, const Value *position) {
    uint32_t *wanted = ARENA_NEW(arena, uint32_t, puzzle->value_count);
    uint32_t *found = ARENA_NEW(arena, uint32_t, puzzle->value_count);
    if (!wanted || !found)
        return NULL;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        wanted[puzzle->start[cell]]++;
        found[position[cell]]++;
    }
    for (uint32_t value = 1; value < puzzle->value_count; value++)
        if (found[value] != wanted[value])
            return arena_format(arena, "It has %u of the piece %s, not %u.", found[value],
                                puzzle->values[value].name, wanted[value]);
    return NULL;
}

static const char *judge_pieces(Arena *arena, const Puzzle *puzzle, const Value *position) {
    const char *fault = judge_supply(arena, puzzle, position);
    for (uint32_t s = 0; !fault && s < puzzle->setup->separation_count; s++) {
        const Separation *separation = &puzzle->setup->separations[s];
        for (size_t i = 0; i < separation->pair_count; i++) {
            Cell a = separation->pairs[2 * i];
            Cell b = separation->pairs[2 * i + 1];
            if (bitset_has(separation->sets[0], position[a]) &&
                bitset_has(separation->sets[1], position[b]))
                return arena_format(arena, "%s on %s and %s on %s are not apart.",
                                    puzzle->values[position[a]].name, puzzle->cells[a].name,
                                    puzzle->values[position[b]].name, puzzle->cells[b].name);
        }
    }
    if (!fault && puzzle->goal_count > 0 && !puzzle_is_goal(puzzle, position))
        return "It meets no goal.";
    return fault;
}

/* The cells that share a value. */
typedef struct Copy {
    uint32_t size;
    Cell first;
    uint32_t left, right, top, bottom;
} Copy;

static void extend_copy(Copy *copy, Cell cell, const CellInfo *at) {
    if (copy->size++ == 0)
        *copy = (Copy){1, cell, at->column, at->column, at->row, at->row};
    copy->left = MIN(copy->left, at->column);
    copy->right = MAX(copy->right, at->column);
    copy->bottom = at->row;
}

static bool is_figure(const Puzzle *puzzle, const Cell *map, const Value *position,
                      const Copy *copy, const Figure *figure) {
    for (uint32_t i = 0; i < figure->size; i++) {
        uint32_t column = copy->left + figure->spots[i].column;
        uint32_t row = copy->top + figure->spots[i].row;
        if (column > copy->right || row > copy->bottom)
            return false;
        Cell cell = map[row * puzzle->columns + column];
        if (cell == NO_CELL || position[cell] != position[copy->first])
            return false;
    }
    return figure->size == copy->size;
}

/* Or shape_count, if it is none of them. */
static uint32_t shape_of(const Puzzle *puzzle, const Cell *map, const Value *position,
                         const Copy *copy) {
    const Setup *setup = puzzle->setup;
    uint32_t width = copy->right - copy->left + 1;
    uint32_t height = copy->bottom - copy->top + 1;
    if (setup->lone_rectangle && copy->size == width * height &&
        rectangles_allow(setup->lone_rectangle, width, height))
        return 0;
    for (uint32_t i = 0; i < setup->figure_count; i++)
        if (is_figure(puzzle, map, position, copy, &setup->figures[i]))
            return setup->figures[i].shape;
    return setup->shape_count;
}

static const char *judge_shapes(Arena *arena, const Puzzle *puzzle, const Value *position) {
    const Setup *setup = puzzle->setup;
    const Cell *map = setup_cell_map(arena, puzzle);
    Copy *copies = ARENA_NEW(arena, Copy, puzzle->value_count);
    uint32_t *placed = ARENA_NEW(arena, uint32_t, setup->shape_count);
    if (!map || !copies || !placed)
        return NULL;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        extend_copy(&copies[position[cell]], cell, &puzzle->cells[cell]);
    for (uint32_t value = 1; value < puzzle->value_count; value++) {
        if (copies[value].size == 0)
            continue;
        uint32_t shape = shape_of(puzzle, map, position, &copies[value]);
        if (shape == setup->shape_count)
            return arena_format(arena, "The cells named like %s make none of the shapes.",
                                puzzle->cells[copies[value].first].name);
        placed[shape]++;
    }
    for (uint32_t shape = 0; shape < setup->shape_count; shape++)
        if (setup->copies[shape] != ANY_COPIES && placed[shape] != setup->copies[shape])
            return arena_format(arena, "It has %u of shape %u, not %u.", placed[shape], shape + 1,
                                setup->copies[shape]);
    if (setup->covers && copies[EMPTY].size > 0)
        return arena_format(arena, "It leaves %s uncovered.",
                            puzzle->cells[copies[EMPTY].first].name);
    return NULL;
}

const char *setup_judge(Arena *arena, const Puzzle *puzzle, const Value *position) {
    return (puzzle->setup->shape_count > 0 ? judge_shapes : judge_pieces)(arena, puzzle, position);
}
