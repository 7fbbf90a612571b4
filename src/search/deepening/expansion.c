#include "search/deepening/expansion.h"

#include "base/cpu.h"

#include <string.h>

enum { COPY_BYTES = 64, EAGER_ARCS = 4, MAX_CANDIDATES = BATCH * MAX_SITES + EAGER_ARCS };

ALWAYS_INLINE const Node *node_at(const char *nodes, uint32_t offset) {
    return (const Node *)(const void *)(nodes + offset);
}

/* Most nodes have few moves, so the first few are written whether they exist or not. */
ALWAYS_INLINE uint32_t list_candidates(const Expansion *expansion, const char *parents,
                                       uint32_t count, Candidate *candidates) {
    uint32_t total = 0;
    for (uint32_t offset = 0, end = count * expansion->node_bytes; offset < end;
         offset += expansion->node_bytes) {
        Arc arc = node_at(parents, offset)->arc;
        for (uint32_t i = 0; i < EAGER_ARCS; i++) {
            candidates[total + i].parent = offset;
            candidates[total + i].arc = arc.first_next + i;
        }
        for (uint32_t i = EAGER_ARCS; i < arc.next_count; i++) {
            candidates[total + i].parent = offset;
            candidates[total + i].arc = arc.first_next + i;
        }
        total += arc.next_count;
    }
    return total;
}

/* For a flat, compact table with regions, on a board small enough to rank by halves. */
ALWAYS_INLINE void aim_common(const Lookup *lookup, Cursor cursor, Arc arc, uint32_t sites,
                              Candidate *candidate, uint32_t view) {
    unsigned hole = lookup->site_map[arc.from];
    uint64_t from = bit_at(hole);
    uint64_t to = bit_at(lookup->site_map[arc.to]);
    uint32_t turn = turn_of_move(lookup->length, cursor.filled, from, to);
    cursor.filled ^= from | to;
    cursor.place = lookup->turns[turn * lookup->entries + cursor.place];
    uint32_t rank = lookup->low_ranks[cursor.filled & (bit_at(sites / 2) - 1)] +
                    lookup->high_ranks[cursor.filled >> sites / 2];
    uint64_t node = lookup->first_node[rank] + lookup->region_of[rank * sites + hole];
    candidate->entry = lookup->second_bits + (node * lookup->entries + cursor.place) / 64;
    candidate->cursors[view] = cursor;
}

ALWAYS_INLINE void aim_any(const Part *part, Cursor cursor, Arc arc, Candidate *candidate,
                           uint32_t view) {
    const PatternTable *table = part->table;
    uint32_t node = cursor_move(&cursor, part, arc.from, arc.to);
    uint64_t entry = cursor_entry(&cursor, &table->lattice->orders, node);
    if (table->depths)
        candidate->entry = table->depths + entry;
    else
        candidate->entry = table->second_bits + entry / 64;
    candidate->cursors[view] = cursor;
}

/* Moves the cursor of the part that the token is in, and starts fetching its entry. */
ALWAYS_INLINE void aim(const Expansion *expansion, const char *parents, Candidate *candidates,
                       const uint16_t *alive, uint32_t count, uint32_t view, bool common) {
    const Estimator *estimator = expansion->estimator;
    const Arc *arcs = expansion->automaton->arcs;
    const uint8_t *part_of = estimator->part_of[view];
    const char *layouts = parents + expansion->layout_offset;
    const Lookup *lookups = expansion->lookups;
    uint32_t sites = estimator->target->graph.site_count;
    for (uint32_t i = 0; i < count; i++) {
        Candidate *candidate = &candidates[view == 0 ? i : alive[i]];
        const Node *parent = node_at(parents, candidate->parent);
        Arc arc = arcs[candidate->arc];
        uint8_t token = (uint8_t)layouts[candidate->parent + arc.from];
        uint8_t part = part_of[token];
        candidate->token = token;
        candidate->parts[view] = part;
        candidate->sums[view] = parent->sums[view];
        if (common)
            aim_common(&lookups[part], parent->cursors[part], arc, sites, candidate, view);
        else if (part != NO_GROUP)
            aim_any(&estimator->parts[part], parent->cursors[part], arc, candidate, view);
        __builtin_prefetch(candidate->entry);
    }
}

/* Reads the entries, and keeps the candidates that are still near enough. */
ALWAYS_INLINE uint32_t sift(const Expansion *expansion, Candidate *candidates, uint16_t *alive,
                            uint32_t count, uint32_t view, uint32_t remaining, bool common) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint16_t index = view == 0 ? (uint16_t)i : alive[i];
        Candidate *candidate = &candidates[index];
        Cursor *cursor = &candidate->cursors[view];
        uint32_t sum = candidate->sums[view];
        uint8_t part = candidate->parts[view];
        if (common || part != NO_GROUP) {
            uint32_t distance =
                common || !expansion->estimator->parts[part].table->depths
                    ? distance_after(cursor->distance,
                                     *(const uint64_t *)candidate->entry >> cursor->place % 64 & 1)
                    : distance_of_byte(*(const uint8_t *)candidate->entry);
            sum += distance - cursor->distance;
            cursor->distance = (uint16_t)distance;
            candidate->sums[view] = (uint16_t)sum;
        }
        alive[kept] = index;
        kept += sum <= remaining;
    }
    return kept;
}

