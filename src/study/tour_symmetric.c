/* A solution's shape is its steps without their direction. The classes are the orbits of shapes. */
#include "study/tour_symmetric.h"

#include "analysis/tour_symmetry.h"
#include "base/keyset.h"
#include "study/tour.h"

#include <string.h>

/* Marks the members that are conjugate to one, which all leave as many tours unchanged. */
static uint32_t mark_conjugates(const Group *group, uint32_t member, uint32_t cell_count,
                                bool *is_marked, Cell *spare) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < group->count; i++) {
        const Cell *by = group->members[i];
        for (Cell cell = 0; cell < cell_count; cell++)
            spare[by[cell]] = by[group->members[member][cell]];
        uint32_t place = place_in_group(group, spare, cell_count);
        count += !is_marked[place];
        is_marked[place] = true;
    }
    return count;
}

/* Burnside's lemma. Every shape stands for the same number of solutions. */
static Answer by_fixed_tours(const TourTask *task, Arena *arena, const Group *group, Answer whole) {
    Tour fixed = *task->tour;
    uint32_t cell_count = fixed.links.cell_count;
    Motion *motions = ARENA_NEW(arena, Motion, ++fixed.motion_count);
    bool *is_marked = ARENA_NEW(arena, bool, group->count);
    Cell *spare = ARENA_NEW(arena, Cell, cell_count);
    if (arena->failed)
        return (Answer){0};
    for (uint32_t i = 0; i < task->tour->motion_count; i++)
        motions[i + 1] = task->tour->motions[i];
    fixed.motions = motions;
    TourTask part = *task;
    part.tour = &fixed;
    for (uint32_t i = 1; i < group->count; i++) {
        if (is_marked[i])
            continue;
        uint64_t alike = mark_conjugates(group, i, cell_count, is_marked, spare);
        motions[0] = (Motion){"chosen", group->members[i]};
        Answer count = count_tours(&part);
        if (count.status != LF_SOLVED && count.status != LF_IMPOSSIBLE)
            return count;
        if (!big_add_product(task->results, &whole.solutions, count.solutions.limbs,
                             count.solutions.length, &alike, 1))
            return (Answer){0};
    }
    bool is_numbered = !fixed.strands[0].closed || fixed.visit_count > 0;
    uint64_t to_a_shape = is_numbered && cell_count > 1 && tour_is_reversible(task->tour) ? 2 : 1;
    if (big_divide(&whole.solutions, group->count * to_a_shape) != 0)
        return (Answer){.status = LF_ERROR,
                        .reason = "a fault in Leapfrog: the symmetric tours do not add up; please "
                                  "report this"};
    return whole;
}

/* A shape is a word for each cell: its two neighbours, each plus two, with 1 for an end. */
typedef struct {
    const Tour *tour;
    const Group *group;
    uint64_t *image, *least;
    KeySet shapes;
    bool failed;
} Sorter;

static void draw_shape(const Tour *tour, Itinerary itinerary, const Cell *image, uint64_t *shape) {
    memset(shape, 0, tour->links.cell_count * sizeof *shape);
    for (uint32_t r = 0; r < itinerary.count; r++) {
        Route route = itinerary.routes[r];
        bool closed = tour->strands[r].closed;
        for (uint32_t i = 0; i < route.count; i++) {
            uint32_t before = i > 0 ? i - 1 : route.count - 1;
            uint32_t after = i + 1 < route.count ? i + 1 : 0;
            uint64_t a = closed || i > 0 ? image[route.cells[before]] + 2 : 1;
            uint64_t b = closed || after > 0 ? image[route.cells[after]] + 2 : 1;
            shape[image[route.cells[i]]] = MIN(a, b) << 32 | MAX(a, b);
        }
    }
}

static bool sort_solution(void *context, Itinerary itinerary) {
    Sorter *sorter = context;
    size_t bytes = sorter->tour->links.cell_count * sizeof(uint64_t);
    for (uint32_t i = 0; i < sorter->group->count; i++) {
        draw_shape(sorter->tour, itinerary, sorter->group->members[i], sorter->image);
        if (i == 0 || memcmp(sorter->image, sorter->least, bytes) < 0)
            memcpy(sorter->least, sorter->image, bytes);
    }
    sorter->failed = keyset_add(&sorter->shapes, sorter->least) == NO_KEY;
    return !sorter->failed;
}

static Answer by_listing(const TourTask *task, Arena *arena, const Group *group, Answer whole) {
    uint32_t cell_count = task->tour->links.cell_count;
    Sorter sorter = {.tour = task->tour,
                     .group = group,
                     .image = ARENA_NEW(arena, uint64_t, cell_count),
                     .least = ARENA_NEW(arena, uint64_t, cell_count),
                     .shapes = {.budget = task->budget, .words = cell_count}};
    if (arena->failed)
        return (Answer){0};
    Answer listed = list_tours(task, (TourListener){sort_solution, &sorter});
    whole.solutions = (BigCount){0};
    bool counted = listed.status == LF_SOLVED && !sorter.failed &&
                   big_add_small(task->results, &whole.solutions, sorter.shapes.count);
    keyset_free(&sorter.shapes);
    return counted ? whole : (Answer){0};
}

Answer reduce_tours_by_symmetry(const TourTask *task, Answer whole) {
    const Tour *tour = task->tour;
    Arena arena = {.budget = task->budget};
    Group group = tour_symmetries(&arena, task->puzzle);
    whole.symmetry_count = group.count;
    Answer answer = {0};
    if (group.count > 0 && !group.complete)
        answer = (Answer){.status = LF_ERROR,
                          .reason = "the symmetries of this board cannot all be listed: there are "
                                    "too many, or this build is without bliss"};
    else if (group.count > 0)
        answer = tour->aim == AIM_COVER && tour->strand_count == 1 && tour->links.is_two_way
                     ? by_fixed_tours(task, &arena, &group, whole)
                     : by_listing(task, &arena, &group, whole);
    arena_free(&arena);
    return answer;
}
