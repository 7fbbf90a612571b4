/* What a course owes to where its cells lie: lengths, crossings and symmetries. */
#include "tour/longest/course.h"

#include "base/keyset.h"

#include <math.h>
#include <stdlib.h>

typedef struct Offset {
    int64_t x, y;
} Offset;

static Offset offset_between(const Course *course, Cell from, Cell to) {
    const CellInfo *cells = course->puzzle->cells;
    return (Offset){(int64_t)cells[to].column - cells[from].column,
                    (int64_t)cells[to].row - cells[from].row};
}

/* The columns and rows that the cells take up, from 0. */
static Offset extent_of(const Course *course) {
    Offset extent = {1, 1};
    for (Cell cell = 0; cell < course->links.cell_count; cell++) {
        extent.x = MAX(extent.x, (int64_t)course->puzzle->cells[cell].column + 1);
        extent.y = MAX(extent.y, (int64_t)course->puzzle->cells[cell].row + 1);
    }
    return extent;
}

/* ---- Lengths ---- */

static bool measure_links(const Course *course, Stride *strides, KeySet *squares) {
    const Links *links = &course->links;
    for (Cell from = 0; from < links->cell_count; from++) {
        for (uint32_t link = links->first[from]; link < links->first[from + 1]; link++) {
            Offset step = offset_between(course, from, links->to[link]);
            uint64_t square = (uint64_t)(step.x * step.x + step.y * step.y);
            strides[link].times = surd_reduce(&square);
            strides[link].root = keyset_add(squares, &square);
            if (strides[link].root == NO_KEY)
                return false;
        }
        if (from % 256 == 0 && budget_spent(course->budget))
            return false;
    }
    return true;
}

static bool are_alike(const Stride *strides, uint32_t count) {
    for (uint32_t i = 1; i < count; i++)
        if (strides[i].root != strides[0].root || strides[i].times != strides[0].times)
            return false;
    return true;
}

/* Every bound rests on this being the longest, so it too is chosen exactly. */
static bool find_longest_move(Course *course, Arena *arena) {
    int64_t *most = ARENA_NEW(arena, int64_t, course->surds.count);
    int64_t *other = ARENA_NEW(arena, int64_t, course->surds.count);
    if (arena->failed)
        return false;
    const Links *links = &course->links;
    Offset extent = extent_of(course);
    for (Cell from = 0; from < links->cell_count; from++) {
        for (uint32_t link = links->first[from]; link < links->first[from + 1]; link++) {
            Stride move = course->strides[link];
            if (course->tour->straight_moves && move.times) {
                Offset step = offset_between(course, from, links->to[link]);
                move.times *= (uint32_t)MIN(step.x ? (extent.x - 1) / llabs(step.x) : INT64_MAX,
                                            step.y ? (extent.y - 1) / llabs(step.y) : INT64_MAX);
            }
            other[move.root] = move.times;
            if (surds_compare(&course->surds, other, most) > 0) {
                most[course->longest_move.root] = 0;
                most[move.root] = move.times;
                course->longest_move = move;
            }
            other[move.root] = 0;
        }
    }
    return true;
}

bool course_measure(Course *course, Arena *arena) {
    static const uint64_t one = 1;
    uint32_t link_count = course->links.first[course->links.cell_count];
    Stride *strides = ARENA_NEW(arena, Stride, link_count);
    double *rough = ARENA_NEW(arena, double, link_count);
    KeySet squares = {.budget = course->budget, .words = 1};
    bool by_distance = course->tour->aim == AIM_MOST_DISTANCE;
    bool measured = !arena->failed && keyset_add(&squares, &one) != NO_KEY &&
                    (!by_distance || measure_links(course, strides, &squares));
    course->counts_steps =
        measured && !course->tour->straight_moves && are_alike(strides, link_count);
    uint32_t count = course->counts_steps ? 1 : squares.count;
    const uint64_t *kept = measured ? arena_copy(arena, squares.keys, count, sizeof one) : NULL;
    double *roots = ARENA_NEW(arena, double, count);
    keyset_free(&squares);
    if (!kept || !roots)
        return false;
    for (uint32_t i = 0; i < count; i++)
        roots[i] = sqrt((double)kept[i]);
    for (uint32_t link = 0; link < link_count; link++) {
        if (course->counts_steps)
            strides[link] = (Stride){.times = 1};
        rough[link] = strides[link].times * roots[strides[link].root];
    }
    course->surds = (Surds){course->budget, count, kept, roots};
    course->strides = strides;
    course->rough = rough;
    return find_longest_move(course, arena);
}

