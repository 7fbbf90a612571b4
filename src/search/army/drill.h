/* Putting a set of jumps in an order in which each lands on an empty cell. */
#ifndef LF_SEARCH_ARMY_DRILL_H
#define LF_SEARCH_ARMY_DRILL_H

#include "search/army/field.h"

/* The field holds the men at the start, at most one to a site, and is left so. Fills `order` with
 * the numbers of all the jumps, preferring the last. False if it finds no order with a modest
 * effort, or when memory is out. */
bool drill_jumps(Field *field, const SiteJump *jumps, uint32_t count, uint32_t *order);

#endif
