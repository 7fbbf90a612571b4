#include "search/deepening/atlas.h"

#include <string.h>

/* The first tables may cost this much work, which is about half a millisecond. */
static const double FIRST_WORK = 20000;
/* Tables that take about a second or less are built well before searching has cost as much, since
 * more of it usually follows. Dearer ones often gain little, and wait until it really has. */
static const double CHEAP_WORK = 4e7;
static const double EAGERNESS = 2;
/* Saved tables are looked for after this much. */
static const double CACHE_WORK = 1e5;
/* Smaller tables than this are not saved. */
static const double LEAST_SAVED_WORK = 3e5;
static const double WORK_PER_SEQUENCE = 60; /* what an automaton may cost, as against searching */
enum { MOST_SEQUENCES = 1 << 21, MOST_SYMMETRIES = 128 };
/* Beyond the largest group there is one more level, with every token: few may need telling apart.
 */
enum { LARGEST_GROUP = 15, MAX_LEVEL = MAX_SITES };

typedef struct {
    Arena arena;
    const Automaton *automaton;
    uint32_t effort;
} KeptAutomaton;

struct Atlas {
    Atlas *next;
    Arena arena;
    Target target;
    bool random_access;
    SiteMaps symmetries;
    EstimatorCost costs[MAX_LEVEL]; /* by level, which is the size of the groups; or zero */
    bool knows_cache;
    uint32_t level;
    Estimator estimator;
    double work;
    KeptAutomaton automata[2]; /* by whether it keeps ties */
};

static void free_atlas(Atlas *atlas) {
    Budget *budget = atlas->arena.budget;
    estimator_free(&atlas->estimator);
    arena_free(&atlas->automata[0].arena);
    arena_free(&atlas->automata[1].arena);
    arena_free(&atlas->arena);
    budget_free(budget, atlas);
}

static void price_levels(Atlas *atlas) {
    for (uint32_t level = 1; level < MAX_LEVEL; level++) {
        Grouping grouping;
        EstimatorCost cost;
        if ((level <= LARGEST_GROUP || level == atlas->target.token_count) &&
            grouping_sketch(&grouping, &atlas->target, level) &&
            estimator_cost(&atlas->target, &grouping, atlas->random_access, &cost))
            atlas->costs[level] = cost;
    }
}

/* The highest level within `work` and the memory, or 0. Some memory is left for searching. */
static uint32_t affordable_level(const Atlas *atlas, double work) {
    double room = (double)budget_room(atlas->arena.budget) * 0.7;
    for (uint32_t level = MAX_LEVEL - 1; level > 0; level--) {
        EstimatorCost cost = atlas->costs[level];
        if (cost.work > 0 && cost.work <= work && cost.bytes <= room)
            return level;
    }
    return 0;
}

static Grouping grouping_at(const Atlas *atlas, uint32_t level) {
    Grouping grouping;
    grouping_sketch(&grouping, &atlas->target, level);
    grouping_improve(&grouping, &atlas->target);
    return grouping;
}

static bool build_level(Atlas *atlas, uint32_t level, Estimator *estimator) {
    Budget *budget = atlas->arena.budget;
    Grouping grouping = grouping_at(atlas, level);
    if (!estimator_build(estimator, budget, &atlas->target, &grouping, &atlas->symmetries,
                         atlas->random_access)) {
        estimator_free(estimator);
        return false;
    }
    size_t bytes = 0;
    for (uint32_t i = 0; i < estimator->table_count; i++)
        bytes += estimator->tables[i].bytes;
    budget_explain(
        budget,
        "Pattern tables for groups of %u: %u built and %u loaded, in %zu bytes, after %.3f s.",
        (unsigned)level, (unsigned)(estimator->table_count - estimator->loaded_count),
        (unsigned)estimator->loaded_count, bytes, budget_elapsed(budget));
    return true;
}

static Atlas *new_atlas(Budget *budget, const Target *target, bool random_access) {
    Atlas *atlas = budget_alloc(budget, 1, sizeof *atlas);
    if (!atlas)
        return NULL;
    atlas->arena.budget = atlas->automata[0].arena.budget = atlas->automata[1].arena.budget =
        budget;
    atlas->target = *target;
    atlas->random_access = random_access;
    price_levels(atlas);
    atlas->level = MAX(1, affordable_level(atlas, FIRST_WORK));
    bool mirrors = budget_allows(budget, LF_SHORTCUT_SYMMETRY);
    atlas->symmetries =
        symmetries_of_graph(&atlas->arena, &target->graph, mirrors ? MOST_SYMMETRIES : 1);
    if (atlas->symmetries.count > 0 && build_level(atlas, atlas->level, &atlas->estimator))
        return atlas;
    free_atlas(atlas);
    return NULL;
}

