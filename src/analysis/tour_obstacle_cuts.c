/* Cuts are guessed in two ways, and each guess is tested by circuit_cut. Small ones are tried in
 * turn. Large ones are the neighbours of a set of cells that has no more neighbours than members,
 * and such sets are read off a matching of each cell to a neighbour. */
#include "analysis/tour_obstacle_cuts.h"

#include <string.h>

enum { LARGEST_SMALL_CUT = 6, LEAST_ROOTS = 8 };

typedef struct {
    Budget *budget;
    const Circuit *circuit;
    const Links *links;
    uint32_t count; /* of cells */
    uint64_t passes;
    Cut cut;
    Cell *stack;

    Cell *choice, *chooser; /* the matching, each way */
    Cell *reached_from;
    uint32_t *visits; /* the search that last reached each cell as a neighbour */
    uint32_t search;

    struct Descent {
        uint32_t order, low, link, splits;
    } * descents;
} Finder;

static bool is_member(const Finder *finder, Cell node) {
    return finder->circuit->nodes[node].is_member;
}

/* The cell at the end of a step that is not barred; NO_CELL otherwise, and for the outside. */
static Cell cell_along(const Finder *finder, uint32_t link) {
    Cell node = finder->links->to[link];
    return finder->circuit->states[link] == STEP_BARRED || node == finder->count ? NO_CELL : node;
}

/* Tries the cells in the cut, with the outside and then without. */
static bool test_cut(Finder *finder) {
    Cut *cut = &finder->cut;
    for (int with = is_member(finder, finder->count); with >= 0; with--) {
        cut->in_cut[finder->count] = with;
        cut->count = circuit_cut(finder->circuit, cut->in_cut, cut->pieces, finder->stack);
        if (cut_refutes(cut->count))
            return true;
    }
    return false;
}

/* Goes from `root` to its neighbours, from those to their choosers, and so on. Returns the first
 * neighbour that nobody has chosen, or NO_CELL. */
static Cell explore(Finder *finder, Cell root) {
    uint32_t count = 0;
    finder->stack[count++] = root;
    for (uint32_t head = 0; head < count; head++) {
        Cell cell = finder->stack[head];
        for (uint32_t link = finder->links->first[cell]; link < finder->links->first[cell + 1];
             link++) {
            Cell next = cell_along(finder, link);
            if (next == NO_CELL || finder->visits[next] >= finder->search)
                continue;
            finder->visits[next] = finder->search;
            finder->reached_from[next] = cell;
            if (finder->chooser[next] == NO_CELL)
                return next;
            if (finder->chooser[next] != root)
                finder->stack[count++] = finder->chooser[next];
        }
    }
    return NO_CELL;
}

/* The cut is the neighbours reached, but for those whose own neighbours were all reached too. */
static bool test_reached(Finder *finder) {
    for (Cell cell = 0; cell < finder->count; cell++) {
        Cell choice = finder->choice[cell];
        finder->cut.in_cut[cell] = finder->visits[cell] == finder->search && choice != NO_CELL &&
                                   finder->visits[choice] != finder->search;
    }
    return test_cut(finder);
}

/* Returns how many cells are left without a choice; it stops at a number that no path allows. */
static uint32_t match(Finder *finder) {
    uint32_t left = 0;
    for (Cell root = 0; root < finder->count && left < 3; root++) {
        if (root % 64 == 0 && budget_spent(finder->budget))
            break;
        if (!is_member(finder, root))
            continue;
        finder->search++;
        Cell next = explore(finder, root);
        left += next == NO_CELL;
        finder->cut.in_cut[root] = next == NO_CELL;
        while (next != NO_CELL) {
            Cell cell = finder->reached_from[next];
            Cell given_up = finder->choice[cell];
            finder->choice[cell] = next;
            finder->chooser[next] = cell;
            next = given_up;
        }
    }
    return left;
}

static bool find_crowded_set(Finder *finder) {
    bool *in_cut = finder->cut.in_cut;
    memset(in_cut, 0, finder->count);
    if (match(finder) > 0) {
        finder->search++;
        for (Cell cell = 0; cell < finder->count; cell++)
            if (in_cut[cell])
                explore(finder, cell);
        if (test_reached(finder))
            return true;
    }
    uint64_t seed = 0;
    bool tries_all = finder->passes >= finder->count;
    uint64_t roots = tries_all ? finder->count : finder->passes + LEAST_ROOTS;
    for (uint32_t i = 0; i < roots && !budget_spent(finder->budget); i++) {
        Cell root = tries_all || i < LEAST_ROOTS / 2 ? i % finder->count
                                                     : random_below(&seed, finder->count);
        finder->search++;
        if (is_member(finder, root) && explore(finder, root) == NO_CELL && test_reached(finder))
            return true;
    }
    return false;
}

