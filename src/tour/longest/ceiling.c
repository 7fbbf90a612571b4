/* A bound on every route, from the sizes, colours and dead ends of the board's separate parts. */
#include "tour/longest/trail.h"

typedef struct Part {
    uint32_t inner[2], ends[2]; /* by colour: cells with two neighbours or more, and with fewer */
} Part;

static Part survey_part(const Course *course, Cell seed, Cell *queue, bool *is_seen) {
    const Links *links = &course->links;
    Part part = {0};
    queue[0] = seed;
    is_seen[seed] = true;
    for (uint32_t done = 0, count = 1; done < count; done++) {
        Cell from = queue[done];
        uint32_t neighbours = 0;
        for (uint32_t link = links->first[from]; link < links->first[from + 1]; link++) {
            Cell to = links->to[link];
            if (!course_allows(course, to))
                continue;
            neighbours++;
            if (!is_seen[to])
                queue[count++] = to;
            is_seen[to] = true;
        }
        (neighbours >= 2 ? part.inner : part.ends)[course->colours ? course->colours[from] : 0]++;
    }
    return part;
}

static uint32_t most_cells_in(const Course *course, Part part) {
    uint32_t most = 0, spare = course->strand.closed ? 0 : 2;
    for (uint32_t light_ends = 0; light_ends <= spare; light_ends++) {
        uint32_t light = part.inner[0] + MIN(part.ends[0], light_ends);
        uint32_t dark = part.inner[1] + MIN(part.ends[1], spare - light_ends);
        uint32_t cells = course->colours ? 2 * MIN(light, dark) + (spare && light != dark) : light;
        most = MAX(most, cells);
    }
    return most;
}

static uint32_t most_cells(const Course *course, Arena *arena) {
    uint32_t cell_count = course->links.cell_count, most = 0;
    if (!course->links.is_two_way)
        return course->strand.within ? course->strand.within->size : cell_count;
    Cell *queue = ARENA_NEW(arena, Cell, cell_count);
    bool *is_seen = ARENA_NEW(arena, bool, cell_count);
    for (Cell cell = 0; !arena->failed && cell < cell_count; cell++) {
        if (is_seen[cell] || !course_allows(course, cell))
            continue;
        uint32_t cells = most_cells_in(course, survey_part(course, cell, queue, is_seen));
        most = MAX(most, cells);
    }
    return most;
}

uint32_t most_moves_possible(Trail *trail, Arena *arena) {
    const Course *course = trail->course;
    if (course->tour->straight_moves)
        return course->tour->straight_moves;
    uint32_t cells = most_cells(course, arena);
    if (course->strand.size)
        cells = MIN(cells, course->strand.size);
    uint32_t moves = route_moves((Route){.count = cells}, course->strand.closed);
    if (course->tile_count)
        moves = (uint32_t)MIN(moves, course->tile_count);
    if (course->start_count != 1)
        return moves;
    trail_begin(trail, course->starts[0]);
    return trail_look_ahead(trail) ? MIN(moves, trail->hoped_moves) : 0;
}
