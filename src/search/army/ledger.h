/* A bound on the jumps still to be taken back, from a price on each cell near the target.
 *
 * Call the price of the men, less the price of the cells where men may start, the debt. At the
 * start of a play it is not positive, and one jump taken back pays off only so much of it. That
 * holds for any prices that are not negative, with 0 for all the rest of the plane.
 *
 * Good prices are the dual solution of the linear programme in which jumps may be fractions. They
 * are found in floating point, by the dual simplex method, which can go on from the last position's
 * basis. The bound is then worked out in whole numbers, so rounding can only weaken it. */
#ifndef LF_SEARCH_ARMY_LEDGER_H
#define LF_SEARCH_ARMY_LEDGER_H

#include "search/army/field.h"

typedef struct Ledger Ledger;

/* Prices the cells as far as a little past the field's radius, or fewer if they are too many. The
 * field has no site yet but the target. NULL when memory is out. */
Ledger *ledger_new(Arena *arena, Field *field);

/* Whether the men now on the field are proved to need more than `jumps` jumps taken back. */
bool ledger_rules_out(Ledger *ledger, uint32_t jumps);
/* The prices that last proved it, for the sites from the target's on. */
const int64_t *ledger_prices(const Ledger *ledger, uint32_t *count);

/* How much the last fractional solution used the jump to `site` by that step of the compass. */
double ledger_use(const Ledger *ledger, SiteId site, uint32_t step);

#endif