Atlas *shelf_atlas(Shelf *shelf, const Target *target, bool random_access) {
    random_access |= !graph_allows_compact(&target->graph);
    Atlas **link = &shelf->atlases;
    while (*link && ((*link)->random_access != random_access ||
                     memcmp(&(*link)->target, target, sizeof *target) != 0))
        link = &(*link)->next;
    Atlas *atlas = *link;
    if (atlas)
        *link = atlas->next;
    else
        atlas = new_atlas(shelf->budget, target, random_access);
    if (atlas) {
        atlas->next = shelf->atlases;
        shelf->atlases = atlas;
    }
    return atlas;
}

void shelf_trim(Shelf *shelf, unsigned keep) {
    Atlas **link = &shelf->atlases;
    for (; *link && keep > 0; keep--)
        link = &(*link)->next;
    while (*link) {
        Atlas *atlas = *link;
        *link = atlas->next;
        free_atlas(atlas);
    }
}

const Estimator *atlas_estimator(const Atlas *atlas) {
    return &atlas->estimator;
}

uint32_t atlas_generation(const Atlas *atlas) {
    return atlas->level;
}

const SiteMaps *atlas_symmetries(const Atlas *atlas) {
    return &atlas->symmetries;
}

void atlas_charge(Atlas *atlas, double work) {
    atlas->work += work;
}

const Automaton *atlas_automaton(Atlas *atlas, bool keep_ties) {
    Budget *budget = atlas->arena.budget;
    double worthwhile = MIN(atlas->work / WORK_PER_SEQUENCE, (double)budget_room(budget) / 2000);
    uint32_t effort = budget_allows(budget, LF_SHORTCUT_MOVE_PRUNING)
                          ? 1 + (uint32_t)MIN(worthwhile, (double)MOST_SEQUENCES)
                          : 0;
    KeptAutomaton *kept = &atlas->automata[keep_ties];
    if (!kept->automaton || effort > kept->effort * 8 + 1000) {
        arena_free(&kept->arena);
        kept->automaton = automaton_build(&kept->arena, &atlas->target.graph, effort, keep_ties);
        kept->effort = effort;
    }
    return kept->automaton;
}

/* Tables that were saved cost only their reading. */
static void look_in_cache(Atlas *atlas) {
    const Budget *budget = atlas->arena.budget;
    atlas->knows_cache = true;
    for (uint32_t level = 1; level < MAX_LEVEL && budget->options.cache_folder; level++) {
        EstimatorCost *cost = &atlas->costs[level];
        if (cost->work < LEAST_SAVED_WORK || cost->bytes > (double)budget_room(budget))
            continue;
        Grouping grouping = grouping_at(atlas, level);
        if (estimator_is_saved(budget, &atlas->target, &grouping, &atlas->symmetries,
                               atlas->random_access))
            cost->work = cost->work_if_saved;
    }
}

bool atlas_grow(Atlas *atlas, double expected) {
    Budget *budget = atlas->arena.budget;
    double work =
        MAX(MIN((atlas->work + expected) * EAGERNESS, CHEAP_WORK), atlas->work + expected / 4);
    if (!atlas->knows_cache && work > CACHE_WORK)
        look_in_cache(atlas);
    uint32_t level = affordable_level(atlas, work);
    if (level <= atlas->level)
        return false;
    Estimator bigger;
    if (!build_level(atlas, level, &bigger)) {
        if (budget_forgive(budget, LF_LIMIT_MEMORY))
            memset(&atlas->costs[level], 0, (MAX_LEVEL - level) * sizeof(EstimatorCost));
        return false;
    }
    estimator_free(&atlas->estimator);
    atlas->estimator = bigger;
    atlas->level = level;
    return true;
}

Answer answer_out_of_reach(void) {
    return (Answer){.status = LF_IMPOSSIBLE,
                    .reason = "Even in a simpler puzzle, where some of the pieces need not be told "
                              "apart, a complete search finds no way from the start to a goal."};
}
