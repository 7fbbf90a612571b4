/* lf_play on an unbounded board: a window that keeps still, and the army's weight. */
#include "analysis/army_weights.h"
#include "api/play.h"
#include "lang/movelist_plane.h"
#include "lang/syntax.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    ROOM_TO_PLACE = 5, /* cells to each side of the target, and below the front */
    FARTHEST_TARGET_SHOWN = 32,
    DECIMAL_SCALE = 10000
};

static Box box_with_box(Box box, Box other) {
    return box_with(box_with(box, (Point){other.left, other.top}),
                    (Point){other.right, other.bottom});
}

/* The cells where men are likely to be placed and sent, whichever of them are taken now. */
static Box room_to_play(const Plane *plane, bool has_places) {
    Box room = box_of(plane->men, plane->man_count);
    if (has_places) {
        int32_t middle = plane->target_count > 0 ? plane->targets[0].cell.x : 0;
        room = (Box){middle - ROOM_TO_PLACE, middle + ROOM_TO_PLACE, plane->front - ROOM_TO_PLACE,
                     plane->front};
    }
    Box near = room;
    for (uint32_t i = 0; i < plane->target_count; i++) {
        Target target = plane->targets[i];
        Point cell = {target.is_row ? near.left : target.cell.x, target.cell.y};
        if (abs(cell.x - near.left) <= FARTHEST_TARGET_SHOWN &&
            abs(cell.y - near.top) <= FARTHEST_TARGET_SHOWN)
            room = box_with(room, cell);
    }
    return plane_surroundings(plane, room);
}

/* The plane with the men of a position in one of its windows. */
static Plane plane_at(Arena *arena, const Puzzle *window, const Value *position) {
    Plane plane = *window->plane;
    Point *men = ARENA_NEW(arena, Point, window->cell_count);
    plane.is_chosen = false;
    plane.men = men;
    plane.man_count = 0;
    for (Cell cell = 0; men && cell < window->cell_count; cell++)
        if (position[cell] == MAN)
            men[plane.man_count++] = window_point(window, cell);
    return plane;
}

const Puzzle *playing_window(Playing *playing, const char *moves) {
    const Puzzle *puzzle = playing->report->puzzle;
    const Puzzle *least = window_for_moves(playing->arena, puzzle, moves);
    if (!least)
        return NULL;
    bool has_places = playing->report->play.has_places = playing->puzzle->parsed.syntax->has_army;
    Plane start = plane_at(playing->arena, least, least->start);
    Box box = room_to_play(puzzle->plane, has_places);
    if (start.man_count > 0 || !playing_is_blank(moves))
        box = box_with_box(box, start.window);
    if (box_area(box) > MAX_CELLS || box_area(box) > 16 * (uint64_t)least->cell_count + 4096)
        return least;
    return plane_window(playing->arena, puzzle, box, start.men, start.man_count);
}

static const char *write_decimal(Arena *arena, Golden twice) {
    Golden scaled = golden_product(twice, (Golden){DECIMAL_SCALE, 0});
    int64_t units = 0;
    for (int64_t step = (int64_t)1 << 26; step > 0; step /= 2)
        if (golden_compare(scaled, (Golden){2 * (units + step), 0}) >= 0)
            units += step;
    return arena_format(arena, "%" PRId64 ".%04" PRId64, units / DECIMAL_SCALE,
                        units % DECIMAL_SCALE);
}

/* NULL if the weighing took some man to be nearer than he is. */
static const char *write_exact(Arena *arena, const Compass *compass, const Plane *plane,
                               const Weighing *weighing) {
    for (uint32_t i = 0; i < plane->man_count; i++) {
        uint32_t distance = compass_distance(compass, plane->men[i], weighing->target);
        if (weighing->is_of_half_plane || (distance > FARTHEST_WEIGHED && distance != NO_WAY))
            return NULL;
    }
    Golden weight = {weighing->twice.a / 2, weighing->twice.b / 2};
    if (weight.b == 0)
        return arena_format(arena, "%" PRId64, weight.a);
    return arena_format(arena, "%" PRId64 " %c %" PRId64 "w", weight.a, weight.b < 0 ? '-' : '+',
                        (int64_t)llabs(weight.b));
}

void playing_weigh(Playing *playing) {
    Report *report = playing->report;
    Plane plane = plane_at(playing->arena, report->puzzle, report->replay.game.state);
    Compass compass;
    const char *refusal = NULL;
    if (plane.target_count == 0 || !compass_derive(playing->arena, &plane, &compass, &refusal))
        return;
    Weighing weighing = plane.man_count > 0
                            ? weigh_army(&compass, &plane)
                            : (Weighing){.refutes = true, .target = plane.targets[0].cell};
    report->summary.weight = write_decimal(playing->arena, weighing.twice);
    report->summary.exact_weight = write_exact(playing->arena, &compass, &plane, &weighing);
    report->play.weighed_cell = point_name(playing->arena, weighing.target);
    report->play.is_heavy_enough = !weighing.refutes;
}