/* A depth-first search that finds, for each cell, how many more pieces its removal would make. */
static void descend(Finder *finder, Cell root, uint32_t *order) {
    struct Descent *descents = finder->descents;
    uint32_t depth = 0;
    for (Cell next = root; next != NO_CELL || depth > 0;) {
        if (next != NO_CELL) {
            ++*order;
            descents[next] = (struct Descent){*order, *order, finder->links->first[next], 0};
            finder->stack[depth++] = next;
        }
        Cell cell = finder->stack[depth - 1];
        struct Descent *top = &descents[cell];
        next = NO_CELL;
        if (top->link < finder->links->first[cell + 1]) {
            next = cell_along(finder, top->link++);
            if (next != NO_CELL && descents[next].order)
                top->low = MIN(top->low, descents[next].order);
            if (next != NO_CELL && (descents[next].order || finder->cut.in_cut[next]))
                next = NO_CELL;
        } else if (--depth > 0) {
            struct Descent *parent = &descents[finder->stack[depth - 1]];
            parent->low = MIN(parent->low, top->low);
            parent->splits += top->low >= parent->order;
        }
    }
    descents[root].splits -= descents[root].splits > 0;
}

/* Adds to the `size` cells of the cut the one that does most harm. */
static bool complete_cut(Finder *finder, uint32_t size) {
    bool *in_cut = finder->cut.in_cut;
    uint32_t order = 0;
    uint32_t pieces = 0;
    memset(finder->descents, 0, finder->count * sizeof *finder->descents);
    for (Cell cell = 0; cell < finder->count; cell++) {
        if (is_member(finder, cell) && !in_cut[cell] && !finder->descents[cell].order) {
            descend(finder, cell, &order);
            pieces++;
        }
    }
    Cell best = 0;
    for (Cell cell = 0; cell < finder->count; cell++)
        if (finder->descents[cell].splits > finder->descents[best].splits)
            best = cell;
    if (in_cut[best] || pieces + finder->descents[best].splits <= size + 1)
        return false;
    in_cut[best] = true;
    if (test_cut(finder))
        return true;
    in_cut[best] = false;
    return false;
}

/* Tries each way to add `more` cells, from `from` on, to the `size` that the cut has. */
static bool extend_cut(Finder *finder, uint32_t size, uint32_t more, Cell from) {
    if (more == 0)
        return complete_cut(finder, size);
    for (Cell cell = from; cell < finder->count; cell++) {
        if (finder->circuit->nodes[cell].live < 3)
            continue;
        if (more > 1 && budget_spent(finder->budget))
            return false;
        finder->cut.in_cut[cell] = true;
        if (extend_cut(finder, size + 1, more - 1, cell + 1))
            return true;
        finder->cut.in_cut[cell] = false;
    }
    return false;
}

static bool find_small_cut(Finder *finder) {
    uint64_t ways = 1;
    memset(finder->cut.in_cut, 0, finder->count);
    for (uint32_t size = 1; size < LARGEST_SMALL_CUT && size < finder->count; size++) {
        ways = ways * (finder->count - size + 1) / size;
        if (ways > finder->passes)
            return false;
        if (extend_cut(finder, 0, size, 0))
            return true;
    }
    return false;
}

Cut find_cut(Arena *arena, const Circuit *circuit, uint64_t effort) {
    size_t nodes = circuit->links.cell_count;
    Finder finder = {.budget = arena->budget,
                     .circuit = circuit,
                     .links = &circuit->links,
                     .count = circuit->outside,
                     .passes = effort / (circuit->links.first[nodes] + nodes),
                     .cut = {ARENA_NEW(arena, bool, nodes), ARENA_NEW(arena, uint32_t, nodes), {0}},
                     .stack = ARENA_NEW(arena, Cell, nodes)};
    if (!arena->failed && test_cut(&finder))
        return finder.cut;
    if (effort == 0)
        return (Cut){0};
    finder.choice = ARENA_NEW(arena, Cell, nodes);
    finder.chooser = ARENA_NEW(arena, Cell, nodes);
    finder.reached_from = ARENA_NEW(arena, Cell, nodes);
    finder.visits = ARENA_NEW(arena, uint32_t, nodes);
    finder.descents = ARENA_NEW(arena, struct Descent, nodes);
    if (arena->failed)
        return (Cut){0};
    memset(finder.choice, 0xff, nodes * sizeof(Cell));
    memset(finder.chooser, 0xff, nodes * sizeof(Cell));
    bool found = complete_cut(&finder, 0) || find_crowded_set(&finder) || find_small_cut(&finder);
    return found ? finder.cut : (Cut){0};
}
