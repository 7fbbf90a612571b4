/* A guess for routes with few terms. The path grows towards the cell with fewest ways out
 * (Warnsdorff). When it is stuck, its head is joined to an earlier cell and the part between is
 * turned round, which gives it another head (Posa). */
#include "tour/longest/hunt.h"

#include <string.h>

#define OFF_PATH UINT32_MAX

typedef struct Rope {
    Hunt *hunt;
    const Course *course;
    uint64_t seed;
    uint32_t count;
    Cell *cells;
    uint32_t *places; /* for each cell, or OFF_PATH */
    uint32_t offered; /* the most cells in a route from this rope */
    int64_t *length;
} Rope;

bool rotation_suits(const Course *course) {
    const Tour *tour = course->tour;
    return course->links.is_two_way && !tour->uncrossed && !tour->straight_moves &&
           !tour->motion_count && !course->strand.size &&
           tour->visit_count == (uint32_t)(course->due[1] != NO_CELL) + (course->last != NO_CELL);
}

static bool is_free(const Rope *rope, Cell cell) {
    return rope->places[cell] == OFF_PATH && course_allows(rope->course, cell);
}

static void append(Rope *rope, Cell cell) {
    rope->places[cell] = rope->count;
    rope->cells[rope->count++] = cell;
}

static bool extend(Rope *rope) {
    const Links *links = &rope->course->links;
    Cell head = rope->cells[rope->count - 1], best = NO_CELL;
    uint64_t least = UINT64_MAX;
    for (uint32_t link = links->first[head]; link < links->first[head + 1]; link++) {
        Cell cell = links->to[link];
        if (!is_free(rope, cell))
            continue;
        uint64_t ways = 0;
        for (uint32_t on = links->first[cell]; on < links->first[cell + 1]; on++)
            ways += is_free(rope, links->to[on]);
        uint64_t rank = ways << 8 | random_below(&rope->seed, 256);
        rope->hunt->trail.work += links->first[cell + 1] - links->first[cell];
        if (rank < least) {
            least = rank;
            best = cell;
        }
    }
    if (best != NO_CELL)
        append(rope, best);
    return best != NO_CELL;
}

static void turn_round_from(Rope *rope, uint32_t first) {
    rope->hunt->trail.work += (rope->count - first) / 4;
    for (uint32_t i = first, j = rope->count - 1; i < j; i++, j--) {
        Cell a = rope->cells[i], b = rope->cells[j];
        rope->cells[i] = b;
        rope->cells[j] = a;
        rope->places[b] = i;
        rope->places[a] = j;
    }
}

static void rotate(Rope *rope) {
    const Links *links = &rope->course->links;
    Cell head = rope->cells[rope->count - 1];
    uint32_t degree = links->first[head + 1] - links->first[head];
    rope->hunt->trail.work += 2 * degree + 8;
    if (degree == 0 || random_below(&rope->seed, 64) == 0) {
        if (rope->course->due[1] == NO_CELL)
            turn_round_from(rope, 0);
        return;
    }
    Cell pivot = links->to[links->first[head] + random_below(&rope->seed, degree)];
    if (rope->places[pivot] != OFF_PATH)
        turn_round_from(rope, rope->places[pivot] + 1);
}

static void offer(Rope *rope, Route route) {
    const Course *course = rope->course;
    uint32_t demands = 0;
    memset(rope->length, 0, course->surds.count * sizeof *rope->length);
    for (uint32_t i = 0; i < route.count; i++)
        demands += course_demands(course, route.cells[i]);
    rope->hunt->trail.work += 4 * (uint64_t)route.count;
    if (course->strand.through && demands < course->strand.through->size)
        return;
    for (uint32_t i = 0; i < route_moves(route, course->strand.closed); i++) {
        Cell from = route.cells[i], to = route.cells[(i + 1) % route.count];
        Stride stride = course->strides[link_between(&course->links, from, to)];
        rope->length[stride.root] += stride.times;
    }
    rope->offered = route.count;
    hunt_offer(rope->hunt, route, rope->length);
}

/* Offers the longest stretch of the rope that is a route, if it is the best yet. */
static void offer_stretch(Rope *rope) {
    const Course *course = rope->course;
    const Links *links = &course->links;
    uint32_t end = course->last == NO_CELL ? rope->count - 1 : rope->places[course->last];
    if (end == OFF_PATH)
        return;
    uint32_t first = course->strand.closed ? end : 0;
    Cell head = rope->cells[end];
    for (uint32_t link = links->first[head]; link < links->first[head + 1]; link++)
        first = MIN(first, rope->places[links->to[link]]);
    uint32_t count = end + 1 - first;
    if (count > rope->offered && count >= course->least_stops &&
        (first == 0 || course->due[1] == NO_CELL))
        offer(rope, (Route){count, rope->cells + first});
}

static void try_from(Rope *rope, Cell start) {
    uint64_t patience = 16 * (uint64_t)rope->course->links.cell_count;
    while (rope->count > 0)
        rope->places[rope->cells[--rope->count]] = OFF_PATH;
    append(rope, start);
    rope->offered = 0;
    for (uint64_t idle = 0; idle < patience && hunt_goes_on(rope->hunt); idle++) {
        while (extend(rope))
            idle = 0;
        offer_stretch(rope);
        rotate(rope);
    }
}

void guess_by_rotation(Hunt *hunt, uint64_t seed) {
    const Course *course = hunt->quarry->course;
    Arena arena = {.budget = course->budget};
    Rope rope = {.hunt = hunt,
                 .course = course,
                 .seed = seed,
                 .cells = ARENA_NEW(&arena, Cell, course->links.cell_count),
                 .places = ARENA_NEW(&arena, uint32_t, course->links.cell_count),
                 .length = ARENA_NEW(&arena, int64_t, course->surds.count)};
    for (Cell cell = 0; !arena.failed && cell < course->links.cell_count; cell++)
        rope.places[cell] = OFF_PATH;
    for (uint32_t start = 0; !arena.failed && hunt_goes_on(hunt);) {
        try_from(&rope, course->starts[start]);
        start = random_below(&rope.seed, course->start_count);
    }
    arena_free(&arena);
}
