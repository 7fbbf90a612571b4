/* Making a front's layers. In the store a state is known for a repeat as soon as it is delivered.
 * On disk the states are piled up and sorted, and the repeats found by one pass over old layers. */
#ifndef LF_SEARCH_LAYERED_ADVANCE_H
#define LF_SEARCH_LAYERED_ADVANCE_H

#include "search/layered/front.h"

typedef enum {
    ADVANCE_STOPPED, /* the budget is out */
    ADVANCE_DONE,
    /* On some rank the store is full, though the search may spill. The old layers are whole, but
     * the store can take no more. */
    ADVANCE_OVERFLOWED
} Advance;

/* Crew. Makes the first layer, in memory. `states` are distinct. False when the budget is out. */
bool advance_to_start(Front *front, const Value *states, uint32_t count);
/* Crew. Makes the next: in the store if there is one, and otherwise on disk. */
Advance advance_front(Front *front);

#endif
