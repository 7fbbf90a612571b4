/* Weights on what each cell holds, and what the moves do to their total. Weights are laid out as an
 * argument's, and `facts` are the start's. */
#ifndef LF_ANALYSIS_SUMS_H
#define LF_ANALYSIS_SUMS_H

#include "analysis/facts.h"

static inline size_t weight_count(const Puzzle *puzzle) {
    return (size_t)puzzle->cell_count * puzzle->value_count;
}

int64_t weights_total(const Puzzle *puzzle, const int64_t *weights, const Value *position);
/* Whether no move that the facts allow raises `sign` times the total. This is exact, and works from
 * the actions themselves. */
bool weights_never_rise(const Puzzle *puzzle, const Facts *facts, const int64_t *weights, int sign);

#define NO_FEATURE UINT32_MAX

typedef struct Term {
    uint32_t feature;
    int32_t amount; /* 1 or -1 */
} Term;

/* The rules as linear algebra. A feature is a value that a cell can come to hold, other than its
 * least. That one, which is mostly EMPTY, may as well weigh nothing. */
typedef struct Changes {
    const Puzzle *puzzle;
    const Facts *facts;
    uint32_t feature_count;
    uint32_t *features; /* laid out as weights */
    uint32_t *places;   /* of each feature among the weights */
    /* Each way of using each action adds terms[first[i] .. first[i + 1]) to the position. */
    uint32_t count;
    uint32_t *first;
    Term *terms;
} Changes;

/* NULL if there would be too many, or when memory is out. */
const Changes *changes_find(Arena *arena, const Puzzle *puzzle, const Facts *facts);

static inline uint32_t feature_of(const Changes *changes, Cell cell, uint32_t value) {
    return changes->features[(size_t)cell * changes->puzzle->value_count + value];
}

#endif
