#include "search/deepening/tree.h"

#include <string.h>

/* One thread lays out the top alone, so it is kept small beside the work that is expected. */
enum { POSITIONS_PER_TOP_NODE = 200, NARROWEST_TOP = 32, WIDEST_TOP_PER_THREAD = 2048 };
/* Subtrees differ vastly in size, and a long iteration would wait long for the last large one. */
enum { POSITIONS_PER_EXTRA_NODE = 100000, WIDEST_TOP = 1 << 20 };
/* The levels above the last, their spare room and the walkers must fit too. */
enum { ROOM_PER_TOP_NODE = 40 }; /* nodes */
enum { TASKS_PER_THREAD = 32, POSITIONS_PER_TASK = 200000 };

static uint32_t parent_of(const Tree *tree, const Level *level, uint32_t index) {
    return level->parents_from + level->parent_of[index] / tree->expansion.node_bytes;
}

static bool is_live(const Descent *descent, const Root *root) {
    return root->estimate <= descent->length &&
           (root->parity == LENGTH_EITHER || root->parity == descent->length % 2);
}

static bool plant_roots(Tree *tree) {
    const Descent *descent = tree->descent;
    const Expansion *expansion = &tree->expansion;
    const Path *mark = &tree->origin.path;
    uint32_t sites = descent->course->target.graph.site_count;
    Level *level = &tree->top[0];
    size_t live = 0;
    for (uint32_t i = mark->root; i < descent->root_count; i++)
        live += is_live(descent, &descent->roots[i]);
    level->nodes = arena_alloc(&tree->arena, live, expansion->node_bytes);
    tree->root_of = ARENA_NEW(&tree->arena, uint32_t, live);
    for (uint32_t i = mark->root; i < descent->root_count && !tree->arena.failed; i++) {
        const Root *root = &descent->roots[i];
        if (!is_live(descent, root))
            continue;
        level->is_marked |= i == mark->root && mark->length > 0;
        tree->root_of[level->count] = i;
        Node *node = tree_node(tree, level, level->count++);
        const uint8_t *hole = memchr(root->layout, NO_TOKEN, sites);
        node->arc = descent->automaton->starts[hole - root->layout];
        memcpy(node->sums, root->sums, sizeof node->sums);
        memcpy(node->cursors, root->cursors, expansion->layout_offset - sizeof(Node));
        memcpy((char *)node + expansion->layout_offset, root->layout, sites);
    }
    return !tree->arena.failed;
}

static void drop_unwanted_first_moves(Tree *tree) {
    Level *level = &tree->top[1];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < level->count; i++) {
        const Root *root = &tree->descent->roots[tree->root_of[parent_of(tree, level, i)]];
        if (!(root->first_moves >> tree_node(tree, level, i)->arc.from & 1))
            continue;
        memmove(tree_node(tree, level, kept), tree_node(tree, level, i),
                tree->expansion.node_bytes);
        level->parent_of[kept++] = level->parent_of[i];
    }
    level->count = kept;
}

void tree_skip_to_bookmark(const Tree *tree, Level *children, uint32_t depth) {
    const Path *mark = &tree->origin.path;
    uint32_t skipped = 0;
    for (; skipped < children->count && children->parent_of[skipped] == 0; skipped++) {
        uint8_t hole = tree_node(tree, children, skipped)->arc.from;
        children->is_marked = hole == mark->holes[depth] && depth < mark->length;
        if (hole >= mark->holes[depth])
            break;
    }
    children->count -= skipped;
    memmove(children->nodes, tree_node(tree, children, skipped),
            (size_t)children->count * tree->expansion.node_bytes);
    memmove(children->parent_of, children->parent_of + skipped, children->count * sizeof(uint32_t));
}

static bool widen_top(Tree *tree) {
    const Expansion *expansion = &tree->expansion;
    const Level *level = &tree->top[tree->top_depth];
    Level *next = &tree->top[++tree->top_depth];
    size_t room = 0;
    for (uint32_t i = 0; i < level->count; i++)
        room += tree_node(tree, level, i)->arc.next_count;
    next->nodes = arena_alloc(&tree->arena, room, expansion->node_bytes);
    next->parent_of = ARENA_NEW(&tree->arena, uint32_t, room);
    if (tree->arena.failed)
        return false;
    for (uint32_t first = 0; first < level->count; first += BATCH) {
        uint32_t born = expansion->expand(
            expansion, (char *)tree_node(tree, level, first), MIN(BATCH, level->count - first),
            tree->descent->length - tree->top_depth, tree->walkers[0].candidates,
            (char *)tree_node(tree, next, next->count), next->parent_of + next->count,
            &tree->top_positions);
        for (; born > 0; born--)
            next->parent_of[next->count++] += first * expansion->node_bytes;
    }
    if (tree->top_depth == 1 && !tree->descent->counts)
        drop_unwanted_first_moves(tree);
    if (level->is_marked)
        tree_skip_to_bookmark(tree, next, tree->top_depth);
    return true;
}

