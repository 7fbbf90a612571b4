/* The rules with all taken out that play from the start never shows, so that what cannot matter
 * neither hides a symmetry nor adds one.
 *
 * Actions that never apply are gone, slots accept only what their cells can hold, and cells that
 * never change are in no action. An action's `from` and `to` are not cells but joints: one move
 * goes on with another's play or run exactly when it leaves the joint at which that one arrived.
 * A mirror keeps joints, though it keeps neither directions nor the first cell of a block. */
#ifndef LF_ANALYSIS_ESSENCE_H
#define LF_ANALYSIS_ESSENCE_H

#include "analysis/facts.h"

typedef struct Essence {
    Puzzle rules; /* for signatures alone */
    uint32_t joint_count;
    const Facts *facts; /* of the start */
    const bool *still;  /* for each cell */
} Essence;

/* False when memory is out. */
bool essence_find(Essence *essence, Arena *arena, const Puzzle *puzzle);

#endif
