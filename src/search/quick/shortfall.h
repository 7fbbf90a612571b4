/* How badly a position misses a condition that does not say what goes where. */
#ifndef LF_SEARCH_QUICK_SHORTFALL_H
#define LF_SEARCH_QUICK_SHORTFALL_H

#include "search/quick/terrain.h"

/* In misplaced pieces or in steps; 0 if the condition holds. */
uint32_t shortfall(const Terrain *terrain, const Condition *condition, const Value *position);

#endif
