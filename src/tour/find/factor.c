#include "tour/find/factor.h"

#include <string.h>

/* A search reached a cell by taking the step from `parent` to `via`, and dropping one of via's. */
struct Trace {
    uint32_t search;
    Cell parent, via;
};

enum { SPARE_CHANGES = 8 };

bool factor_init(Factor *factor, Arena *arena, const Links *links, uint64_t seed) {
    size_t count = links->cell_count;
    *factor = (Factor){.links = links,
                       .mates = arena_alloc(arena, count, sizeof *factor->mates),
                       .seed = seed,
                       .changes = ARENA_NEW(arena, Change, 2 * count + SPARE_CHANGES),
                       .traces = ARENA_NEW(arena, struct Trace, count),
                       .queue = ARENA_NEW(arena, Cell, count)};
    if (arena->failed)
        return false;
    memset(factor->mates, 0xff, count * sizeof *factor->mates);
    return true;
}

static void change_end(Cell mates[2], Cell other, bool is_join) {
    if (is_join) {
        mates[mates[0] != NO_CELL] = other;
        return;
    }
    if (mates[0] == other)
        mates[0] = mates[1];
    mates[1] = NO_CELL;
}

static void apply(Factor *factor, Cell a, Cell b, bool is_join) {
    change_end(factor->mates[a], b, is_join);
    change_end(factor->mates[b], a, is_join);
}

void factor_join(Factor *factor, Cell a, Cell b) {
    apply(factor, a, b, true);
    factor->changes[factor->change_count++] = (Change){a, b, true};
}

void factor_part(Factor *factor, Cell a, Cell b) {
    apply(factor, a, b, false);
    factor->changes[factor->change_count++] = (Change){a, b, false};
}

void factor_undo(Factor *factor, uint32_t count) {
    while (factor->change_count > count) {
        Change change = factor->changes[--factor->change_count];
        apply(factor, change.a, change.b, !change.is_join);
    }
}

/* False, with the work half done, if the trail uses some step twice. */
static bool flip_trail(Factor *factor, Cell root, Cell last, Cell end) {
    const struct Trace *traces = factor->traces;
    for (Cell cell = last; cell != root; cell = traces[cell].parent) {
        factor->work++;
        if (!factor_has(factor, cell, traces[cell].via))
            return false;
        factor_part(factor, cell, traces[cell].via);
    }
    for (Cell cell = last, other = end;; other = traces[cell].via, cell = traces[cell].parent) {
        if (factor_has(factor, cell, other) || !factor_lacks(factor, cell) ||
            !factor_lacks(factor, other))
            return false;
        factor_join(factor, cell, other);
        if (cell == root)
            return true;
    }
}

static bool try_trail(Factor *factor, Cell root, Cell last, Cell end) {
    uint32_t before = factor->change_count;
    if (flip_trail(factor, root, last, end))
        return true;
    factor_undo(factor, before);
    return false;
}

bool factor_augment(Factor *factor, Cell root, const Cell kept[2], uint64_t effort) {
    const Links *links = factor->links;
    uint64_t stop = factor->work + effort;
    uint32_t search = ++factor->search;
    uint32_t count = 0;
    factor->queue[count++] = root;
    factor->traces[root].search = search;
    for (uint32_t head = 0; head < count; head++) {
        Cell cell = factor->queue[head];
        const Cell *near = links->to + links->first[cell];
        uint32_t degree = links->first[cell + 1] - links->first[cell];
        uint32_t at = degree ? random_below(&factor->seed, degree) : 0;
        for (uint32_t i = 0; i < degree; i++, at = at + 1 < degree ? at + 1 : 0) {
            Cell via = near[at];
            if (++factor->work > stop)
                return false;
            if (factor_has(factor, cell, via))
                continue;
            if (factor_lacks(factor, via) && (via != root || factor->mates[root][0] == NO_CELL) &&
                try_trail(factor, root, cell, via))
                return true;
            for (unsigned side = 0; side < 2; side++) {
                Cell next = factor->mates[via][side];
                if (next == NO_CELL || factor->traces[next].search == search ||
                    (via == kept[0] && next == kept[1]) || (via == kept[1] && next == kept[0]))
                    continue;
                factor->traces[next] = (struct Trace){search, cell, via};
                factor->queue[count++] = next;
            }
        }
    }
    return false;
}