static uint64_t choose_width(const Tree *tree, uint64_t threads, uint64_t room) {
    uint64_t expected = tree->descent->expected_positions;
    uint64_t plenty = MAX(threads * WIDEST_TOP_PER_THREAD, expected / POSITIONS_PER_EXTRA_NODE);
    /* The offsets of parents have 32 bits. */
    uint64_t fits = MIN(room, UINT32_MAX) / ROOM_PER_TOP_NODE / tree->expansion.node_bytes;
    uint64_t most = MIN(MIN(plenty, fits), WIDEST_TOP);
    return threads == 1 ? 1 : MIN(NARROWEST_TOP + expected / POSITIONS_PER_TOP_NODE, most);
}

static bool cut_tasks(Tree *tree, uint64_t threads) {
    uint32_t nodes = tree->top[tree->top_depth].count;
    uint64_t wanted =
        MAX(threads * TASKS_PER_THREAD, tree->descent->expected_positions / POSITIONS_PER_TASK);
    tree->nodes_per_task = threads == 1 ? BATCH : (uint32_t)MIN(1 + nodes / wanted, BATCH / 4);
    tree->task_count = (nodes + tree->nodes_per_task - 1) / tree->nodes_per_task;
    tree->tallies = ARENA_NEW(&tree->arena, Tally, tree->task_count);
    return tree->tallies != NULL;
}

static bool equip_walkers(Tree *tree) {
    const Descent *descent = tree->descent;
    Arena *arena = &tree->arena;
    unsigned threads = descent->budget->options.threads;
    tree->walkers = ARENA_NEW(arena, Walker, threads);
    for (unsigned i = 0; i < threads && !arena->failed; i++) {
        Walker *walker = &tree->walkers[i];
        walker->levels = ARENA_NEW(arena, Level, descent->length + 3);
        walker->candidates = ARENA_NEW(arena, Candidate, tree->expansion.most_children);
        walker->position = ARENA_NEW(arena, Value, descent->course->puzzle->cell_count + 32);
        walker->task = walker->solved_task = NO_TASK;
    }
    return !arena->failed;
}

bool tree_plant(Tree *tree, const Descent *descent, uint64_t threads, uint64_t room) {
    *tree = (Tree){.descent = descent,
                   .origin = descent->bookmark,
                   .arena = {.budget = descent->budget},
                   .first_solved_task = NO_TASK};
    tree->top = ARENA_NEW(&tree->arena, Level, descent->length + 1);
    if (!expansion_init(&tree->expansion, &tree->arena, descent->estimator, descent->automaton) ||
        !equip_walkers(tree) || !plant_roots(tree))
        return false;
    uint64_t wide = choose_width(tree, threads, room);
    for (const Level *level = tree->top; tree->top_depth < descent->length && level->count > 0 &&
                                         (tree->top_depth == 0 || level->count < wide);
         level++)
        if (!widen_top(tree))
            return false;
    return cut_tasks(tree, threads);
}

void tree_free(Tree *tree) {
    Budget *budget = tree->arena.budget;
    for (unsigned i = 0; tree->walkers && i < budget->options.threads; i++) {
        budget_free(budget, tree->walkers[i].stack);
        budget_free(budget, tree->walkers[i].parent_stack);
    }
    arena_free(&tree->arena);
}

void tree_trace(const Tree *tree, const Walker *walker, uint32_t task, Path *path) {
    uint32_t depth = walker ? walker->depth : tree->top_depth;
    uint32_t index = walker ? walker->levels[depth].done : 0;
    if (index == 0 && (walker ? walker->levels[depth].is_marked
                              : task == 0 && tree->top[tree->top_depth].is_marked)) {
        *path = tree->origin.path;
        return;
    }
    *path = (Path){.length = depth};
    for (; walker && depth > tree->top_depth; depth--) {
        path->holes[depth] = tree_node(tree, &walker->levels[depth], index)->arc.from;
        index = parent_of(tree, &walker->levels[depth], index);
    }
    for (index += task * tree->nodes_per_task;; depth--) {
        path->holes[depth] = tree_node(tree, &tree->top[depth], index)->arc.from;
        if (depth == 0)
            break;
        index = parent_of(tree, &tree->top[depth], index);
    }
    path->root = tree->root_of[index];
}
