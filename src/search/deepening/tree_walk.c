#include "search/deepening/tree.h"

enum { POSITIONS_PER_CHECK = 1 << 14 };

/* An earlier task has a solution. */
static bool is_too_late(Tree *tree, uint32_t task) {
    return atomic_load_explicit(&tree->first_solved_task, memory_order_relaxed) < task;
}

static void claim_solution(Tree *tree, Walker *walker) {
    uint32_t task = walker->solved_task = walker->task;
    tree_trace(tree, walker, task, &walker->solution);
    uint32_t first = atomic_load(&tree->first_solved_task);
    while (task < first && !atomic_compare_exchange_weak(&tree->first_solved_task, &first, task)) {
    }
}

/* Returns whether that ends the task. */
static bool check_leaves(Tree *tree, Walker *walker) {
    const Descent *descent = tree->descent;
    Level *leaves = &walker->levels[descent->length];
    for (; leaves->done < leaves->count; leaves->done++) {
        const uint8_t *layout =
            (const uint8_t *)tree_node(tree, leaves, leaves->done) + tree->expansion.layout_offset;
        if (!course_ends_at(descent->course, layout, walker->position))
            continue;
        tree->tallies[walker->task].solutions++;
        if (!descent->counts) {
            claim_solution(tree, walker);
            return true;
        }
    }
    return false;
}

/* Returns the positions of all the walkers. */
static uint64_t report_positions(Tree *tree, Walker *walker) {
    uint64_t fresh = walker->positions - walker->reported;
    walker->reported = walker->positions;
    return atomic_fetch_add(&tree->positions, fresh) + fresh;
}

static bool should_pause(Tree *tree, Walker *walker, unsigned worker) {
    const Descent *descent = tree->descent;
    Budget *budget = descent->budget;
    if (walker->positions - walker->reported < POSITIONS_PER_CHECK)
        return false;
    uint64_t total = report_positions(tree, walker);
    if (worker == 0)
        budget_report(budget, "searching", descent->length,
                      descent->earlier_positions + tree->origin.positions + total);
    return budget_spent(budget) || total > descent->max_positions ||
           (descent->crew && (!budget->host.now || budget_elapsed(budget) >= tree->pause_at));
}

/* Makes room on the walker's stack for one more level below its depth, and points it there. */
static bool open_level(Tree *tree, Walker *walker) {
    Budget *budget = tree->descent->budget;
    size_t bytes = tree->expansion.node_bytes;
    size_t needed = walker->used + tree->expansion.most_children;
    if (needed > walker->stack_capacity) {
        if (!budget_reserve(budget, &walker->parent_stack, &walker->parent_capacity, needed,
                            sizeof(uint32_t)) ||
            !budget_reserve(budget, &walker->stack, &walker->stack_capacity, needed, bytes))
            return false;
        size_t at = 0;
        for (uint32_t above = tree->top_depth + 1; above <= walker->depth; above++) {
            walker->levels[above].nodes = walker->stack + at * bytes;
            walker->levels[above].parent_of = walker->parent_stack + at;
            at += walker->levels[above].count;
        }
    }
    walker->levels[walker->depth + 1] = (Level){.nodes = walker->stack + walker->used * bytes,
                                                .parent_of = walker->parent_stack + walker->used,
                                                .parents_from = walker->levels[walker->depth].done};
    return true;
}

static void expand_batch(Tree *tree, Walker *walker) {
    const Expansion *expansion = &tree->expansion;
    Level *level = &walker->levels[walker->depth];
    Level *children = level + 1;
    uint32_t batch = MIN(BATCH, level->count - level->done);
    children->count =
        expansion->expand(expansion, (char *)tree_node(tree, level, level->done), batch,
                          tree->descent->length - walker->depth - 1, walker->candidates,
                          children->nodes, children->parent_of, &walker->positions);
    if (level->is_marked && level->done == 0)
        tree_skip_to_bookmark(tree, children, walker->depth + 1);
    level->done += batch;
    walker->used += children->count;
    walker->depth += children->count > 0;
}

/* Returns whether the task is over. If not, the walker's level has a node that is not done. */
static bool pursue_task(Tree *tree, Walker *walker, unsigned worker) {
    while (!is_too_late(tree, walker->task)) {
        const Level *level = &walker->levels[walker->depth];
        if (walker->depth == tree->descent->length && check_leaves(tree, walker))
            break;
        if (level->done < level->count) {
            if (should_pause(tree, walker, worker) || !open_level(tree, walker))
                return false;
            expand_batch(tree, walker);
        } else if (walker->depth == tree->top_depth) {
            break;
        } else {
            walker->used -= level->count;
            walker->depth--;
        }
    }
    return true;
}

static bool take_task(Tree *tree, Walker *walker) {
    const Level *top = &tree->top[tree->top_depth];
    uint32_t turn = atomic_fetch_add_explicit(&tree->taken, 1, memory_order_relaxed);
    uint32_t task = turn < tree->hand.count ? tree->hand.tasks[turn * tree->hand.stride] : NO_TASK;
    if (task == NO_TASK || is_too_late(tree, task))
        return false;
    uint32_t first = task * tree->nodes_per_task;
    walker->task = task;
    walker->depth = tree->top_depth;
    walker->used = 0;
    walker->levels[walker->depth] = (Level){.nodes = (char *)tree_node(tree, top, first),
                                            .count = MIN(tree->nodes_per_task, top->count - first),
                                            .is_marked = top->is_marked && task == 0};
    return true;
}

static void walk(void *argument, size_t index, unsigned worker) {
    Tree *tree = argument;
    Walker *walker = &tree->walkers[index];
    while (walker->task != NO_TASK || take_task(tree, walker)) {
        uint64_t before = walker->positions;
        bool is_over = pursue_task(tree, walker, worker);
        tree->tallies[walker->task].positions += walker->positions - before;
        if (!is_over)
            break;
        walker->task = NO_TASK;
    }
    report_positions(tree, walker);
}

void tree_walk(Tree *tree, Hand hand, double pause_at) {
    Budget *budget = tree->descent->budget;
    tree->hand = hand;
    tree->pause_at = pause_at;
    atomic_store(&tree->taken, 0);
    budget_for_each(budget, true, MIN(budget->options.threads, tree->task_count), walk, tree);
}
