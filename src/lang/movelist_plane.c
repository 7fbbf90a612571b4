#include "lang/movelist_plane.h"

#include "lang/limits.h"
#include "lang/movelist_scan.h"
#include "lang/table.h"

typedef struct Muster {
    Arena *arena;
    const Plane *plane;
    Box box;
    KeyTable touched; /* the cells whose first use has been seen */
    LIST_OF(Point) men;
} Muster;

static bool take_in(Muster *muster, Point point) {
    Box grown = box_with(muster->box, point);
    bool fits = box_area(plane_surroundings(muster->plane, grown)) <= MAX_CELLS;
    if (fits)
        muster->box = grown;
    return fits;
}

/* A cell has a man at the start if it may, and the first move that uses it needs one there. */
static void touch(Muster *muster, Point point, bool needs_man) {
    if (point.y > muster->plane->front || !take_in(muster, point) ||
        key_find(&muster->touched, &point, sizeof point) != NOT_IN_TABLE)
        return;
    const Point *key = arena_copy(muster->arena, &point, 1, sizeof point);
    if (key && key_add(muster->arena, &muster->touched, key, sizeof *key) != NOT_IN_TABLE &&
        needs_man)
        (void)LIST_ADD(muster->arena, muster->men, point);
}

static void call_up(Muster *muster, MoveWord name, Point from, Point to) {
    for (uint32_t r = 0; r < muster->plane->rule_count; r++) {
        const PlaneRule *rule = &muster->plane->rules[r];
        Point first = point_along(from, rule->step, -(int32_t)rule->from);
        if (!points_equal(point_along(first, rule->step, (int32_t)rule->to), to) ||
            (name.start && !move_word_is(name, rule->name)))
            continue;
        for (uint32_t i = 0; i < rule->length; i++)
            touch(muster, point_along(first, rule->step, (int32_t)i), rule->before >> i & 1);
        return;
    }
    /* The move will be refused, and it should be for its shape and not for want of a man. */
    touch(muster, from, true);
}

static void note_entry(Muster *muster, const MoveEntry *entry) {
    /* As in the reader, "jump: ..." has the look of a piece's label, but names a rule. */
    bool is_label = entry->piece.start && move_word_is(entry->piece, muster->plane->piece);
    MoveWord rule = entry->rule.start || is_label ? entry->rule : entry->piece;
    Point from = {0};
    for (size_t i = 0; i < entry->word_count; i++) {
        Point to = {0};
        if (scan_point(entry->words[i].start, &to) == 0 || !take_in(muster, to))
            return;
        bool is_via = rule.start && i > 0 && i + 1 < entry->word_count;
        if (i > 0 && !is_via && muster->plane->is_chosen)
            call_up(muster, rule, from, to);
        if (!is_via)
            from = to;
    }
}

/* A goal within the army's own rows needs no move, only a man who stands there. */
static void post_on_targets(Muster *muster) {
    for (uint32_t i = 0; i < muster->plane->target_count && muster->men.count == 0; i++)
        touch(muster, muster->plane->targets[i].cell, true);
}

const Puzzle *window_for_moves(Arena *arena, const Puzzle *puzzle, const char *moves) {
    const Plane *plane = puzzle->plane;
    Muster muster = {.arena = arena, .plane = plane, .box = box_of(plane->men, plane->man_count)};
    MoveScanner scanner = {.arena = arena, .at = moves, .has_points = true};
    while (scan_move(&scanner))
        note_entry(&muster, &scanner.entry);
    if (plane->is_chosen)
        post_on_targets(&muster);
    return plane_window(arena, puzzle, plane_surroundings(plane, muster.box),
                        plane->is_chosen ? muster.men.at : plane->men,
                        plane->is_chosen ? muster.men.count : plane->man_count);
}
