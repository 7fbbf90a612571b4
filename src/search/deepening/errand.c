#include "search/deepening/errand.h"

#include <string.h>

/* Tables that cost less are built by the leader, and sent with the first iteration to need them. */
static const double LEAST_SHARED_TABLE_WORK = 1e6;
/* Enough for a batch that alternates between a few goals. */
enum { FOLLOWERS_ATLASES = 4 };

typedef struct {
    Target target;
    uint32_t level;
    bool descends;
} Heading;

/* Then come the puzzle's start, the roots, and the cursors of each. */
typedef struct {
    Cell cell_of[MAX_SITES];
    Value value_of[MAX_SITES];
    bool backwards, counts;
    uint32_t root_count, cursors_per_root, length, automaton_effort;
    uint64_t max_positions, expected_positions;
    Bookmark bookmark;
} Iteration;

unsigned errand_ranks(const Budget *budget, const Course *course) {
    const Puzzle *puzzle = course->puzzle;
    const Puzzle *asked = budget->team ? budget->team->puzzle : NULL;
    bool has_same_goals = asked && asked->goals == puzzle->goals &&
                          asked->goal_count == puzzle->goal_count &&
                          asked->cell_count == puzzle->cell_count;
    return has_same_goals ? crew_available(budget, NULL) : 1;
}

static Packet begin_brief(Budget *budget, const Course *course, uint32_t level, bool descends) {
    Packet brief = {.budget = budget};
    packet_add(&brief, &(Heading){course->target, level, descends}, 1, sizeof(Heading));
    return brief;
}

/* Frees the brief. */
static Crew summon(Budget *budget, Packet *brief) {
    Crew crew = brief->failed ? crew_of_one(budget) : crew_summon(budget, NULL, JOB_DESCENT, brief);
    packet_free(brief);
    return crew;
}

bool errand_raise_atlas(Budget *budget, const Course *course, Atlas *atlas, uint32_t level) {
    if (errand_ranks(budget, course) > 1 &&
        atlas_cost(atlas, level).work >= LEAST_SHARED_TABLE_WORK) {
        Packet brief = begin_brief(budget, course, level, false);
        Crew crew = summon(budget, &brief);
        bool raised = atlas_share(atlas, level, &crew);
        crew_dismiss(&crew);
        if (raised || !budget_forgive(budget, LF_LIMIT_MEMORY))
            return raised;
    }
    return atlas_raise(atlas, level);
}

static void describe_iteration(Packet *brief, const Descent *descent, uint32_t automaton_effort) {
    const Course *course = descent->course;
    const Estimator *estimator = descent->estimator;
    Iteration iteration = {.backwards = course->backwards,
                           .counts = descent->counts,
                           .root_count = descent->root_count,
                           .cursors_per_root = estimator->view_count * estimator->groups_per_view,
                           .length = descent->length,
                           .automaton_effort = automaton_effort,
                           .max_positions = descent->max_positions,
                           .expected_positions = descent->expected_positions,
                           .bookmark = descent->bookmark};
    memcpy(iteration.cell_of, course->slides->cell_of, sizeof iteration.cell_of);
    memcpy(iteration.value_of, course->value_of, sizeof iteration.value_of);
    packet_add(brief, &iteration, 1, sizeof iteration);
    packet_add(brief, course->puzzle->start, course->puzzle->cell_count, sizeof(Value));
    packet_add(brief, descent->roots, descent->root_count, sizeof(Root));
    for (uint32_t i = 0; i < descent->root_count; i++)
        packet_add(brief, descent->roots[i].cursors, iteration.cursors_per_root, sizeof(Cursor));
}

/* Dismisses the crew. */
static void lead_descent(Descent *descent, Atlas *atlas, uint32_t automaton_effort, Crew crew) {
    if (crew.size == 1 || atlas_share(atlas, atlas_level(atlas), &crew)) {
        descent->automaton = atlas_automaton(atlas, descent->counts, automaton_effort);
        descent->crew = &crew;
        if (descent->automaton)
            descent_run(descent);
        descent->crew = NULL;
    }
    crew_dismiss(&crew);
}

void errand_descend(Descent *descent, Atlas *atlas) {
    Budget *budget = descent->budget;
    uint32_t effort = atlas_automaton_effort(atlas, descent->counts);
    if (errand_ranks(budget, descent->course) > 1) {
        Packet brief = begin_brief(budget, descent->course, atlas_level(atlas), true);
        describe_iteration(&brief, descent, effort);
        lead_descent(descent, atlas, effort, summon(budget, &brief));
        if (!budget_forgive(budget, LF_LIMIT_MEMORY) || descent->finished)
            return;
        budget_explain(budget, "A rank has run out of memory, so the leader goes on alone.");
    }
    lead_descent(descent, atlas, effort, crew_of_one(budget));
}

static Root *read_roots(Arena *arena, Packet *brief, const Iteration *iteration) {
    size_t count = iteration->root_count;
    Root *roots = ARENA_NEW(arena, Root, count);
    Cursor *cursors = ARENA_NEW(arena, Cursor, count * iteration->cursors_per_root);
    if (arena->failed || !packet_copy(brief, roots, count, sizeof *roots) ||
        !packet_copy(brief, cursors, count * iteration->cursors_per_root, sizeof *cursors))
        return NULL;
    for (size_t i = 0; i < count; i++)
        roots[i].cursors = cursors + i * iteration->cursors_per_root;
    return roots;
}

static void follow_iteration(Crew *crew, Packet *brief, const Heading *heading, Atlas *atlas,
                             Puzzle variant) {
    Budget *budget = crew->budget;
    const Iteration *iteration = packet_take(brief, 1, sizeof *iteration);
    variant.start = packet_take(brief, variant.cell_count, sizeof(Value));
    if (!iteration || !variant.start)
        return;
    Arena arena = {.budget = budget};
    Slides slides = {.graph = heading->target.graph};
    Course course = {&variant, &slides, iteration->backwards, .target = heading->target};
    memcpy(slides.cell_of, iteration->cell_of, sizeof slides.cell_of);
    memcpy(course.value_of, iteration->value_of, sizeof course.value_of);
    Descent descent = {.budget = budget,
                       .course = &course,
                       .estimator = atlas_estimator(atlas),
                       .roots = read_roots(&arena, brief, iteration),
                       .root_count = iteration->root_count,
                       .length = iteration->length,
                       .counts = iteration->counts,
                       .max_positions = iteration->max_positions,
                       .expected_positions = iteration->expected_positions,
                       .bookmark = iteration->bookmark,
                       .crew = crew};
    if (descent.roots && atlas_level(atlas) == heading->level)
        descent.automaton = atlas_automaton(atlas, descent.counts, iteration->automaton_effort);
    budget_forgive(budget, LF_LIMIT_MEMORY);
    descent_run(&descent);
    arena_free(&arena);
}

void errand_follow(Crew *crew, Packet *brief, Shelf *shelf, const Puzzle *puzzle) {
    const Heading *heading = packet_take(brief, 1, sizeof *heading);
    Atlas *atlas = heading ? shelf_atlas(shelf, &heading->target, false) : NULL;
    if (!atlas)
        return;
    shelf_trim(shelf, FOLLOWERS_ATLASES);
    if (atlas_share(atlas, heading->level, crew) && heading->descends)
        follow_iteration(crew, brief, heading, atlas, *puzzle);
}
