/* A rank's pages kept in the work folder.
 *
 * A depth goes through the pages of its half in waves. Each wave is read with the pages that it
 * draws on, swept, and added to one new pack. Those that it drew on stay as long as there is room,
 * for the next wave wants most of them too. Pages that did not change are written again with the
 * rest, so the packs of the depth before last can go. Everything is in the paged flood's arena. */
#ifndef LF_SEARCH_BITMAP_STREAMED_H
#define LF_SEARCH_BITMAP_STREAMED_H

#include "search/bitmap/paged.h"

typedef struct Streamed Streamed;

/* Takes up to `room` bytes. NULL, or false, when the budget is out. */
Streamed *streamed_new(PagedFlood *paged, size_t room);
bool streamed_seed(Streamed *streamed, uint32_t page, uint32_t node, Order order);
bool streamed_sweep(Streamed *streamed);

#endif
