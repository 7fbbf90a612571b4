/* The positions that IDA* leaves from, and what the tables say of them. */
#ifndef LF_SEARCH_DEEPENING_ROOTS_H
#define LF_SEARCH_DEEPENING_ROOTS_H

#include "search/deepening/atlas.h"
#include "search/deepening/descent.h"
#include "search/task.h"

/* One for each of the course's. NULL when memory is out. */
Root *roots_new(Arena *arena, const Course *course, const SiteMaps *symmetries);
/* False when memory is out. */
bool roots_measure(Root *roots, uint32_t count, Arena *arena, const Estimator *estimator);
/* The least length from `least` up that some root allows, or ANY_LENGTH if all are out of reach. */
uint32_t roots_next_length(const Root *roots, uint32_t count, uint32_t least);

#endif
