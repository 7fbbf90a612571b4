#include "tour/find/parts.h"

#include <string.h>

enum { TRIES_PER_GROUP = 12, PATIENCE_IN_A_GROUP = 1000 };

/* A division of the cells. */
typedef struct {
    const Links *links;
    uint32_t count;
    uint32_t *group_of;
    uint32_t *first; /* group g is cells[first[g] .. first[g + 1]) */
    Cell *cells;
    uint32_t *place; /* of each cell, in its group */
} Groups;

static bool groups_init(Groups *groups, Arena *arena, const Links *links) {
    size_t count = links->cell_count;
    *groups = (Groups){.links = links,
                       .group_of = ARENA_NEW(arena, uint32_t, count),
                       .first = ARENA_NEW(arena, uint32_t, count + 2),
                       .cells = ARENA_NEW(arena, Cell, count),
                       .place = ARENA_NEW(arena, uint32_t, count)};
    if (!arena->failed)
        memset(groups->group_of, 0xff, count * sizeof(uint32_t));
    return !arena->failed;
}

static bool is_grouped(const Groups *groups, Cell cell) {
    return groups->group_of[cell] != UINT32_MAX;
}

static void begin_group(Groups *groups) {
    groups->count++;
    groups->first[groups->count] = groups->first[groups->count - 1];
}

static void add_to_group(Groups *groups, Cell cell) {
    uint32_t group = groups->count - 1;
    groups->group_of[cell] = group;
    groups->place[cell] = groups->first[group + 1] - groups->first[group];
    groups->cells[groups->first[group + 1]++] = cell;
}

/* The graph with a cell for each group. Its steps are in no particular order. */
static Links links_between_groups(const Groups *groups, Arena *arena) {
    const Links *links = groups->links;
    uint32_t *first = ARENA_NEW(arena, uint32_t, (size_t)groups->count + 1);
    uint32_t *seen_from = ARENA_NEW(arena, uint32_t, groups->count);
    Cell *to = ARENA_NEW(arena, Cell, links->first[links->cell_count]);
    for (uint32_t group = 0, size = 0; !arena->failed && group < groups->count; group++) {
        seen_from[group] = group + 1;
        for (uint32_t i = groups->first[group]; i < groups->first[group + 1]; i++) {
            Cell cell = groups->cells[i];
            for (uint32_t link = links->first[cell]; link < links->first[cell + 1]; link++) {
                uint32_t other = groups->group_of[links->to[link]];
                if (seen_from[other] != group + 1)
                    to[size++] = other;
                seen_from[other] = group + 1;
            }
        }
        first[group + 1] = size;
    }
    return (Links){groups->count, first, to, NULL, true};
}

/* A path through the groups, or a circuit if `ends` is NULL. NULL if none was found. */
static const uint32_t *order_groups(Loom *loom, Arena *arena, const Groups *groups,
                                    const uint8_t *ends) {
    Links links = links_between_groups(groups, arena);
    uint32_t *order = ARENA_NEW(arena, uint32_t, groups->count);
    uint8_t *group_ends = ARENA_NEW(arena, uint8_t, groups->count);
    if (arena->failed)
        return NULL;
    if (!ends && groups->count > 2)
        return weave_circuit(loom, &links, order) ? order : NULL;
    for (Cell cell = 0; cell < groups->links->cell_count; cell++)
        group_ends[groups->group_of[cell]] |= ends ? ends[cell] : MAY_BEGIN | MAY_END;
    return weave_path(loom, &links, group_ends, order) ? order : NULL;
}

/* A cell outside the compartments is a group by itself. */
static bool group_by_compartment(Groups *groups, const Tour *tour) {
    for (uint32_t i = 0; i < tour->compartment_count; i++) {
        const Region *region = &tour->compartments[i];
        for (uint32_t j = 0; j < region->size; j++) {
            if (is_grouped(groups, region->cells[j]))
                return false;
            if (j == 0)
                begin_group(groups);
            add_to_group(groups, region->cells[j]);
        }
    }
    for (Cell cell = 0; cell < tour->links.cell_count; cell++) {
        if (!is_grouped(groups, cell)) {
            begin_group(groups);
            add_to_group(groups, cell);
        }
    }
    return true;
}

typedef struct {
    Groups groups;
    const uint32_t *sequence; /* of the groups */
    const uint8_t *ends;
    Cell *order;
    uint32_t done; /* cells of `order` */
} Chain;

static uint32_t size_of_leg(const Chain *chain, uint32_t leg) {
    uint32_t group = chain->sequence[leg];
    return chain->groups.first[group + 1] - chain->groups.first[group];
}

/* Whether the path through the leg's group may begin or end on this cell of it. */
static uint8_t ends_of_leg(const Chain *chain, uint32_t leg, Cell cell) {
    const Groups *groups = &chain->groups;
    const Links *links = groups->links;
    bool is_last = leg + 1 == groups->count;
    unsigned flags = 0;
    for (uint32_t link = links->first[cell]; link < links->first[cell + 1]; link++) {
        Cell other = links->to[link];
        uint32_t group = groups->group_of[other];
        if (leg > 0 ? other == chain->order[chain->done - 1]
                    : !chain->ends && group == chain->sequence[groups->count - 1])
            flags |= MAY_BEGIN;
        if (is_last ? !chain->ends && other == chain->order[0] : group == chain->sequence[leg + 1])
            flags |= MAY_END;
    }
    if (chain->ends)
        flags |= chain->ends[cell] & ((leg == 0 ? MAY_BEGIN : 0U) | (is_last ? MAY_END : 0U));
    return (uint8_t)flags;
}

