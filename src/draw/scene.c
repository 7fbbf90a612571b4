/* Where each cell lies. */
#include "draw/scene.h"

#include "draw/placing_scene.h"
#include "draw/wardrobe.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BORDER = 4, MOST_CELLS_IN_A_ROW = 21, COORDINATE_ROOM = 20 };

Cell scene_neighbour(const Scene *scene, Cell cell, int across, int down) {
    const CellInfo *info = &scene->puzzle->cells[cell];
    uint32_t column = info->column + (uint32_t)across;
    uint32_t row = info->row + (uint32_t)down;
    return column < scene->columns && row < scene->rows
               ? scene->map[(size_t)row * scene->columns + column]
               : NO_CELL;
}

static bool map_squares(Scene *scene) {
    const Puzzle *puzzle = scene->puzzle;
    for (Cell cell = 0; cell < scene->cell_count; cell++) {
        scene->columns = MAX(scene->columns, puzzle->cells[cell].column + 1);
        scene->rows = MAX(scene->rows, puzzle->cells[cell].row + 1);
    }
    size_t size = (size_t)scene->columns * scene->rows;
    Cell *map = ARENA_NEW(scene->arena, Cell, size);
    if (!map)
        return false;
    memset(map, 0xff, size * sizeof *map);
    for (Cell cell = 0; cell < scene->cell_count; cell++) {
        const CellInfo *info = &puzzle->cells[cell];
        map[(size_t)info->row * scene->columns + info->column] = cell;
        scene->centres[cell] = (Xy){info->column * SCENE_PITCH, info->row * SCENE_PITCH};
    }
    scene->map = map;
    return true;
}

/* A long line is wrapped into rows of about one length, unless a block might lie across a break. */
static void wrap_line(Scene *scene) {
    uint32_t count = scene->cell_count;
    uint32_t most = MAX(MOST_CELLS_IN_A_ROW, (uint32_t)(2 * sqrt(count)));
    uint32_t rows = pieces_are_shapes(scene->puzzle) || count <= most ? 1 : 1 + (count - 1) / most;
    uint32_t length = MAX((count + rows - 1) / MAX(rows, 1), 1);
    for (Cell cell = 0; cell < count; cell++) {
        uint32_t row = cell / length;
        Xy centre = {cell % length * SCENE_PITCH, row * 1.6 * SCENE_PITCH};
        scene->centres[cell] = centre;
        scene->labels[cell] = (Xy){centre.x, centre.y + SCENE_PITCH / 2 + SCENE_LABEL_SIZE};
    }
}

Xy scene_label_towards(const Scene *scene, Cell cell, double angle) {
    double half_width = svg_text_width(scene->puzzle->cells[cell].name, SCENE_LABEL_SIZE) / 2;
    double reach = SCENE_PITCH / 2 + 3;
    return (Xy){scene->centres[cell].x + (reach + half_width) * cos(angle),
                scene->centres[cell].y + (reach + SCENE_LABEL_SIZE / 2) * sin(angle)};
}

/* Clockwise from the top. */
static void place_on_circle(Scene *scene, double spacing) {
    uint32_t count = MAX(scene->cell_count, 2);
    double radius = fmax(spacing / 2 / sin(SVG_PI / count), SCENE_PITCH);
    for (Cell cell = 0; cell < scene->cell_count; cell++) {
        double angle = 2 * SVG_PI * cell / count - SVG_PI / 2;
        scene->centres[cell] = (Xy){radius * cos(angle), radius * sin(angle)};
        scene->labels[cell] = scene_label_towards(scene, cell, angle);
    }
}

typedef struct {
    Cell *ends;
    size_t count, capacity; /* in cells */
} Lines;

static void add_line(Arena *arena, Lines *lines, Cell a, Cell b) {
    if (b == NO_CELL ||
        !arena_reserve(arena, &lines->ends, &lines->capacity, lines->count + 2, sizeof(Cell)))
        return;
    lines->ends[lines->count++] = MIN(a, b);
    lines->ends[lines->count++] = MAX(a, b);
}

static int compare_lines(const void *first, const void *second) {
    const Cell *a = first;
    const Cell *b = second;
    size_t i = a[0] == b[0];
    return (a[i] > b[i]) - (a[i] < b[i]);
}

static void keep_lines(Scene *scene, Lines *lines) {
    if (lines->count > 0)
        qsort(lines->ends, lines->count / 2, 2 * sizeof(Cell), compare_lines);
    size_t kept = 0;
    for (size_t i = 0; i < lines->count; i += 2) {
        if (kept > 0 && compare_lines(lines->ends + i, lines->ends + kept - 2) == 0)
            continue;
        lines->ends[kept++] = lines->ends[i];
        lines->ends[kept++] = lines->ends[i + 1];
    }
    scene->lines = lines->ends;
    scene->line_count = (uint32_t)(kept / 2);
}

