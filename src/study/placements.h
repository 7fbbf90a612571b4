/* The arrangements of a puzzle's own pieces on its board. A piece that no rule disturbs stays where
 * it is, and a block keeps to the places that it could slide to on an empty board. */
#ifndef LF_STUDY_PLACEMENTS_H
#define LF_STUDY_PLACEMENTS_H

#include "model/puzzle.h"

typedef struct Placements Placements;

/* NULL when memory is out. */
Placements *placements_new(Arena *arena, const Puzzle *puzzle);
/* Hands each arrangement to `each`, which may be NULL, once and in a fixed order. False if `each`
 * returns that, if there are more than `most`, or at a limit of the budget's. */
bool placements_list(Placements *placements, uint64_t most,
                     bool (*each)(void *context, const Value *position), void *context);
/* Whether a position has the start's pieces, with the fixed ones in place. Lanes are not checked.
 */
bool placements_have_pieces(Placements *placements, const Value *position);

#endif
