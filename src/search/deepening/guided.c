#include "search/deepening/guided.h"

#include <string.h>

/* What a position costs here, in the time that IDA* takes over one. */
enum { POSITION_WORK = 100, GUESSED_GROWTH = 10, NO_SITE = 0xff };

typedef struct {
    const uint8_t *entry; /* NULL if the token is in no table */
    uint8_t from, to;
} Step;

typedef struct {
    _Alignas(64) Cursor cursors[NO_GROUP];
    uint16_t sums[MAX_VIEWS];
    uint8_t layout[MAX_SITES];
    Step *steps;
    uint64_t open_exits[MAX_SITES]; /* the steps from this layout that stay within the bound */
    uint32_t least_cut; /* the shortest solution that something pruned might have led to */
    uint64_t positions;
} Scout;

struct Guided {
    const Course *course;
    Atlas *atlas;
    const Estimator *estimator;
    uint8_t *site_of;
    const Action *actions; /* of the rules that the search follows */
    Step *step_of;         /* by action; `from` is NO_SITE if it is no step of the graph */
    Scout *scouts;
    uint32_t bound;
    uint64_t last_positions;
};

bool guided_suits(const Slides *slides) {
    return slides && slides->steps_are_units;
}

Guided *guided_new(Arena *arena, Shelf *shelf, const Course *course) {
    Guided guided = {.course = course,
                     .site_of = ARENA_NEW(arena, uint8_t, course->puzzle->cell_count),
                     .step_of = ARENA_NEW(arena, Step, course->puzzle->action_count),
                     .scouts = ARENA_NEW(arena, Scout, arena->budget->options.threads)};
    for (unsigned i = 0; i < arena->budget->options.threads && !arena->failed; i++)
        guided.scouts[i].steps =
            ARENA_NEW(arena, Step, bitset_count(course->target.graph.exits, MAX_SITES) + 4);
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

static uint32_t list_steps(const SiteGraph *graph, Scout *scout) {
    uint64_t holes = 0;
    for (uint32_t site = 0; site < graph->site_count; site++)
        holes |= (uint64_t)(scout->layout[site] == NO_TOKEN) << site;
    uint32_t count = 0;
    for (uint64_t left = bits_below(graph->site_count) & ~holes; left; left &= left - 1)
        for (uint64_t open = graph->exits[lowest_bit(left)] & holes; open; open &= open - 1)
            scout->steps[count++] =
                (Step){NULL, (uint8_t)lowest_bit(left), (uint8_t)lowest_bit(open)};
    return count;
}

/* Keeps the steps that one view allows. All the entries are sent for before any is read. */
static uint32_t sift_steps(const Guided *guided, Scout *scout, uint32_t count, uint32_t view,
                           uint32_t depth) {
    const Estimator *estimator = guided->estimator;
    for (Step *step = scout->steps; step < scout->steps + count; step++) {
        uint8_t part = estimator->part_of[view][scout->layout[step->from]];
        step->entry = NULL;
        if (part == NO_GROUP)
            continue;
        const PatternTable *table = estimator->parts[part].table;
        Cursor cursor = scout->cursors[part];
        uint32_t node = cursor_move(&cursor, &estimator->parts[part], step->from, step->to);
        step->entry = table->depths + cursor_entry(&cursor, &table->lattice->orders, node);
        __builtin_prefetch(step->entry);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        Step step = scout->steps[i];
        uint32_t estimate = scout->sums[view];
        if (step.entry)
            estimate += distance_of_byte(*step.entry) -
                        scout->cursors[estimator->part_of[view][scout->layout[step.from]]].distance;
        scout->steps[kept] = step;
        kept += is_within_bound(guided, scout, depth + 1, estimate);
    }
    return kept;
}

static bool admits(void *context, unsigned worker, const Value *state, uint32_t depth) {
    const Guided *guided = context;
    const SiteGraph *graph = &guided->course->target.graph;
    Scout *scout = &guided->scouts[worker];
    scout->positions++;
    if (!is_within_bound(guided, scout, depth, measure(guided, scout, state)))
        return false;
    uint32_t count = list_steps(graph, scout);
    for (uint32_t view = 0; view < guided->estimator->view_count; view++)
        count = sift_steps(guided, scout, count, view, depth);
    memset(scout->open_exits, 0, graph->site_count * sizeof *scout->open_exits);
    for (uint32_t i = 0; i < count; i++)
        scout->open_exits[scout->steps[i].from] |= bit_at(scout->steps[i].to);
    return true;
}

/* Only a search backwards meets moves that are no steps of the graph, and it has then strayed among
 * positions that the start cannot reach. */
static bool admits_move(void *context, unsigned worker, const Action *action) {
    const Guided *guided = context;
    Step step = guided->step_of[action - guided->actions];
    return step.from != NO_SITE && (guided->scouts[worker].open_exits[step.from] >> step.to & 1);
}

static void read_steps(Guided *guided, const Puzzle *rules) {
    guided->actions = rules->actions;
    for (uint32_t id = 0; id < rules->action_count; id++) {
        const Action *action = &rules->actions[id];
        uint32_t from = 0;
        uint32_t to = 0;
        guided->step_of[id].from = NO_SITE;
        if (action_as_step(rules, action, &from, &to) &&
            guided->site_of[action->cells[to]] != NO_SITE)
            guided->step_of[id] = (Step){NULL, guided->site_of[action->cells[from]],
                                         guided->site_of[action->cells[to]]};
    }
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
    read_steps(guided, guided->course->backwards ? plan->reversed : task->space->puzzle);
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
