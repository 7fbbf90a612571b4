#include "tour/longest/course.h"

enum { UNCOLOURED = 2 };

static bool find_colours(Course *course, Arena *arena) {
    const Links *links = &course->links;
    uint8_t *colours = ARENA_NEW(arena, uint8_t, links->cell_count);
    Cell *queue = ARENA_NEW(arena, Cell, links->cell_count);
    if (arena->failed)
        return false;
    if (!links->is_two_way)
        return true;
    for (Cell cell = 0; cell < links->cell_count; cell++)
        colours[cell] = UNCOLOURED;
    for (Cell seed = 0; seed < links->cell_count; seed++) {
        if (colours[seed] != UNCOLOURED || !course_allows(course, seed))
            continue;
        colours[seed] = 0;
        queue[0] = seed;
        for (uint32_t done = 0, count = 1; done < count; done++) {
            Cell from = queue[done];
            for (uint32_t link = links->first[from]; link < links->first[from + 1]; link++) {
                Cell to = links->to[link];
                if (colours[to] == colours[from])
                    return true;
                if (colours[to] == UNCOLOURED && course_allows(course, to)) {
                    colours[to] = !colours[from];
                    queue[count++] = to;
                }
            }
        }
    }
    course->colours = colours;
    return true;
}

static bool lay_out_visits(Course *course, Arena *arena) {
    uint32_t cell_count = course->links.cell_count;
    uint32_t *numbers = ARENA_NEW(arena, uint32_t, cell_count);
    Cell *due = ARENA_NEW(arena, Cell, (size_t)cell_count + 2);
    if (arena->failed)
        return false;
    for (uint32_t number = 0; number < cell_count + 2; number++)
        due[number] = NO_CELL;
    course->least_stops = MAX(course->strand.size, course->strand.closed ? 3 : 1);
    for (uint32_t i = 0; i < course->tour->visit_count; i++) {
        Visit visit = course->tour->visits[i];
        numbers[visit.cell] = visit.number;
        if (visit.number == VISIT_LAST)
            course->last = visit.cell;
        else
            course->least_stops = MAX(course->least_stops, visit.number);
        if (visit.number <= cell_count)
            due[visit.number] = visit.cell;
    }
    course->numbers = numbers;
    course->due = due;
    return true;
}

static bool may_start(const Course *course, Cell cell) {
    if (!course_allows(course, cell) || course->orbits[cell] != cell)
        return false;
    if (course->due[1] != NO_CELL)
        return cell == course->due[1];
    return course->numbers[cell] == 0 || cell == course->last;
}

static bool list_starts(Course *course, Arena *arena) {
    Cell *starts = ARENA_NEW(arena, Cell, course->links.cell_count);
    if (!starts)
        return false;
    for (Cell cell = 0; cell < course->links.cell_count; cell++)
        if (may_start(course, cell))
            starts[course->start_count++] = cell;
    course->starts = starts;
    return true;
}

bool course_prepare(Course *course, Arena *arena, const TourTask *task, bool fold) {
    const Tour *tour = task->tour;
    *course = (Course){.budget = task->budget,
                       .puzzle = task->puzzle,
                       .tour = tour,
                       .links = tour->links,
                       .strand = tour->strands[0],
                       .last = NO_CELL,
                       .is_loop = tour->strands[0].closed && tour->visit_count == 0};
    return lay_out_visits(course, arena) && find_colours(course, arena) &&
           course_measure(course, arena) && course_find_crossings(course, arena) &&
           course_find_orbits(course, arena, fold) && list_starts(course, arena);
}
