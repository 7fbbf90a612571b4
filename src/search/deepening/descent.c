/* The tree is walked depth first, but a batch of nodes at a time. Its top is laid out breadth first
 * until it is wide enough to share among threads. Nodes stay in dictionary order throughout. */
#include "search/deepening/descent.h"

#include "search/deepening/expansion.h"

#include <string.h>

enum { TASKS_PER_THREAD = 32, POSITIONS_PER_CHECK = 1 << 14 };
/* One thread lays out the top alone, so it is kept small beside the work that is expected. */
enum { POSITIONS_PER_TOP_NODE = 200, NARROWEST_TOP = 32, WIDEST_TOP_PER_THREAD = 2048 };

typedef struct {
    char *nodes;
    uint32_t *parent_of; /* an offset in bytes, from `parents_from` in the level above */
    size_t parents_from;
    uint32_t count, done;
} Level;

typedef struct {
    _Alignas(64) Level *levels; /* by depth; each lies on `stack` just after the one above */
    char *stack;
    uint32_t *parent_stack;
    size_t stack_capacity, parent_capacity; /* in nodes */
    Candidate *candidates;
    Value *position;
    uint64_t positions, reported, solutions;
    size_t solved_task;
    uint32_t top_node; /* which node of the last shared level its solution is under */
    uint8_t *holes;
} Walker;

typedef struct {
    Descent *descent;
    Arena arena;
    Expansion expansion;
    Level *top; /* the shared levels, whose `parents_from` is 0 */
    uint32_t top_depth;
    size_t nodes_per_task;
    uint32_t *root_of; /* for each node of level 0 */
    Walker *walkers;
    _Alignas(64) atomic_size_t first_solved_task;
    _Alignas(64) _Atomic uint64_t positions;
} Shared;

static Node *node_of(const Shared *shared, const Level *level, size_t index) {
    return (Node *)(void *)(level->nodes + index * shared->expansion.node_bytes);
}

static size_t parent_of(const Shared *shared, const Level *level, size_t index) {
    return level->parents_from + level->parent_of[index] / shared->expansion.node_bytes;
}

/* Returns whether to stop. */
static bool check_leaves(Shared *shared, Walker *walker, size_t task) {
    const Descent *descent = shared->descent;
    const Level *leaves = &walker->levels[descent->length];
    for (size_t leaf = 0; leaf < leaves->count; leaf++) {
        const uint8_t *layout =
            (const uint8_t *)node_of(shared, leaves, leaf) + shared->expansion.layout_offset;
        if (!course_ends_at(descent->course, layout, walker->position))
            continue;
        walker->solutions++;
        if (descent->counts)
            continue;
        size_t index = leaf;
        for (uint32_t depth = descent->length; depth > shared->top_depth; depth--) {
            walker->holes[depth] = node_of(shared, &walker->levels[depth], index)->arc.from;
            index = parent_of(shared, &walker->levels[depth], index);
        }
        walker->solved_task = task;
        walker->top_node = (uint32_t)(task * shared->nodes_per_task + index);
        size_t first = atomic_load(&shared->first_solved_task);
        while (task < first &&
               !atomic_compare_exchange_weak(&shared->first_solved_task, &first, task)) {
        }
        return true;
    }
    return false;
}

static bool is_over_effort(Shared *shared) {
    return atomic_load_explicit(&shared->positions, memory_order_relaxed) >
           shared->descent->max_positions;
}

static bool should_stop(Shared *shared, Walker *walker, size_t task) {
    const Descent *descent = shared->descent;
    if (atomic_load_explicit(&shared->first_solved_task, memory_order_relaxed) < task)
        return true;
    if (walker->positions - walker->reported < POSITIONS_PER_CHECK)
        return false;
    uint64_t total = atomic_fetch_add(&shared->positions, walker->positions - walker->reported);
    walker->reported = walker->positions;
    if (walker == shared->walkers)
        budget_report(descent->budget, "searching", descent->length,
                      descent->earlier_positions + total);
    return budget_spent(descent->budget) || is_over_effort(shared);
}