static bool weave_leg(Loom *loom, Arena *arena, const Chain *chain, uint32_t leg) {
    const Groups *groups = &chain->groups;
    const Links *links = groups->links;
    uint32_t group = chain->sequence[leg];
    const Cell *cells = groups->cells + groups->first[group];
    uint32_t count = size_of_leg(chain, leg);
    size_t room = 0;
    for (uint32_t i = 0; i < count; i++)
        room += links->first[cells[i] + 1] - links->first[cells[i]];
    uint32_t *first = ARENA_NEW(arena, uint32_t, (size_t)count + 1);
    Cell *to = ARENA_NEW(arena, Cell, room);
    uint8_t *ends = ARENA_NEW(arena, uint8_t, count);
    if (arena->failed)
        return false;
    for (uint32_t i = 0, size = 0; i < count; first[++i] = size) {
        ends[i] = ends_of_leg(chain, leg, cells[i]);
        for (uint32_t link = links->first[cells[i]]; link < links->first[cells[i] + 1]; link++)
            if (groups->group_of[links->to[link]] == group)
                to[size++] = groups->place[links->to[link]];
    }
    Cell *path = chain->order + chain->done;
    if (!weave_path(loom, &(Links){count, first, to, NULL, true}, ends, path))
        return false;
    for (uint32_t i = 0; i < count; i++)
        path[i] = cells[path[i]];
    return true;
}

/* After a failure it goes back a random number of legs. */
static bool weave_legs(Loom *loom, Chain *chain) {
    uint64_t tries = (uint64_t)TRIES_PER_GROUP * chain->groups.count;
    for (uint32_t leg = 0; leg < chain->groups.count; tries--) {
        if (tries == 0 || budget_spent(loom->budget))
            return false;
        Arena arena = {.budget = loom->budget};
        if (weave_leg(loom, &arena, chain, leg))
            chain->done += size_of_leg(chain, leg++);
        else
            while (leg > 0 && random_below(&loom->seed, 3))
                chain->done -= size_of_leg(chain, --leg);
        arena_free(&arena);
    }
    return true;
}

bool weave_compartments(Loom *loom, Arena *arena, const Tour *tour, const uint8_t *ends,
                        Cell *order) {
    Chain chain = {.ends = ends, .order = order};
    if (!groups_init(&chain.groups, arena, &tour->links) ||
        !group_by_compartment(&chain.groups, tour))
        return false;
    if (chain.groups.count == 1 && !ends)
        return weave_circuit(loom, &tour->links, order);
    loom->patience = PATIENCE_IN_A_GROUP;
    chain.sequence = order_groups(loom, arena, &chain.groups, ends);
    return chain.sequence && weave_legs(loom, &chain);
}

static void group_by_motion(Groups *groups, const Tour *tour) {
    for (Cell cell = 0; cell < tour->links.cell_count; cell++) {
        if (is_grouped(groups, cell))
            continue;
        begin_group(groups);
        add_to_group(groups, cell);
        for (uint32_t i = groups->first[groups->count - 1]; i < groups->first[groups->count]; i++)
            for (uint32_t m = 0; m < tour->motion_count; m++)
                if (!is_grouped(groups, tour->motions[m].image[groups->cells[i]]))
                    add_to_group(groups, tour->motions[m].image[groups->cells[i]]);
    }
}

/* Follows the sequence of classes with real steps. */
static bool lift(const Groups *groups, const uint32_t *sequence, Cell *order, uint32_t length) {
    const Links *links = groups->links;
    for (uint32_t i = 1; i < length; i++) {
        uint32_t link = links->first[order[i - 1]];
        uint32_t stop = links->first[order[i - 1] + 1];
        while (link < stop && groups->group_of[links->to[link]] != sequence[i % groups->count])
            link++;
        if (link == stop)
            return false;
        order[i] = links->to[link];
    }
    return true;
}

/* A path that is carried onto itself is reversed, so its second half is the image of its first,
 * and the two meet at a cell or a step that stays where it is. */
static bool weave_halves(Loom *loom, Arena *arena, const Groups *groups, const Cell *image,
                         const uint8_t *ends, Cell *order) {
    uint32_t count = groups->links->cell_count;
    uint8_t *half_ends = ARENA_NEW(arena, uint8_t, count);
    if (!half_ends || groups->count != (count + 1) / 2)
        return false;
    for (Cell cell = 0; cell < count; cell++) {
        bool is_middle = count % 2 ? image[cell] == cell
                                   : link_between(groups->links, cell, image[cell]) != NO_LINK;
        bool may_begin = ends[cell] & MAY_BEGIN && ends[image[cell]] & MAY_END;
        half_ends[cell] = (uint8_t)((may_begin ? MAY_BEGIN : 0) | (is_middle ? MAY_END : 0));
    }
    const uint32_t *sequence = order_groups(loom, arena, groups, half_ends);
    if (!sequence)
        return false;
    Cell first = groups->cells[groups->first[sequence[0]]];
    order[0] = half_ends[first] & MAY_BEGIN ? first : image[first];
    if (!lift(groups, sequence, order, groups->count))
        return false;
    for (uint32_t i = groups->count; i < count; i++)
        order[i] = image[order[count - 1 - i]];
    return true;
}

bool weave_images(Loom *loom, Arena *arena, const Tour *tour, const uint8_t *ends, Cell *order) {
    Groups groups;
    if (!groups_init(&groups, arena, &tour->links))
        return false;
    group_by_motion(&groups, tour);
    if (ends)
        return weave_halves(loom, arena, &groups, tour->motions[0].image, ends, order);
    const uint32_t *sequence = order_groups(loom, arena, &groups, NULL);
    if (!sequence)
        return false;
    order[0] = groups.cells[groups.first[sequence[0]]];
    return lift(&groups, sequence, order, tour->links.cell_count);
}
