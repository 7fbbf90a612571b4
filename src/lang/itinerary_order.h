/* Matching routes, as a person gave them, with the strands of a tour. */
#ifndef LF_LANG_ITINERARY_ORDER_H
#define LF_LANG_ITINERARY_ORDER_H

#include "model/tour.h"

/* Gives as many routes as can be a strand that they fit, and drops the first cell from the end of a
 * closed one that names it again. No route is empty. False when memory is out. */
bool order_routes(Arena *arena, const Tour *tour, Route *routes, uint32_t count);

#endif
