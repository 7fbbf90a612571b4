#include "search/deepening/estimator.h"

#include "search/deepening/table_file.h"
#include "search/deepening/table_share.h"

#include <string.h>

/* Measured costs, in the time that a search takes over one position. */
static const double WORK_PER_EDGE = 1.5;
static const double WORK_PER_EDGE_WORD = 0.45;
static const double WORK_PER_BYTE = 0.15;
static const double WORK_PER_LOADED_BYTE = 0.02;
static const double WORK_PER_TURNED_SEGMENT = 1;

typedef struct {
    Estimator *estimator;
    const SiteMaps *symmetries;
    bool random_access;
} Builder;

/* The group as its table sees it through `map`. Also writes each token's label. */
static Pattern pattern_of(const Target *target, const Grouping *grouping, uint32_t group,
                          const uint8_t *map, uint8_t *label_of) {
    uint8_t tokens[MAX_SITES];
    uint64_t homes[MAX_SITES];
    uint32_t count = 0;
    memset(label_of, NO_TOKEN, MAX_SITES);
    for (uint32_t token = 0; token < target->token_count; token++) {
        if (grouping->group_of[token] != group)
            continue;
        homes[token] = map ? sites_mapped(target->homes[token], map) : target->homes[token];
        uint32_t at = count++;
        for (; at > 0 && homes[tokens[at - 1]] > homes[token]; at--)
            tokens[at] = tokens[at - 1];
        tokens[at] = (uint8_t)token;
    }
    Pattern pattern = {.length = count,
                       .hole_home = map ? sites_mapped(target->hole_home, map) : target->hole_home};
    uint64_t filled = 0;
    /* Tokens with the same homes need not be told apart. */
    for (uint32_t i = 0, label = 0; i < count; i++) {
        label += i > 0 && homes[tokens[i]] != homes[tokens[i - 1]];
        label_of[tokens[i]] = pattern.labels[i] = (uint8_t)label;
        filled |= pattern.homes[i] = homes[tokens[i]];
    }
    /* The table knows only the hole's region, so saying no more lets more groups share it. */
    if (target->graph.hole_count > 1) {
        pattern.hole_home = bits_below(target->graph.site_count);
    } else if (count_bits(filled) == count) {
        SiteGraph both_ways = graph_undirected(&target->graph);
        pattern.hole_home = graph_spread(&both_ways, pattern.hole_home & ~filled, ~filled);
    }
    return pattern;
}

static bool may_be_compact(const Target *target, const Pattern *pattern, bool random_access) {
    for (uint32_t i = 0; i < pattern->length; i++)
        if (count_bits(pattern->homes[i]) != 1 || pattern->labels[i] != i)
            return false;
    return !random_access && graph_allows_compact(&target->graph);
}

static bool measure_orders(const Pattern *pattern, Orders *orders) {
    return orders_measure(orders, pattern->labels, (uint32_t)pattern->length, false) &&
           orders->segments <= UINT16_MAX;
}

bool estimator_cost(const Target *target, const Grouping *grouping, bool random_access,
                    EstimatorCost *cost) {
    *cost = (EstimatorCost){0};
    uint64_t dark = 0;
    double copies = graph_is_bipartite(&target->graph, &dark) ? 1 : 2;
    double scratch = 0;
    for (uint32_t group = 0; group < grouping->group_count; group++) {
        uint8_t label_of[MAX_SITES];
        Pattern pattern = pattern_of(target, grouping, group, NULL, label_of);
        bool compact = may_be_compact(target, &pattern, random_access);
        Orders orders;
        LatticeSize size;
        if (!measure_orders(&pattern, &orders) || !lattice_estimate(&target->graph, &orders, &size))
            return false;
        double bytes = size.words * (compact ? 8 : 64);
        double turns = (double)(pattern.length * pattern.length) / 2;
        double setting_up = size.edges * WORK_PER_EDGE +
                            turns * (orders.segments + orders.rows) * WORK_PER_TURNED_SEGMENT;
        cost->work_if_saved += setting_up + bytes * WORK_PER_LOADED_BYTE;
        cost->work += setting_up + bytes * WORK_PER_BYTE +
                      size.edges * WORK_PER_EDGE_WORD * (double)orders.words;
        cost->bytes += bytes;
        scratch = MAX(scratch, size.words * 8 * copies + size.edges * sizeof(LatticeEdge) +
                                   size.nodes * (target->graph.site_count + 16));
    }
    cost->bytes += scratch;
    return true;
}

