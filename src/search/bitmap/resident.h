/* A rank's pages kept in its memory. Before each depth it is sent a copy of those pages of other
 * ranks that it draws on, if they have changed. Everything is in the paged flood's arena. */
#ifndef LF_SEARCH_BITMAP_RESIDENT_H
#define LF_SEARCH_BITMAP_RESIDENT_H

#include "search/bitmap/paged.h"

typedef struct Resident Resident;

/* Works out who needs what. NULL when the budget is out. */
Resident *resident_plan(PagedFlood *paged);
/* What resident_move_in would take. */
double resident_bytes(const Resident *resident);

/* These give false when the budget is out. The first reads any pages that were saved. */
bool resident_move_in(Resident *resident);
/* A call of the crew. */
bool resident_sweep(Resident *resident);
bool resident_write(Resident *resident, unsigned half);

#endif
