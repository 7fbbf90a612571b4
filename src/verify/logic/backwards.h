/* A puzzle seen from its far end. */
#ifndef LF_VERIFY_LOGIC_BACKWARDS_H
#define LF_VERIFY_LOGIC_BACKWARDS_H

#include "model/puzzle.h"

typedef struct Backwards {
    Puzzle puzzle; /* its moves are exactly the original's, undone; it has no goal */
    uint32_t end_count;
    const Value *ends; /* every position that meets a goal, one after another */
} Backwards;

/* NULL if pieces must rest, if a goal leaves some cell open, if a rule forgets which of several
 * pieces it took, or when memory is out. */
const Backwards *run_backwards(Arena *arena, const Puzzle *puzzle);

#endif
