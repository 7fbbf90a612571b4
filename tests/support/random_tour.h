/* Seeded random tours, as .leap text. */
#ifndef LF_TESTS_RANDOM_TOUR_H
#define LF_TESTS_RANDOM_TOUR_H

#include "base/arena.h"

enum { RANDOM_TOUR_CELLS = 16 }; /* the most that any has */

/* Between them the seeds cover grids, rings, triangles and graphs, one-way steps, and every term
 * that a tour takes. The terms are drawn blindly, so the parser refuses some of the texts. */
const char *random_tour_text(Arena *arena, uint64_t seed);

#endif
