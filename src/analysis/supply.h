/* How many cells can come to hold each value. */
#ifndef LF_ANALYSIS_SUPPLY_H
#define LF_ANALYSIS_SUPPLY_H

#include "analysis/argument.h"
#include "analysis/facts.h"

typedef struct Supply {
    uint32_t least, most;
} Supply;

/* One for each value: a number that no move raises is at most what it is at the start, and one
 * that no move lowers is at least that. `facts` are the start's. NULL when memory is out. */
const Supply *supply_of_values(Arena *arena, const Puzzle *puzzle, const Facts *facts);

/* If the number of cells that hold any of these values never rises, or never falls, writes that as
 * an argument with its weights in `weights`. */
bool count_as_argument(const Puzzle *puzzle, const Facts *facts, ValueSet counted, int64_t *weights,
                       Argument *argument);

#endif
