/* Sets of goal positions that can be argued about without listing them. */
#ifndef LF_ANALYSIS_OUTLINE_H
#define LF_ANALYSIS_OUTLINE_H

#include "analysis/facts.h"

/* One position, or all those that keep to a set of values for each cell and meet a count. */
typedef struct Outline {
    const Value *position;
    const uint64_t *domains; /* if there is no position */
    const Condition *count;  /* may be NULL */
    const Cell *target;      /* NULL, or the cell chosen from those of an `on any` */
} Outline;

typedef struct Outlines {
    bool complete; /* if not, there would be too many */
    uint32_t count;
    Outline *items;
} Outlines;

/* Outlines that between them hold every goal position that the facts allow, and perhaps more. */
Outlines outline_goals(Arena *arena, const Puzzle *puzzle, const Facts *facts);

/* The least value from `from` upwards that the cell may hold, or at least value_count. */
static inline uint32_t outline_next(const Puzzle *puzzle, const Outline *outline, Cell cell,
                                    uint32_t from) {
    if (outline->position)
        return outline->position[cell] >= from ? outline->position[cell] : puzzle->value_count;
    return (uint32_t)bitset_next(outline->domains + (size_t)cell * puzzle->set_words,
                                 puzzle->set_words, from);
}

static inline bool outline_allows(const Puzzle *puzzle, const Outline *outline, Cell cell,
                                  Value value) {
    return outline_next(puzzle, outline, cell, value) == value;
}

static inline bool outline_settles(const Puzzle *puzzle, const Outline *outline, Cell cell) {
    return outline_next(puzzle, outline, cell, outline_next(puzzle, outline, cell, 0) + 1) >=
           puzzle->value_count;
}

/* No position of the outline has a smaller total of `sign` times the weights, which are laid out
 * as an argument's. `spare` has room for a number for each cell. */
int64_t outline_least(const Puzzle *puzzle, const Outline *outline, const int64_t *weights,
                      int sign, int64_t *spare);
/* The remainders that its totals may leave, as a bit set. `modulus` is at most 32. */
uint64_t outline_remainders(const Puzzle *puzzle, const Outline *outline, const int64_t *weights,
                            uint32_t modulus);

static inline uint32_t remainder_of(int64_t number, uint32_t modulus) {
    return (uint32_t)((number % modulus + modulus) % modulus);
}

#endif
