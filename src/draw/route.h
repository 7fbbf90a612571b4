/* Tours and routes, whole or in part. */
#ifndef LF_DRAW_ROUTE_H
#define LF_DRAW_ROUTE_H

#include "draw/scene.h"

/* The board with the puzzle's terms, and any routes. */
void route_draw(Sheet *sheet, const Report *report);

/* The board, without the routes' lines. A large one is compact: it has no group for each cell. */
bool route_is_compact(const Scene *scene);
void route_draw_ground(Text *svg, const Scene *scene, Itinerary parts);

const char *route_colour(uint32_t index);

#endif
