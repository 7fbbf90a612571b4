#include "search/deepening/roots.h"

/* Whether the symmetry turns the position into itself, once tokens are renamed after their homes.
 */
static bool keeps_layout(const Target *target, const uint8_t *map, const uint8_t *layout) {
    for (uint32_t site = 0; site < target->graph.site_count; site++)
        if (sites_mapped(target_home(target, layout[site]), map) !=
                target_home(target, layout[map[site]]) ||
            (layout[site] == NO_TOKEN) != (layout[map[site]] == NO_TOKEN))
            return false;
    return true;
}

/* Of first moves that mirror each other, only the earliest can begin the first solution. */
static uint64_t unlike_first_moves(const Course *course, const SiteMaps *symmetries,
                                   const uint8_t *layout) {
    const Target *target = &course->target;
    uint64_t moves = UINT64_MAX;
    if (!course->is_exact || !target_is_single(target))
        return moves;
    for (uint32_t i = 1; i < symmetries->count; i++)
        if (keeps_layout(target, symmetries->maps[i], layout))
            for (uint32_t site = 0; site < target->graph.site_count; site++)
                if (symmetries->maps[i][site] < site)
                    moves &= ~bit_at(site);
    return moves;
}

Root *roots_new(Arena *arena, const Course *course, const SiteMaps *symmetries) {
    Root *roots = ARENA_NEW(arena, Root, course->root_count);
    for (uint32_t i = 0; roots && i < course->root_count; i++) {
        course_layout(course, course->roots + (size_t)i * course->puzzle->cell_count,
                      roots[i].layout);
        roots[i].parity = target_parity(&course->target, roots[i].layout);
        roots[i].first_moves = unlike_first_moves(course, symmetries, roots[i].layout);
    }
    return roots;
}

bool roots_measure(Root *roots, uint32_t count, Arena *arena, const Estimator *estimator) {
    size_t parts = (size_t)estimator->view_count * estimator->groups_per_view;
    Cursor *cursors = ARENA_NEW(arena, Cursor, parts * count);
    for (uint32_t i = 0; cursors && i < count; i++) {
        Root *root = &roots[i];
        root->cursors = cursors + i * parts;
        root->estimate = estimator_measure(estimator, root->layout, root->cursors, root->sums);
    }
    return cursors != NULL;
}

uint32_t roots_next_length(const Root *roots, uint32_t count, uint32_t least) {
    uint32_t next = ANY_LENGTH;
    for (const Root *root = roots; root < roots + count; root++) {
        uint32_t length = MAX(root->estimate, least);
        length += root->parity != LENGTH_EITHER && root->parity != length % 2;
        if (root->estimate != OUT_OF_REACH)
            next = MIN(next, length);
    }
    return next;
}
