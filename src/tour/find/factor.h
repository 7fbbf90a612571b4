/* A choice of at most two steps at each cell of a two-way graph. Where each cell has two, the steps
 * form circuits that cover the graph. */
#ifndef LF_TOUR_FIND_FACTOR_H
#define LF_TOUR_FIND_FACTOR_H

#include "model/tour.h"

typedef struct Change {
    Cell a, b;
    bool is_join;
} Change;

typedef struct Factor {
    const Links *links;
    Cell (*mates)[2]; /* NO_CELL for a free place; the first is filled first */
    uint64_t seed;
    uint64_t work; /* steps looked at */
    Change *changes;
    uint32_t change_count; /* since the owner last set it to 0 */

    struct Trace *traces;
    Cell *queue;
    uint32_t search;
} Factor;

/* With no steps chosen. False when memory is out. */
bool factor_init(Factor *factor, Arena *arena, const Links *links, uint64_t seed);
void factor_join(Factor *factor, Cell a, Cell b);
void factor_part(Factor *factor, Cell a, Cell b);
/* Takes back all but the first `count` changes. */
void factor_undo(Factor *factor, uint32_t count);
/* Gives one more step to `root` and to another cell that lacks one, by taking and dropping steps
 * alternately along a short trail. The step between the two cells of `kept` is not dropped. It
 * looks at about `effort` steps at most, and may miss a trail that goes round an odd circuit. */
bool factor_augment(Factor *factor, Cell root, const Cell kept[2], uint64_t effort);

static inline bool factor_has(const Factor *factor, Cell a, Cell b) {
    return factor->mates[a][0] == b || factor->mates[a][1] == b;
}

static inline bool factor_lacks(const Factor *factor, Cell cell) {
    return factor->mates[cell][1] == NO_CELL;
}

/* The cell after `cell` for one who came from `from`. */
static inline Cell factor_next(const Factor *factor, Cell from, Cell cell) {
    return factor->mates[cell][factor->mates[cell][0] == from];
}

#endif