static const Lattice *lattice_for(Estimator *estimator, const Pattern *pattern) {
    for (uint32_t i = 0; i < estimator->table_count; i++) {
        const Pattern *other = &estimator->tables[i].pattern;
        if (other->length == pattern->length &&
            memcmp(other->labels, pattern->labels, sizeof other->labels) == 0)
            return estimator->tables[i].lattice;
    }
    Orders orders;
    if (!measure_orders(pattern, &orders))
        return NULL;
    return lattice_build(&estimator->arena, &estimator->target->graph, NULL, &orders);
}

static const PatternTable *table_for(const Builder *builder, const Pattern *pattern) {
    Estimator *estimator = builder->estimator;
    for (uint32_t i = 0; i < estimator->table_count; i++)
        if (memcmp(&estimator->tables[i].pattern, pattern, sizeof *pattern) == 0)
            return &estimator->tables[i];
    bool compact = may_be_compact(estimator->target, pattern, builder->random_access);
    const Lattice *lattice = lattice_for(estimator, pattern);
    PatternTable *table = &estimator->tables[estimator->table_count];
    if (!lattice || !table_allocate(table, &estimator->arena, pattern, lattice, compact))
        return NULL;
    estimator->table_count++;
    return table;
}

/* Of the group's mirror images, the table is built for the one that sorts first. */
static Pattern least_image(const Target *target, const Grouping *grouping, uint32_t group,
                           const SiteMaps *symmetries, Part *part) {
    Pattern least = {0};
    for (uint32_t i = 0; i < symmetries->count; i++) {
        const uint8_t *map = symmetries->maps[i];
        uint8_t label_of[MAX_SITES];
        Pattern pattern = pattern_of(target, grouping, group, map, label_of);
        if (i == 0 || memcmp(&pattern, &least, sizeof least) < 0) {
            least = pattern;
            part->site_map = map;
            memcpy(part->label_of, label_of, sizeof label_of);
        }
    }
    return least;
}

bool estimator_is_saved(const Budget *budget, const Target *target, const Grouping *grouping,
                        const SiteMaps *symmetries, bool random_access) {
    /* The first group is a biggest one, and the others are built along with it. */
    Part part;
    Pattern pattern = least_image(target, grouping, 0, symmetries, &part);
    return table_file_exists(budget, &target->graph, &pattern,
                             may_be_compact(target, &pattern, random_access));
}

static bool add_part(const Builder *builder, const Grouping *grouping, uint32_t group, Part *part) {
    Pattern pattern =
        least_image(builder->estimator->target, grouping, group, builder->symmetries, part);
    part->table = table_for(builder, &pattern);
    return part->table != NULL;
}

/* The grouping in a mirror, if the mirror takes homes to homes. */
static bool reflect(const Target *target, const Grouping *grouping, const uint8_t *map,
                    Grouping *image) {
    uint64_t unmatched = bits_below((unsigned)target->token_count);
    *image = *grouping;
    for (uint32_t token = 0; token < target->token_count; token++) {
        uint64_t home = sites_mapped(target->homes[token], map);
        uint64_t left = unmatched;
        while (left && target->homes[lowest_bit(left)] != home)
            left &= left - 1;
        if (!left)
            return false;
        unmatched &= ~(left & -left);
        image->group_of[lowest_bit(left)] = grouping->group_of[token];
    }
    return sites_mapped(target->hole_home, map) == target->hole_home;
}

static bool same_grouping(const Grouping *a, const Grouping *b, uint64_t tokens) {
    for (uint32_t i = 0; i < tokens; i++)
        for (uint32_t j = 0; j < i; j++)
            if ((a->group_of[i] == a->group_of[j]) != (b->group_of[i] == b->group_of[j]))
                return false;
    return true;
}

