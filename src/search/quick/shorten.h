/* Shortening a solution by looking for other ways between positions on it. */
#ifndef LF_SEARCH_QUICK_SHORTEN_H
#define LF_SEARCH_QUICK_SHORTEN_H

#include "search/quick/batch.h"

/* Tries stretches of about `span` counted units, all along the trail, and splices in the best ways
 * found. One that is merely as short is taken too, so that the next try starts from somewhere new.
 * The result is put in `arena`, and is not found if no stretch had a way. */
Trail shorten_trail(Batch *batch, const Trail *trail, uint32_t span, uint32_t width, Arena *arena);

#endif
