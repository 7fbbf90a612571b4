/* A length that no solution can beat, from the distances that the pieces have to go. */
#ifndef LF_SEARCH_QUICK_BOUND_H
#define LF_SEARCH_QUICK_BOUND_H

#include "search/quick/aim.h"

/* For reaching the aim's goal from its start, in the puzzle's metric. 0 when memory is out. */
uint32_t bound_of_aim(const Aim *aim, Arena *arena);

#endif