static uint32_t list_views(const Target *target, const Grouping *grouping,
                           const SiteMaps *symmetries, Grouping *views) {
    uint32_t most = MIN((uint32_t)MAX_VIEWS, (NO_GROUP - 1) / grouping->group_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < symmetries->count && count < most; i++) {
        bool is_new = reflect(target, grouping, symmetries->maps[i], &views[count]);
        for (uint32_t earlier = 0; earlier < count && is_new; earlier++)
            is_new = !same_grouping(&views[earlier], &views[count], target->token_count);
        count += is_new;
    }
    return count;
}

bool estimator_lay_out(Estimator *estimator, Budget *budget, const Target *target,
                       const Grouping *grouping, const SiteMaps *symmetries, bool random_access) {
    Grouping views[MAX_VIEWS] = {0};
    uint32_t groups = grouping->group_count;
    *estimator = (Estimator){.arena = {.budget = budget},
                             .target = target,
                             .view_count = list_views(target, grouping, symmetries, views),
                             .groups_per_view = groups};
    size_t parts = (size_t)estimator->view_count * groups;
    estimator->parts = ARENA_NEW(&estimator->arena, Part, parts);
    estimator->tables = ARENA_NEW(&estimator->arena, PatternTable, parts);
    if (estimator->arena.failed)
        return false;
    Builder builder = {estimator, symmetries, random_access};
    for (uint32_t view = 0; view < estimator->view_count; view++) {
        for (uint32_t token = 0; token < target->token_count; token++) {
            uint8_t group = views[view].group_of[token];
            estimator->part_of[view][token] =
                group == NO_GROUP ? NO_GROUP : (uint8_t)(view * groups + group);
        }
        for (uint32_t group = 0; group < groups; group++)
            if (!add_part(&builder, &views[view], group, &estimator->parts[view * groups + group]))
                return false;
    }
    return true;
}

bool estimator_build(Estimator *estimator, Budget *budget, const Target *target,
                     const Grouping *grouping, const SiteMaps *symmetries, bool random_access) {
    Crew alone = crew_of_one(budget);
    return estimator_lay_out(estimator, budget, target, grouping, symmetries, random_access) &&
           tables_share(&alone, estimator, true);
}

void estimator_free(Estimator *estimator) {
    arena_free(&estimator->arena);
}

static Cursor locate(const Part *part, const uint8_t *layout) {
    const Lattice *lattice = part->table->lattice;
    uint8_t label_at[MAX_SITES];
    uint64_t filled = 0;
    unsigned hole = 0;
    for (uint32_t site = 0; site < lattice->site_count; site++) {
        if (layout[site] == NO_TOKEN) {
            hole = part->site_map[site];
        } else if (part->label_of[layout[site]] != NO_TOKEN) {
            label_at[part->site_map[site]] = part->label_of[layout[site]];
            filled |= bit_at(part->site_map[site]);
        }
    }
    Order order = lattice_order(lattice, filled, label_at);

    uint32_t distance = table_distance(part->table, lattice_node(lattice, filled, hole), order);
    bool flat = lattice->orders.flat_turns != NULL;
    return (Cursor){
        filled, flat ? (uint32_t)order_index(&lattice->orders, order) : order.row * 64 + order.bit,
        flat ? 0 : (uint16_t)order.segment, (uint16_t)distance};
}

uint32_t estimator_measure(const Estimator *estimator, const uint8_t *layout, Cursor *cursors,
                           uint16_t *sums) {
    uint32_t greatest = 0;
    for (uint32_t view = 0, part = 0; view < estimator->view_count; view++) {
        uint32_t sum = 0;
        bool hopeless = false;
        for (uint32_t group = 0; group < estimator->groups_per_view; group++, part++) {
            cursors[part] = locate(&estimator->parts[part], layout);
            sum += cursors[part].distance;
            hopeless |= cursors[part].distance == OUT_OF_REACH;
        }
        sums[view] = (uint16_t)(hopeless ? OUT_OF_REACH : MIN(sum, OUT_OF_REACH - 1U));
        greatest = MAX(greatest, sums[view]);
    }
    return greatest;
}
