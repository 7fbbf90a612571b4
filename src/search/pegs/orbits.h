/* Counts positions up to symmetry without telling which are images of which. By Burnside's lemma
 * the number of orbits is the mean, over the symmetries, of the number of positions left alone. */
#ifndef LF_SEARCH_PEGS_ORBITS_H
#define LF_SEARCH_PEGS_ORBITS_H

#include "analysis/symmetry.h"
#include "search/pegs/set.h"

typedef struct Orbits Orbits;

/* The symmetries keep the start. NULL when memory is out. */
Orbits *orbits_new(Arena *arena, const PegRules *rules, const Symmetries *symmetries);
/* `layer` is all the positions at that depth. False if the budget is spent. */
bool orbits_count(Orbits *orbits, const PegSet *layer, uint32_t depth, uint64_t *count);

#endif