/* ---- Crossings ---- */

typedef struct Grid {
    Offset extent;
    Cell *cells; /* row by row; NO_CELL in a gap */
} Grid;

static Grid grid_of(const Course *course, Arena *arena) {
    Grid grid = {.extent = extent_of(course)};
    size_t area = (size_t)(grid.extent.x * grid.extent.y);
    grid.cells = ARENA_NEW(arena, Cell, area);
    for (size_t i = 0; grid.cells && i < area; i++)
        grid.cells[i] = NO_CELL;
    for (Cell cell = 0; grid.cells && cell < course->links.cell_count; cell++) {
        const CellInfo *info = &course->puzzle->cells[cell];
        grid.cells[info->row * grid.extent.x + info->column] = cell;
    }
    return grid;
}

static int side_of(Offset along, Offset point) {
    int64_t area = along.x * point.y - along.y * point.x;
    return (area > 0) - (area < 0);
}

static int64_t dot(Offset a, Offset b) {
    return a.x * b.x + a.y * b.y;
}

/* Whether steps between different pairs of cells have a point in common besides a shared end. */
static bool steps_clash(const Course *course, Cell a, Cell b, Cell c, Cell d) {
    Offset ab = offset_between(course, a, b);
    Offset ac = offset_between(course, a, c), ad = offset_between(course, a, d);
    int c_side = side_of(ab, ac), d_side = side_of(ab, ad);
    if (c_side * d_side > 0 || (a == c && b == d) || (a == d && b == c))
        return false;
    if (c_side == 0 && d_side == 0)
        return MAX(dot(ab, ac), dot(ab, ad)) > 0 && MIN(dot(ab, ac), dot(ab, ad)) < dot(ab, ab);
    if (a == c || a == d || b == c || b == d)
        return false;
    Offset cd = offset_between(course, c, d);
    return side_of(cd, offset_between(course, c, a)) * side_of(cd, offset_between(course, c, b)) <=
           0;
}

typedef struct Crossings {
    Grid grid;
    int64_t reach; /* of any step, along either axis */
    uint32_t *links;
    size_t count, capacity;
} Crossings;

static bool add_crossings(const Course *course, Crossings *found, Cell a, Cell b) {
    const Links *links = &course->links;
    const CellInfo *from = &course->puzzle->cells[a], *to = &course->puzzle->cells[b];
    int64_t left = MAX(MIN(from->column, to->column) - found->reach, 0);
    int64_t right = MIN(MAX(from->column, to->column) + found->reach, found->grid.extent.x - 1);
    int64_t top = MAX(MIN(from->row, to->row) - found->reach, 0);
    int64_t bottom = MIN(MAX(from->row, to->row) + found->reach, found->grid.extent.y - 1);
    for (int64_t y = top; y <= bottom; y++) {
        for (int64_t x = left; x <= right; x++) {
            Cell c = found->grid.cells[y * found->grid.extent.x + x];
            if (c == NO_CELL)
                continue;
            for (uint32_t link = links->first[c]; link < links->first[c + 1]; link++) {
                if (!steps_clash(course, a, b, c, links->to[link]))
                    continue;
                if (!budget_reserve(course->budget, &found->links, &found->capacity,
                                    found->count + 1, sizeof link))
                    return false;
                found->links[found->count++] = link;
            }
        }
    }
    return true;
}

