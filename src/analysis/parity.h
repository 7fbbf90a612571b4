/* Permutation parity: the reason that half of all sliding puzzles cannot be done.
 *
 * Where the moving pieces all differ and there is at most one hole, a move is a permutation of the
 * cells. If the cells can be coloured so that the hole changes colour on exactly the odd moves,
 * then the parity of a position's permutation plus the colour of its hole never changes. */
#ifndef LF_ANALYSIS_PARITY_H
#define LF_ANALYSIS_PARITY_H

#include "analysis/argument.h"
#include "analysis/facts.h"

typedef struct Parity Parity;

/* `facts` are the start's. NULL if the rules keep no such parity, or when memory is out. */
Parity *parity_find(Arena *arena, const Puzzle *puzzle, const Facts *facts);
/* Whether parity lets the start reach `position`, a rearrangement of the same pieces. */
bool parity_allows(Parity *parity, const Value *position);
/* Check the arena afterwards. */
Argument parity_argument(Parity *parity, Arena *arena);

typedef struct ParityView {
    bool has_hole;
    bool only_swaps; /* every move exchanges the hole with one piece */
    bool hole_changes_colour;
    uint32_t swaps; /* the fewest that lead from the start to the position */
} ParityView;

/* What parity_allows goes by. */
ParityView parity_view(Parity *parity, const Value *position);

#endif
