#include "search/deepening/atlas.h"

#include <string.h>

/* The first tables may cost this much work, which is about a fifth of a millisecond. */
static const double FIRST_WORK = 20000;
/* Saved tables are looked for after this much. */
static const double CACHE_WORK = 1e5;
/* The coloured family is tried after this much, and again each time that the work has grown so many
 * times over, but only where solutions are this much longer than the additive tables say. */
static const double FIRST_TRIAL_WORK = 2e6;
static const double TRIAL_SPACING = 30;
static const double WEAK_TABLES = 1.4;
/* A family's next level is built at this fraction of its cost, since more searching is likely. */
static const double EAGERNESS = 0.5;
static const double WORK_PER_SEQUENCE = 200; /* what an automaton may cost, as against searching */
enum { MOST_SEQUENCES = 1 << 21, MAX_LEVEL = 16 };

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
    EstimatorCost costs[FAMILY_COUNT][MAX_LEVEL]; /* zero where there is no such level */
    Family family;
    double next_trial;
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
    for (Family family = 0; family < FAMILY_COUNT; family++) {
        for (uint32_t level = 1; level < MAX_LEVEL; level++) {
            Grouping grouping;
            EstimatorCost cost;
            if (grouping_sketch(&grouping, &atlas->target, family, level) &&
                estimator_cost(&atlas->target, &grouping, atlas->random_access, &cost))
                atlas->costs[family][level] = cost;
        }
    }
}

/* The highest level within `work` and the memory, or 0. Some memory is left for searching. */
static uint32_t affordable_level(const Atlas *atlas, Family family, double work) {
    double room = (double)budget_room(atlas->arena.budget) * 0.7;
    for (uint32_t level = MAX_LEVEL - 1; level > 0; level--) {
        EstimatorCost cost = atlas->costs[family][level];
        if (cost.work > 0 && cost.work <= work && cost.bytes <= room)
            return level;
    }
    return 0;
}

static Grouping grouping_at(const Atlas *atlas, Family family, uint32_t level) {
    Grouping grouping;
    grouping_sketch(&grouping, &atlas->target, family, level);
    grouping_improve(&grouping, &atlas->target);
    return grouping;
}

static bool build_level(Atlas *atlas, Family family, uint32_t level, Estimator *estimator) {
    Budget *budget = atlas->arena.budget;
    Grouping grouping = grouping_at(atlas, family, level);
    if (!estimator_build(estimator, budget, &atlas->target, &grouping, &atlas->symmetries,
                         atlas->random_access)) {
        estimator_free(estimator);
        return false;
    }
    size_t bytes = 0;
    for (uint32_t i = 0; i < estimator->table_count; i++)
        bytes += estimator->tables[i].bytes;
    budget_explain(
        budget, "Pattern tables for %s %u%s: %u built and %u loaded, in %zu bytes, after %.3f s.",
        family == FAMILY_ADDITIVE ? "groups of" : "the pieces in", (unsigned)level,
        family == FAMILY_ADDITIVE ? "" : " colours",
        (unsigned)(estimator->table_count - estimator->loaded_count),
        (unsigned)estimator->loaded_count, bytes, budget_elapsed(budget));
    return true;
}

/* As build_level, but a level that does not fit is struck off instead. */
static bool try_level(Atlas *atlas, Family family, uint32_t level, Estimator *estimator) {
    if (build_level(atlas, family, level, estimator))
        return true;
    if (budget_forgive(atlas->arena.budget, LF_LIMIT_MEMORY))
        memset(&atlas->costs[family][level], 0, (MAX_LEVEL - level) * sizeof(EstimatorCost));
    return false;
}

static void adopt(Atlas *atlas, Family family, uint32_t level, const Estimator *estimator) {
    estimator_free(&atlas->estimator);
    atlas->estimator = *estimator;
    atlas->family = family;
    atlas->level = level;
}