bool course_find_crossings(Course *course, Arena *arena) {
    if (!course->tour->uncrossed)
        return true;
    const Links *links = &course->links;
    Crossings found = {.grid = grid_of(course, arena)};
    size_t *first = ARENA_NEW(arena, size_t, (size_t)links->first[links->cell_count] + 1);
    course->tile_count = (uint64_t)((found.grid.extent.x - 1) * (found.grid.extent.y - 1));
    for (Cell from = 0; from < links->cell_count; from++) {
        for (uint32_t link = links->first[from]; link < links->first[from + 1]; link++) {
            Offset step = offset_between(course, from, links->to[link]);
            if (llabs(step.x * step.y) != 2)
                course->tile_count = 0;
            found.reach = MAX(found.reach, MAX(llabs(step.x), llabs(step.y)));
        }
    }
    bool going = !arena->failed;
    for (Cell from = 0; going && from < links->cell_count; from++) {
        for (uint32_t link = links->first[from]; going && link < links->first[from + 1]; link++) {
            going = add_crossings(course, &found, from, links->to[link]);
            first[link + 1] = found.count;
        }
        going = going && !budget_spent(course->budget);
    }
    course->first_crossed = first;
    if (going && found.count)
        course->crossed = arena_copy(arena, found.links, found.count, sizeof *found.links);
    budget_free(course->budget, found.links);
    return going && !arena->failed;
}

/* ---- Symmetries ---- */

/* The bits of `way` mirror the columns, mirror the rows, and exchange the two. */
static Cell image_of(const Course *course, const Grid *grid, unsigned way, Cell cell) {
    const CellInfo *info = &course->puzzle->cells[cell];
    int64_t x = way & 1 ? grid->extent.x - 1 - info->column : info->column;
    int64_t y = way & 2 ? grid->extent.y - 1 - info->row : info->row;
    return grid->cells[way & 4 ? x * grid->extent.x + y : y * grid->extent.x + x];
}

static bool keeps_terms(const Course *course, const Grid *grid, unsigned way) {
    const Links *links = &course->links;
    if (way & 4 && grid->extent.x != grid->extent.y)
        return false;
    for (Cell cell = 0; cell < links->cell_count; cell++) {
        Cell image = image_of(course, grid, way, cell);
        if (image == NO_CELL || course->numbers[image] != course->numbers[cell] ||
            course_allows(course, image) != course_allows(course, cell) ||
            course_demands(course, image) != course_demands(course, cell))
            return false;
        for (uint32_t link = links->first[cell]; link < links->first[cell + 1]; link++)
            if (link_between(links, image, image_of(course, grid, way, links->to[link])) == NO_LINK)
                return false;
    }
    return true;
}

bool course_find_orbits(Course *course, Arena *arena, bool fold) {
    uint32_t cell_count = course->links.cell_count;
    fold = fold && course->puzzle->board == BOARD_GRID && course->tour->motion_count == 0 &&
           !course->tour->straight_moves && budget_allows(course->budget, LF_SHORTCUT_SYMMETRY);
    Cell *orbits = ARENA_NEW(arena, Cell, cell_count);
    uint8_t *sizes = ARENA_NEW(arena, uint8_t, cell_count);
    Grid grid = fold ? grid_of(course, arena) : (Grid){0};
    if (arena->failed)
        return false;
    for (Cell cell = 0; cell < cell_count; cell++)
        orbits[cell] = cell;
    for (unsigned way = 1; fold && way < 8; way++)
        if (keeps_terms(course, &grid, way))
            for (Cell cell = 0; cell < cell_count; cell++)
                orbits[cell] = MIN(orbits[cell], image_of(course, &grid, way, cell));
    for (Cell cell = 0; cell < cell_count; cell++)
        sizes[orbits[cell]]++;
    course->orbits = orbits;
    course->orbit_sizes = sizes;
    return true;
}