ALWAYS_INLINE void bear(const Expansion *expansion, const char *parents, const Candidate *candidate,
                        char *bytes, uint32_t views, bool common) {
    for (uint32_t at = 0; at < expansion->node_bytes; at += COPY_BYTES)
        memcpy(bytes + at, parents + candidate->parent + at, COPY_BYTES);
    Node *child = (Node *)(void *)bytes;
    Arc arc = expansion->automaton->arcs[candidate->arc];
    child->arc = arc;
    memcpy(child->sums, candidate->sums, sizeof child->sums);
    for (uint32_t view = 0; view < views; view++)
        if (common || candidate->parts[view] != NO_GROUP)
            child->cursors[candidate->parts[view]] = candidate->cursors[view];
    uint8_t *layout = (uint8_t *)bytes + expansion->layout_offset;
    layout[arc.to] = candidate->token;
    layout[arc.from] = NO_TOKEN;
}

ALWAYS_INLINE uint32_t expand_as(const Expansion *shared, const char *parents, uint32_t count,
                                 uint32_t remaining, Candidate *candidates, char *children,
                                 uint32_t *parent_of, uint64_t *positions, bool common) {
    /* A copy, so that the compiler need not fear that writing a child changes it. */
    const Expansion expansion = *shared;
    uint32_t views = expansion.estimator->view_count;
    uint16_t alive[MAX_CANDIDATES];
    count = list_candidates(&expansion, parents, count, candidates);
    *positions += count;
    aim(&expansion, parents, candidates, alive, count, 0, common);
    count = sift(&expansion, candidates, alive, count, 0, remaining, common);
    for (uint32_t view = 1; view < views; view++) {
        aim(&expansion, parents, candidates, alive, count, view, common);
        count = sift(&expansion, candidates, alive, count, view, remaining, common);
    }
    for (uint32_t i = 0; i < count; i++) {
        const Candidate *candidate = &candidates[alive[i]];
        parent_of[i] = candidate->parent;
        bear(&expansion, parents, candidate, children + (size_t)i * expansion.node_bytes, views,
             common);
    }
    return count;
}

#define DEFINE_EXPAND(name, instructions)                                                         \
    instructions static uint32_t name(const Expansion *expansion, const char *parents,            \
                                      uint32_t count, uint32_t remaining, Candidate *scratch,     \
                                      char *children, uint32_t *parent_of, uint64_t *positions) { \
        return expansion->lookups ? expand_as(expansion, parents, count, remaining, scratch,      \
                                              children, parent_of, positions, true)               \
                                  : expand_as(expansion, parents, count, remaining, scratch,      \
                                              children, parent_of, positions, false);             \
    }

DEFINE_EXPAND(expand_portably, )
#ifdef HAS_X86_PATHS
DEFINE_EXPAND(expand_with_avx2, WITH_AVX2)
DEFINE_EXPAND(expand_with_avx512, WITH_AVX512)
#endif

static ExpandBatch *choose_expand(const Budget *budget) {
#ifdef HAS_X86_PATHS
    if (may_use_avx512(budget))
        return expand_with_avx512;
    if (may_use_avx2(budget))
        return expand_with_avx2;
#endif
    (void)budget;
    return expand_portably;
}

static bool all_tables_are_common(const Estimator *estimator) {
    for (uint32_t i = 0; i < estimator->table_count; i++) {
        const PatternTable *table = &estimator->tables[i];
        const Lattice *lattice = table->lattice;
        if (table->depths || !lattice->orders.flat_turns || !lattice->first_node ||
            !lattice->placements.low)
            return false;
    }
    return !memchr(estimator->part_of[0], NO_GROUP, (size_t)estimator->target->token_count);
}

static Lookup lookup_of(const Part *part) {
    const Lattice *lattice = part->table->lattice;
    Lookup lookup = {.turns = lattice->orders.flat_turns,
                     .low_ranks = lattice->placements.low,
                     .high_ranks = lattice->placements.high,
                     .first_node = lattice->first_node,
                     .region_of = lattice->region_of,
                     .second_bits = part->table->second_bits,
                     .length = lattice->orders.length,
                     .entries = (uint32_t)lattice->orders.words * 64};
    memcpy(lookup.site_map, part->site_map, lattice->site_count);
    return lookup;
}

bool expansion_init(Expansion *expansion, Arena *arena, const Estimator *estimator,
                    const Automaton *automaton) {
    uint32_t parts = estimator->view_count * estimator->groups_per_view;
    uint32_t layout_offset = (uint32_t)(sizeof(Node) + parts * sizeof(Cursor));
    uint32_t bytes = layout_offset + estimator->target->graph.site_count;
    *expansion = (Expansion){.estimator = estimator,
                             .automaton = automaton,
                             .layout_offset = layout_offset,
                             .node_bytes = (bytes + COPY_BYTES - 1) / COPY_BYTES * COPY_BYTES,
                             .most_children = BATCH * automaton->most_next + EAGER_ARCS,
                             .expand = choose_expand(arena->budget)};
    if (all_tables_are_common(estimator))
        expansion->lookups = ARENA_NEW(arena, Lookup, parts);
    for (uint32_t part = 0; expansion->lookups && part < parts; part++)
        expansion->lookups[part] = lookup_of(&estimator->parts[part]);
    return !arena->failed;
}