/* Makes room on the walker's stack for one more level below `depth`, and points it there. */
static bool open_level(Shared *shared, Walker *walker, uint32_t depth, size_t used) {
    Budget *budget = shared->descent->budget;
    size_t bytes = shared->expansion.node_bytes;
    size_t needed = used + shared->expansion.most_children;
    if (needed > walker->stack_capacity) {
        if (!budget_reserve(budget, &walker->parent_stack, &walker->parent_capacity, needed,
                            sizeof(uint32_t)) ||
            !budget_reserve(budget, &walker->stack, &walker->stack_capacity, needed, bytes))
            return false;
        size_t at = 0;
        for (uint32_t above = shared->top_depth + 1; above <= depth; above++) {
            walker->levels[above].nodes = walker->stack + at * bytes;
            walker->levels[above].parent_of = walker->parent_stack + at;
            at += walker->levels[above].count;
        }
    }
    walker->levels[depth + 1] = (Level){.nodes = walker->stack + used * bytes,
                                        .parent_of = walker->parent_stack + used,
                                        .parents_from = walker->levels[depth].done};
    return true;
}

static void walk(void *argument, size_t task, unsigned worker) {
    Shared *shared = argument;
    Walker *walker = &shared->walkers[worker];
    const Expansion *expansion = &shared->expansion;
    const Level *top = &shared->top[shared->top_depth];
    uint32_t length = shared->descent->length;
    uint32_t depth = shared->top_depth;
    size_t first = task * shared->nodes_per_task;
    size_t used = 0;
    walker->levels[depth] =
        (Level){.nodes = (char *)node_of(shared, top, first),
                .count = (uint32_t)MIN(shared->nodes_per_task, top->count - first)};
    if (is_over_effort(shared))
        return;
    while (!should_stop(shared, walker, task)) {
        Level *level = &walker->levels[depth];
        if (depth == length && check_leaves(shared, walker, task))
            return;
        if (depth == length || level->done == level->count) {
            if (depth-- == shared->top_depth)
                return;
            used -= level->count;
            continue;
        }
        if (!open_level(shared, walker, depth, used))
            return;
        uint32_t batch = MIN(BATCH, level->count - level->done);
        level[1].count = expansion->expand(expansion, (char *)node_of(shared, level, level->done),
                                           batch, length - depth - 1, walker->candidates,
                                           level[1].nodes, level[1].parent_of, &walker->positions);
        level->done += batch;
        used += level[1].count;
        depth += level[1].count > 0;
    }
}

static bool is_live(const Descent *descent, const Root *root) {
    return root->estimate <= descent->length &&
           (root->parity == LENGTH_EITHER || root->parity == descent->length % 2);
}

static bool plant_roots(Shared *shared) {
    const Descent *descent = shared->descent;
    const Expansion *expansion = &shared->expansion;
    uint32_t sites = descent->course->target.graph.site_count;
    Level *level = &shared->top[0];
    size_t live = 0;
    for (uint32_t i = 0; i < descent->root_count; i++)
        live += is_live(descent, &descent->roots[i]);
    level->nodes = arena_alloc(&shared->arena, live, expansion->node_bytes);
    shared->root_of = ARENA_NEW(&shared->arena, uint32_t, live);
    for (uint32_t i = 0; i < descent->root_count && !shared->arena.failed; i++) {
        const Root *root = &descent->roots[i];
        if (!is_live(descent, root))
            continue;
        shared->root_of[level->count] = i;
        Node *node = node_of(shared, level, level->count++);
        const uint8_t *hole = memchr(root->layout, NO_TOKEN, sites);
        node->arc = descent->automaton->starts[hole - root->layout];
        memcpy(node->sums, root->sums, sizeof node->sums);
        memcpy(node->cursors, root->cursors, expansion->layout_offset - sizeof(Node));
        memcpy((char *)node + expansion->layout_offset, root->layout, sites);
    }
    return !shared->arena.failed;
}

static void drop_unwanted_first_moves(Shared *shared) {
    Level *level = &shared->top[1];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < level->count; i++) {
        const Root *root = &shared->descent->roots[shared->root_of[parent_of(shared, level, i)]];
        if (!(root->first_moves >> node_of(shared, level, i)->arc.from & 1))
            continue;
        memmove(node_of(shared, level, kept), node_of(shared, level, i),
                shared->expansion.node_bytes);
        level->parent_of[kept++] = level->parent_of[i];
    }
    level->count = kept;
}

