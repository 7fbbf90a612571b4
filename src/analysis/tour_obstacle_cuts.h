/* Looking for nodes whose removal breaks a circuit into too many pieces. */
#ifndef LF_ANALYSIS_TOUR_OBSTACLE_CUTS_H
#define LF_ANALYSIS_TOUR_OBSTACLE_CUTS_H

#include "model/tour_circuit.h"

typedef struct Cut {
    bool *in_cut; /* NULL if none was found */
    uint32_t *pieces;
    CutCount count;
} Cut;

/* With an `effort` of 0, only whether the cells are in one piece. Otherwise it looks at about that
 * many steps, and makes a few passes over the board in any case. */
Cut find_cut(Arena *arena, const Circuit *circuit, uint64_t effort);

#endif
