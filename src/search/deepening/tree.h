/* The tree of one iteration, as one rank has it.
 *
 * Its top is laid out breadth first until it is wide enough to share, and cut into tasks. Walkers
 * take those depth first, but a batch of nodes at a time, and can pause anywhere. Nodes and tasks
 * stay in dictionary order throughout. */
#ifndef LF_SEARCH_DEEPENING_TREE_H
#define LF_SEARCH_DEEPENING_TREE_H

#include "search/deepening/descent.h"
#include "search/deepening/expansion.h"

#define NO_TASK UINT32_MAX

typedef struct Level {
    char *nodes;
    uint32_t *parent_of; /* an offset in bytes, from `parents_from` in the level above */
    uint32_t parents_from;
    uint32_t count, done;
    bool is_marked; /* the bookmark is below its first node */
} Level;

typedef struct Walker {
    _Alignas(64) Level *levels; /* by depth; each lies on `stack` just after the one above */
    char *stack;
    uint32_t *parent_stack;
    size_t stack_capacity, parent_capacity, used; /* in nodes */
    Candidate *candidates;
    Value *position;
    uint32_t task, depth;
    uint64_t positions, reported;
    uint32_t solved_task;
    Path solution;
} Walker;

typedef struct Tally {
    uint64_t solutions, positions;
} Tally;

/* The tasks that this rank may begin before the walkers next pause. */
typedef struct Hand {
    const uint32_t *tasks;
    uint32_t count, stride;
} Hand;

typedef struct Tree {
    const Descent *descent;
    Bookmark origin; /* nothing before it is in the tree */
    Arena arena;
    Expansion expansion;
    Level *top; /* whose `parents_from` is 0 */
    uint32_t top_depth;
    uint32_t *root_of; /* for each node of level 0 */
    uint64_t top_positions;
    uint32_t nodes_per_task, task_count;
    Tally *tallies; /* by task, of what this rank has done */
    Walker *walkers;
    Hand hand;
    double pause_at; /* in seconds since the question was put */
    _Alignas(64) _Atomic uint32_t first_solved_task;
    _Alignas(64) _Atomic uint32_t taken;     /* from the hand; it may overshoot */
    _Alignas(64) _Atomic uint64_t positions; /* as far as they have been reported */
} Tree;

/* Ranks that give the same figures get the same tasks. `threads` are those of all of them, and
 * `room` is the least memory that any has. False when memory is out; free the tree even then. */
bool tree_plant(Tree *tree, const Descent *descent, uint64_t threads, uint64_t room);
void tree_free(Tree *tree);
/* Of the children of a marked node and its neighbours, drops those before the bookmark. */
void tree_skip_to_bookmark(const Tree *tree, Level *children, uint32_t depth);
/* The path of the node that a walker will take next, or with NULL the first node of a task. */
void tree_trace(const Tree *tree, const Walker *walker, uint32_t task, Path *path);

/* Lets the walkers finish their tasks and then take the hand's, until it is time to pause. */
void tree_walk(Tree *tree, Hand hand, double pause_at);

static inline Node *tree_node(const Tree *tree, const Level *level, size_t index) {
    return (Node *)(void *)(level->nodes + index * tree->expansion.node_bytes);
}

#endif
