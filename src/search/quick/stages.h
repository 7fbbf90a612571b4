/* Reaching a goal a few cells at a time, beginning with those farthest from where a hole ends.
 *
 * Pieces that no stage has asked for yet are made alike, which leaves so few positions that a
 * narrow beam gets through. Settled cells are not locked, only costly to disturb, so corners and
 * last rows need no knowledge of their own. */
#ifndef LF_SEARCH_QUICK_STAGES_H
#define LF_SEARCH_QUICK_STAGES_H

#include "search/quick/beam.h"

/* Settles `stride` more cells at each stage. A stage that fails is tried again with a wider beam,
 * up to `widest`. The trail is put in `arena`, and may be longer than the leg's max_length. */
Trail search_in_stages(Leg *leg, uint32_t stride, uint32_t widest, Arena *arena);

#endif