static bool widen_top(Shared *shared) {
    const Expansion *expansion = &shared->expansion;
    const Level *level = &shared->top[shared->top_depth];
    Level *next = &shared->top[++shared->top_depth];
    size_t room = 0;
    for (uint32_t i = 0; i < level->count; i++)
        room += node_of(shared, level, i)->arc.next_count;
    next->nodes = arena_alloc(&shared->arena, room, expansion->node_bytes);
    next->parent_of = ARENA_NEW(&shared->arena, uint32_t, room);
    if (shared->arena.failed)
        return false;
    for (uint32_t first = 0; first < level->count; first += BATCH) {
        uint32_t born = expansion->expand(
            expansion, (char *)node_of(shared, level, first), MIN(BATCH, level->count - first),
            shared->descent->length - shared->top_depth, shared->walkers[0].candidates,
            (char *)node_of(shared, next, next->count), next->parent_of + next->count,
            &shared->walkers[0].positions);
        for (; born > 0; born--)
            next->parent_of[next->count++] += first * expansion->node_bytes;
    }
    if (shared->top_depth == 1 && !shared->descent->counts)
        drop_unwanted_first_moves(shared);
    return true;
}

static bool prepare(Shared *shared) {
    const Descent *descent = shared->descent;
    Arena *arena = &shared->arena;
    unsigned threads = descent->budget->options.threads;
    if (!expansion_init(&shared->expansion, arena, descent->estimator, descent->automaton))
        return false;
    shared->top = ARENA_NEW(arena, Level, descent->length + 1);
    shared->walkers = ARENA_NEW(arena, Walker, threads);
    for (unsigned i = 0; i < threads && !arena->failed; i++)
        shared->walkers[i] =
            (Walker){.levels = ARENA_NEW(arena, Level, descent->length + 3),
                     .candidates = ARENA_NEW(arena, Candidate, shared->expansion.most_children),
                     .position = ARENA_NEW(arena, Value, descent->course->puzzle->cell_count + 32),
                     .holes = ARENA_NEW(arena, uint8_t, descent->length + 1),
                     .solved_task = SIZE_MAX};
    if (arena->failed || !plant_roots(shared))
        return false;
    uint64_t wide = threads == 1
                        ? 1
                        : MIN(NARROWEST_TOP + descent->expected_positions / POSITIONS_PER_TOP_NODE,
                              (uint64_t)threads * WIDEST_TOP_PER_THREAD);
    for (const Level *level = shared->top;
         shared->top_depth < descent->length && level->count > 0 &&
         (shared->top_depth == 0 || level->count < wide);
         level++)
        if (!widen_top(shared))
            return false;
    return true;
}

static void write_solution(const Shared *shared, const Walker *walker) {
    Descent *descent = shared->descent;
    memcpy(descent->holes, walker->holes, descent->length + 1);
    size_t index = walker->top_node;
    for (uint32_t depth = shared->top_depth;; depth--) {
        descent->holes[depth] = node_of(shared, &shared->top[depth], index)->arc.from;
        if (depth == 0)
            break;
        index = parent_of(shared, &shared->top[depth], index);
    }
    descent->root = shared->root_of[index];
}

void descent_run(Descent *descent) {
    Budget *budget = descent->budget;
    Shared shared = {
        .descent = descent, .arena = {.budget = budget}, .first_solved_task = SIZE_MAX};
    if (prepare(&shared)) {
        size_t nodes = shared.top[shared.top_depth].count;
        size_t threads = budget->options.threads;
        shared.nodes_per_task =
            threads == 1 ? BATCH : MIN(1 + nodes / (threads * TASKS_PER_THREAD), BATCH / 4);
        size_t tasks = (nodes + shared.nodes_per_task - 1) / shared.nodes_per_task;
        descent->finished =
            budget_for_each(budget, true, tasks, walk, &shared) && !is_over_effort(&shared);
    }
    for (unsigned i = 0; shared.walkers && i < budget->options.threads; i++) {
        Walker *walker = &shared.walkers[i];
        descent->positions += walker->positions;
        descent->solutions += walker->solutions;
        if (walker->solutions > 0 && !descent->counts &&
            walker->solved_task == shared.first_solved_task)
            write_solution(&shared, walker);
        budget_free(budget, walker->stack);
        budget_free(budget, walker->parent_stack);
    }
    arena_free(&shared.arena);
}
