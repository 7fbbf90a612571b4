#include "search/deepening/guided.h"

/* What a position costs here, in the time that IDA* takes over one. */
enum { POSITION_WORK = 100, GUESSED_GROWTH = 8, NO_SITE = 0xff };

typedef struct {
    _Alignas(64) Cursor cursors[NO_GROUP];
    uint16_t sums[MAX_VIEWS];
    uint8_t layout[MAX_SITES];
    uint32_t depth;
    uint32_t least_cut; /* the shortest solution that something pruned might have led to */
    uint64_t positions;
} Scout;

struct Guided {
    const Course *course;
    Atlas *atlas;
    const Estimator *estimator;
    uint8_t *site_of;
    Scout *scouts;
    uint32_t bound;
    uint64_t last_positions;
};

bool guided_suits(const Puzzle *puzzle, const Slides *slides) {
    return slides && puzzle->metric == LF_METRIC_MOVES;
}

Guided *guided_new(Arena *arena, Shelf *shelf, const Course *course) {
    Guided guided = {.course = course,
                     .site_of = ARENA_NEW(arena, uint8_t, course->puzzle->cell_count),
                     .scouts = ARENA_NEW(arena, Scout, arena->budget->options.threads)};
    guided.atlas = arena->failed ? NULL : shelf_atlas(shelf, &course->target, true);
    if (!guided.atlas)
        return NULL;
    for (Cell cell = 0; cell < course->puzzle->cell_count; cell++)
        guided.site_of[cell] = NO_SITE;
    for (uint32_t site = 0; site < course->target.graph.site_count; site++)
        guided.site_of[course->slides->cell_of[site]] = (uint8_t)site;
    return arena_copy(arena, &guided, 1, sizeof guided);
}

static bool is_within_bound(const Guided *guided, Scout *scout, uint32_t depth, uint32_t estimate) {
    if (estimate >= OUT_OF_REACH)
        return false;
    if (depth + estimate > guided->bound)
        scout->least_cut = MIN(scout->least_cut, depth + estimate);
    return depth + estimate <= guided->bound;
}

static uint32_t measure(const Guided *guided, Scout *scout, const Value *position) {
    course_layout(guided->course, position, scout->layout);
    return estimator_measure(guided->estimator, scout->layout, scout->cursors, scout->sums);
}

static bool admits(void *context, unsigned worker, const Value *state, uint32_t depth) {
    const Guided *guided = context;
    Scout *scout = &guided->scouts[worker];
    scout->positions++;
    scout->depth = depth;
    return is_within_bound(guided, scout, depth, measure(guided, scout, state));
}

/* False for a move that is no step of the graph. Only a search backwards meets those, and then it
 * has strayed among positions that the start cannot reach. */
static bool read_step(const Guided *guided, const Scout *scout, const Action *action,
                      unsigned *from, unsigned *to) {
    uint32_t origin = 0;
    uint32_t target = 0;
    if (!action_as_step(guided->course->puzzle, action, &origin, &target))
        return false;
    *from = guided->site_of[action->cells[origin]];
    *to = guided->site_of[action->cells[target]];
    return *from != NO_SITE && *to != NO_SITE && scout->layout[*from] != NO_TOKEN &&
           (guided->course->target.graph.exits[*from] >> *to & 1);
}

static bool admits_move(void *context, unsigned worker, const Action *action) {
    const Guided *guided = context;
    const Estimator *estimator = guided->estimator;
    Scout *scout = &guided->scouts[worker];
    unsigned from = 0;
    unsigned to = 0;
    if (!read_step(guided, scout, action, &from, &to))
        return false;
    for (uint32_t view = 0; view < estimator->view_count; view++) {
        uint32_t estimate = scout->sums[view];
        uint8_t part = estimator->part_of[view][scout->layout[from]];
        if (part != NO_GROUP) {
            const PatternTable *table = estimator->parts[part].table;
            Cursor cursor = scout->cursors[part];
            uint32_t node = cursor_move(&cursor, &estimator->parts[part], from, to);
            estimate += distance_of_byte(
                table->depths[cursor_entry(&cursor, &table->lattice->orders, node)]);
            estimate -= cursor.distance;
        }
        if (!is_within_bound(guided, scout, scout->depth + 1, estimate))
            return false;
    }
    return true;
}

/* Raises the bound to what the nearest root allows. False if all are out of reach. */
static bool measure_roots(Guided *guided) {
    const Course *course = guided->course;
    uint32_t least = OUT_OF_REACH;
    guided->estimator = atlas_estimator(guided->atlas);
    for (size_t i = 0; i < course->root_count; i++) {
        uint32_t estimate =
            measure(guided, guided->scouts, course->roots + i * course->puzzle->cell_count);
        least = MIN(least, estimate);
    }
    guided->bound = MAX(guided->bound, least);
    return least < OUT_OF_REACH;
}

/* Returns the answer if there is one, and otherwise raises the bound. */
static Answer iterate(Guided *guided, const Task *task, const LayeredPlan *given) {
    unsigned threads = task->budget->options.threads;
    Task bounded = *task;
    bounded.max_length = guided->bound;
    bounded.max_positions = ANY_EFFORT;
    LayeredPlan plan = *given;
    plan.only_from_goals = guided->course->backwards;
    *(plan.only_from_goals ? &plan.backward : &plan.forward) =
        (Pruner){guided, admits, admits_move, NULL};
    for (unsigned i = 0; i < threads; i++) {
        guided->scouts[i].least_cut = ANY_LENGTH;
        guided->scouts[i].positions = 0;
    }
    Answer answer = layered_search(&bounded, &plan);
    uint32_t next = answer.status == LF_IMPOSSIBLE ? ANY_LENGTH : guided->bound + 1;
    guided->last_positions = 0;
    for (unsigned i = 0; i < threads; i++) {
        next = MIN(next, guided->scouts[i].least_cut);
        guided->last_positions += guided->scouts[i].positions;
    }
    atlas_charge(guided->atlas, (double)guided->last_positions * POSITION_WORK);
    budget_explain(task->budget, "Guided layers within %u moves: %.0f positions, after %.3f s.",
                   (unsigned)guided->bound, (double)guided->last_positions,
                   budget_elapsed(task->budget));
    if (answer.status == LF_SOLVED || next == ANY_LENGTH)
        return answer;
    if (budget_limit(task->budget) == LF_LIMIT_NONE)
        guided->bound = next;
    return (Answer){.lower_bound = guided->bound};
}

Answer guided_continue(Guided *guided, const Task *task, const LayeredPlan *plan,
                       uint32_t lower_bound) {
    guided->bound = MAX(guided->bound, lower_bound);
    for (uint64_t spent = 0;;) {
        if (!measure_roots(guided))
            return answer_out_of_reach();
        if (guided->bound > task->max_length || spent >= task->max_positions ||
            task->results->failed || budget_spent(task->budget))
            return (Answer){.lower_bound = guided->bound};
        double expected = (double)guided->last_positions * POSITION_WORK * GUESSED_GROWTH;
        if (atlas_grow(guided->atlas, expected)) {
            guided->last_positions = 0;
            continue;
        }
        Answer answer = iterate(guided, task, plan);
        if (answer.status != LF_UNKNOWN)
            return answer;
        spent += (guided->last_positions + 1) * POSITION_WORK;
    }
}
