/* The arrangements that some symmetry leaves as they are. They are few, so a census can watch for
 * their bits, and then has its counts up to symmetry by Burnside's lemma. */
#ifndef LF_SEARCH_BITMAP_WATCH_H
#define LF_SEARCH_BITMAP_WATCH_H

#include "analysis/symmetry.h"

/* Returns false to end the listing. `on_site` is the value on each site. */
typedef bool ArrangementVisitor(void *context, const Value *on_site);

/* Visits each arrangement of the start's pieces on the sites once for every symmetry that fixes
 * it, the identity apart. False if the visitor ended it, or the budget is out. */
bool visit_fixed_arrangements(Budget *budget, const Puzzle *puzzle, const Slides *slides,
                              const Symmetries *symmetries, ArrangementVisitor *visit,
                              void *context);

#endif