/* Cells are numbered row by row, but some may have been cut out of the board. */
static Cell cell_at(const Scene *scene, uint32_t column, uint32_t row) {
    const CellInfo *cells = scene->puzzle->cells;
    for (Cell low = 0, high = scene->cell_count; low < high;) {
        Cell middle = low + (high - low) / 2;
        if (cells[middle].row == row && cells[middle].column == column)
            return middle;
        if (cells[middle].row < row || (cells[middle].row == row && cells[middle].column < column))
            low = middle + 1;
        else
            high = middle;
    }
    return NO_CELL;
}

static void place_triangle(Scene *scene) {
    const double spacing = 1.5 * SCENE_PITCH;
    Lines lines = {0};
    for (Cell cell = 0; cell < scene->cell_count; cell++) {
        const CellInfo *info = &scene->puzzle->cells[cell];
        scene->centres[cell] =
            (Xy){(info->column - info->row / 2.0) * spacing, info->row * spacing * sqrt(0.75)};
        scene->labels[cell] = scene_label_towards(scene, cell, -SVG_PI * 5 / 6);
        Cell left = info->column > 0 ? cell_at(scene, info->column - 1, info->row) : NO_CELL;
        Cell above = info->row > 0 ? cell_at(scene, info->column, info->row - 1) : NO_CELL;
        Cell between = info->column > 0 ? cell_at(scene, info->column - 1, info->row - 1) : NO_CELL;
        add_line(scene->arena, &lines, cell, left);
        add_line(scene->arena, &lines, cell, above);
        add_line(scene->arena, &lines, cell, between);
    }
    keep_lines(scene, &lines);
}

void scene_widen(Xy *least, Xy *most, Xy centre, double half_width, double half_height) {
    *least = (Xy){fmin(least->x, centre.x - half_width), fmin(least->y, centre.y - half_height)};
    *most = (Xy){fmax(most->x, centre.x + half_width), fmax(most->y, centre.y + half_height)};
}

/* Shifts everything so that it just clears the top and the left, and takes the size. */
static void frame(Scene *scene) {
    const Puzzle *puzzle = scene->puzzle;
    Xy least = {INFINITY, INFINITY};
    Xy most = {-INFINITY, -INFINITY};
    for (Cell cell = 0; cell < scene->cell_count; cell++) {
        scene_widen(&least, &most, scene->centres[cell], SCENE_PITCH / 2, SCENE_PITCH / 2);
        if (scene->labelled && scene->labels)
            scene_widen(&least, &most, scene->labels[cell],
                        svg_text_width(puzzle->cells[cell].name, SCENE_LABEL_SIZE) / 2,
                        SCENE_LABEL_SIZE / 2);
    }
    placing_widen(scene, puzzle->lines, puzzle->line_count, &least, &most);
    if (puzzle->board == BOARD_RING) {
        double radius = -scene->centres[0].y;
        scene_widen(&least, &most, (Xy){0, 0}, radius, radius);
    }
    if (scene->labelled && !scene->labels) {
        least.x -= COORDINATE_ROOM + (puzzle->plane || scene->rows > 99 ? 8 : 0);
        most.y += COORDINATE_ROOM;
    }
    Xy shift = {BORDER - least.x, BORDER - least.y};
    for (Cell cell = 0; cell < scene->cell_count; cell++) {
        scene->centres[cell].x += shift.x;
        scene->centres[cell].y += shift.y;
        if (scene->labels)
            scene->labels[cell] =
                (Xy){scene->labels[cell].x + shift.x, scene->labels[cell].y + shift.y};
    }
    scene->width = most.x + shift.x + BORDER;
    scene->key_top = most.y + shift.y + BORDER;
    scene->height = scene->key_top + SCENE_KEY_ROOM * ((puzzle->side_count > 0) +
                                                       (scene->labelled ? puzzle->floor_count : 0));
}

bool scene_begin(Scene *scene, Arena *arena, const Puzzle *puzzle, bool labelled) {
    uint32_t count = puzzle_shown_cells(puzzle);
    bool has_coordinates = puzzle->board == BOARD_GRID || puzzle->board == BOARD_CUBE;
    *scene = (Scene){.arena = arena,
                     .puzzle = puzzle,
                     .cell_count = count,
                     .centres = ARENA_NEW(arena, Xy, count),
                     .labelled = labelled,
                     .is_square = has_coordinates || puzzle->board == BOARD_LINE,
                     .labels = has_coordinates ? NULL : ARENA_NEW(arena, Xy, count),
                     .wardrobe = wardrobe_new(arena, puzzle)};
    if (arena->failed || (scene->is_square && !map_squares(scene)))
        return false;
    if (puzzle->board == BOARD_LINE)
        wrap_line(scene);
    else if (puzzle->board == BOARD_RING)
        place_on_circle(scene, 1.25 * SCENE_PITCH);
    else if (puzzle->board == BOARD_TRIANGLE)
        place_triangle(scene);
    else if (puzzle->board == BOARD_GRAPH)
        placing_set_scene(scene);
    frame(scene);
    return !arena->failed;
}