static bool find_symmetries(Atlas *atlas) {
    uint8_t(*maps)[MAX_SITES] = arena_alloc(&atlas->arena, 1, sizeof *maps);
    for (uint8_t site = 0; maps && site < MAX_SITES; site++)
        maps[0][site] = site;
    atlas->symmetries = (SiteMaps){1, (const uint8_t(*)[MAX_SITES])maps};
    return maps != NULL;
}

static Atlas *new_atlas(Budget *budget, const Target *target, bool random_access) {
    Atlas *atlas = budget_alloc(budget, 1, sizeof *atlas);
    if (!atlas)
        return NULL;
    atlas->arena.budget = atlas->automata[0].arena.budget = atlas->automata[1].arena.budget =
        budget;
    atlas->target = *target;
    atlas->random_access = random_access;
    atlas->next_trial = FIRST_TRIAL_WORK;
    price_levels(atlas);
    atlas->level = MAX(1, affordable_level(atlas, FAMILY_ADDITIVE, FIRST_WORK));
    if (find_symmetries(atlas) &&
        build_level(atlas, FAMILY_ADDITIVE, atlas->level, &atlas->estimator))
        return atlas;
    free_atlas(atlas);
    return NULL;
}

Atlas *shelf_atlas(Shelf *shelf, const Target *target, bool random_access) {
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
    return atlas->level + atlas->family * MAX_LEVEL;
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

static uint32_t estimate(const Estimator *estimator, const uint8_t *layout) {
    Cursor cursors[NO_GROUP];
    uint16_t sums[MAX_VIEWS];
    return estimator_measure(estimator, layout, cursors, sums);
}

/* Tries the coloured family against the additive tables in hand. */
static bool try_colours(Atlas *atlas, double work, const uint8_t *layout, uint32_t length) {
    if (atlas->family != FAMILY_ADDITIVE || work < atlas->next_trial)
        return false;
    uint32_t additive = estimate(&atlas->estimator, layout);
    uint32_t level = affordable_level(atlas, FAMILY_COLOURED, work);
    if (level == 0 || length < additive * WEAK_TABLES)
        return false;
    atlas->next_trial = work * TRIAL_SPACING;
    Estimator coloured;
    if (!try_level(atlas, FAMILY_COLOURED, level, &coloured))
        return false;
    if (estimate(&coloured, layout) <= additive) {
        estimator_free(&coloured);
        return false;
    }
    adopt(atlas, FAMILY_COLOURED, level, &coloured);
    return true;
}

/* Tables that were saved cost only their reading. */
static void look_in_cache(Atlas *atlas) {
    const Budget *budget = atlas->arena.budget;
    atlas->knows_cache = true;
    for (Family family = 0; family < FAMILY_COUNT && budget->options.cache_folder; family++) {
        for (uint32_t level = 1; level < MAX_LEVEL; level++) {
            EstimatorCost *cost = &atlas->costs[family][level];
            if (cost->work < FIRST_TRIAL_WORK || cost->bytes > (double)budget_room(budget))
                continue;
            Grouping grouping = grouping_at(atlas, family, level);
            if (estimator_is_saved(budget, &atlas->target, &grouping, &atlas->symmetries,
                                   atlas->random_access))
                cost->work = cost->work_if_saved;
        }
    }
}

static bool grow_within(Atlas *atlas, double work) {
    uint32_t level = affordable_level(atlas, atlas->family, work);
    Estimator bigger;
    if (level <= atlas->level || !try_level(atlas, atlas->family, level, &bigger))
        return false;
    adopt(atlas, atlas->family, level, &bigger);
    return true;
}

bool atlas_grow(Atlas *atlas, double expected, const uint8_t *layout, uint32_t length) {
    double work = (atlas->work + expected) / EAGERNESS;
    if (!atlas->knows_cache && work > CACHE_WORK)
        look_in_cache(atlas);
    return grow_within(atlas, work) || try_colours(atlas, work, layout, length);
}

Answer answer_out_of_reach(void) {
    return (Answer){.status = LF_IMPOSSIBLE,
                    .reason = "Even in a simpler puzzle, where some of the pieces need not be told "
                              "apart, a complete search finds no way from the start to a goal."};
}
