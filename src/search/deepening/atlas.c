#include "search/deepening/atlas.h"

#include "scale/journal.h"
#include "search/deepening/table_share.h"

#include <math.h>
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
/* Of the memory and the time that are left, tables may take this much. The rest is for searching.
 */
static const double TABLES_SHARE = 0.7;
static const double TIME_SHARE = 0.5;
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
    double seconds_per_work;   /* in building its tables */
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

/* The highest level within `work` and the memory, or 0. */
static uint32_t affordable_level(const Atlas *atlas, double work) {
    double room = (double)budget_room(atlas->arena.budget) * TABLES_SHARE;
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

static void explain_tables(const Atlas *atlas) {
    const Estimator *estimator = &atlas->estimator;
    const Budget *budget = atlas->arena.budget;
    size_t bytes = 0;
    for (uint32_t i = 0; i < estimator->table_count; i++)
        bytes += estimator->tables[i].bytes;
    budget_explain(
        budget,
        "Pattern tables for groups of %u: %u built and %u loaded, in %zu bytes, after %.3f s.",
        (unsigned)atlas->level, (unsigned)(estimator->table_count - estimator->loaded_count),
        (unsigned)estimator->loaded_count, bytes, budget_elapsed(budget));
}

/* If it was memory that ran out, the search goes on without them. */
static void give_up_levels_from(Atlas *atlas, uint32_t level) {
    if (budget_forgive(atlas->arena.budget, LF_LIMIT_MEMORY))
        memset(&atlas->costs[level], 0, (MAX_LEVEL - level) * sizeof(EstimatorCost));
}

static bool lay_out(Atlas *atlas, uint32_t level, Estimator *estimator) {
    Grouping grouping = grouping_at(atlas, level);
    if (estimator_lay_out(estimator, atlas->arena.budget, &atlas->target, &grouping,
                          &atlas->symmetries, atlas->random_access))
        return true;
    estimator_free(estimator);
    return false;
}

/* A follower needs less room to be sent tables than to build them. */
static bool follow_to_level(Atlas *atlas, uint32_t level, Crew *crew, Estimator *fresh) {
    bool may_build = atlas->costs[level].bytes <= (double)budget_room(crew->budget) * TABLES_SHARE;
    if (atlas->costs[level].work > 0 && lay_out(atlas, level, fresh))
        return tables_share(crew, fresh, may_build);
    give_up_levels_from(atlas, level);
    *fresh = (Estimator){.arena.budget = crew->budget};
    return tables_share(crew, NULL, false);
}

bool atlas_share(Atlas *atlas, uint32_t level, Crew *crew) {
    if (level == atlas->level)
        return tables_share(crew, &atlas->estimator, true);
    double began = budget_elapsed(crew->budget);
    Estimator fresh;
    bool shared = crew->rank > 0
                      ? follow_to_level(atlas, level, crew, &fresh)
                      : lay_out(atlas, level, &fresh) && tables_share(crew, &fresh, true);
    if (!shared || !fresh.tables) {
        estimator_free(&fresh);
        return shared;
    }
    estimator_free(&atlas->estimator);
    atlas->estimator = fresh;
    atlas->level = level;
    atlas->seconds_per_work =
        (budget_elapsed(crew->budget) - began) / MAX(atlas->costs[level].work, FIRST_WORK);
    explain_tables(atlas);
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
    uint32_t level = MAX(1, affordable_level(atlas, FIRST_WORK));
    Crew alone = crew_of_one(budget);
    bool mirrors = budget_allows(budget, LF_SHORTCUT_SYMMETRY);
    atlas->symmetries =
        symmetries_of_graph(&atlas->arena, &target->graph, mirrors ? MOST_SYMMETRIES : 1);
    if (atlas->symmetries.count > 0 && atlas_share(atlas, level, &alone))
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

uint32_t atlas_level(const Atlas *atlas) {
    return atlas->level;
}

EstimatorCost atlas_cost(const Atlas *atlas, uint32_t level) {
    return atlas->costs[level];
}

double atlas_peak_bytes(const Atlas *atlas, uint32_t level) {
    const Budget *budget = atlas->arena.budget;
    return (double)(budget->options.memory - budget_room(budget)) +
           (level == atlas->level ? 0 : atlas->costs[level].bytes);
}

const SiteMaps *atlas_symmetries(const Atlas *atlas) {
    return &atlas->symmetries;
}

void atlas_charge(Atlas *atlas, double work) {
    atlas->work += work;
}

uint32_t atlas_automaton_effort(const Atlas *atlas, bool keep_ties) {
    const Budget *budget = atlas->arena.budget;
    double worthwhile = MIN(atlas->work / WORK_PER_SEQUENCE, (double)budget_room(budget) / 2000);
    uint32_t effort = budget_allows(budget, LF_SHORTCUT_MOVE_PRUNING)
                          ? 1 + (uint32_t)MIN(worthwhile, (double)MOST_SEQUENCES)
                          : 0;
    const KeptAutomaton *kept = &atlas->automata[keep_ties];
    return !kept->automaton || effort > kept->effort * 8 + 1000 ? effort : kept->effort;
}

const Automaton *atlas_automaton(Atlas *atlas, bool keep_ties, uint32_t effort) {
    KeptAutomaton *kept = &atlas->automata[keep_ties];
    if (!kept->automaton || effort != kept->effort) {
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

/* A search that is resumed again and again under a time limit would never get on, if each run were
 * spent on tables that it could not finish. */
static double work_in_time(const Atlas *atlas) {
    const Budget *budget = atlas->arena.budget;
    if (!journal_is_wanted(budget) || budget->deadline == 0 || atlas->seconds_per_work == 0)
        return INFINITY;
    double left = budget->deadline - budget->started - budget_elapsed(budget);
    return left * TIME_SHARE / atlas->seconds_per_work;
}

uint32_t atlas_level_worth(Atlas *atlas, double expected) {
    double work =
        MAX(MIN((atlas->work + expected) * EAGERNESS, CHEAP_WORK), atlas->work + expected / 4);
    if (!atlas->knows_cache && work > CACHE_WORK)
        look_in_cache(atlas);
    double in_time = work_in_time(atlas);
    uint32_t level = affordable_level(atlas, MIN(work, in_time));
    return MAX(level, atlas->level);
}

bool atlas_raise(Atlas *atlas, uint32_t level) {
    Crew alone = crew_of_one(atlas->arena.budget);
    bool raised = atlas_share(atlas, level, &alone);
    if (!raised)
        give_up_levels_from(atlas, level);
    return raised;
}

bool atlas_grow(Atlas *atlas, double expected) {
    uint32_t level = atlas_level_worth(atlas, expected);
    return level > atlas->level && atlas_raise(atlas, level);
}

Answer answer_out_of_reach(void) {
    return (Answer){.status = LF_IMPOSSIBLE,
                    .reason = "Even in a simpler puzzle, where some of the pieces need not be told "
                              "apart, a complete search finds no way from the start to a goal."};
}
