/* Counts positions up to symmetry without telling which are images of which. By Burnside's lemma
 * the number of orbits is the mean, over the symmetries, of the number of positions left alone. */
#ifndef LF_SEARCH_PEGS_ORBITS_H
#define LF_SEARCH_PEGS_ORBITS_H

#include "analysis/symmetry.h"
#include "search/pegs/set.h"

typedef struct Orbits Orbits;

/* What symmetries that keep the start do to the sites. The count is 0 when memory is out. */
SiteMaps orbits_site_maps(Arena *arena, const PegRules *rules, const Symmetries *symmetries);
/* With no maps, each position is an orbit. NULL when memory is out. */
Orbits *orbits_new(Arena *arena, const PegRules *rules, SiteMaps maps);
/* Adds to `fixed` how many positions each symmetry leaves alone, in some or all of the chunks of
 * the layer at that depth. False if the budget is spent. */
bool orbits_add_fixed(Orbits *orbits, const PegSet *part, uint32_t depth, uint64_t *fixed);
/* `fixed` is that sum for a whole layer. */
uint64_t orbits_count(const Orbits *orbits, uint64_t fixed);

#endif
