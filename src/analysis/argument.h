/* Reasons why a puzzle has no solution, as data that can be explained, certified and checked. */
#ifndef LF_ANALYSIS_ARGUMENT_H
#define LF_ANALYSIS_ARGUMENT_H

#include "model/puzzle.h"

typedef enum {
    /* A position's total is the sum of weights[cell * value_count + value] over its cells. No move
     * changes it, modulo `modulus` unless that is 0. Conserved counts and colourings are of this
     * kind. */
    ARGUMENT_SUM,
    /* No move raises that total: a pagoda function. A count that never rises is one. */
    ARGUMENT_WEIGHT,
    /* The cells in `cells` hold different values, and every move permutes their contents and
     * leaves all others alone. The parity of the permutation, plus the colour of the one empty cell
     * among them if there is one, never changes. */
    ARGUMENT_PARITY,
    /* No move changes the order of the pieces as read along `cells`, skipping empty ones; or, if
     * `cyclic`, changes it only by a rotation. A move that disturbs any of those cells takes one
     * piece to a hole among them, passing no cell between, and does nothing else. */
    ARGUMENT_ORDER
} ArgumentKind;

/* Something that is true of the start and that every move keeps true. */
typedef struct Argument {
    ArgumentKind kind;
    const int64_t *weights; /* each below 2^40 in size */
    uint32_t modulus;
    uint32_t cell_count;
    const Cell *cells;
    const bool *colours; /* for parity, one for each of `cells` */
    bool cyclic;
} Argument;

/* No position that meets a goal lies within the domains and satisfies all of the arguments.
 * Different goal positions may fail different arguments, and there may be no arguments at all. */
typedef struct Refutation {
    /* For each cell, set_words words: values that it may hold. They include the start, and moves
     * keep to them. The arguments need hold only for moves between positions within them. */
    const uint64_t *domains;
    uint32_t argument_count;
    const Argument *arguments;

    const char *reason; /* one or two plain sentences */
    /* NULL, or for each cell a short word (a colour, a weight, a place) to show on the board. */
    const char *const *marks;
} Refutation;

/* Looks for a refutation without searching. It ignores `rest`, which only takes solutions away.
 * NULL if none was found, or when the budget is out. */
const Refutation *refute_by_rules(Arena *arena, const Puzzle *puzzle);

#endif
