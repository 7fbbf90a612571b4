/* What a sweep keeps in the work folder.
 *
 * A state is 64-bit words. It begins with the steps taken, or LAST_LAYER; the states in all layers
 * so far; and the most in one. For LAST_LAYER the count follows: a length, and that many words,
 * least significant first. Otherwise there follow the graph (graph_write), whose plan gives the
 * patterns their meaning, and the number of runs. Each run is 18 arrays: for each number of paths
 * from 0 to 16, the keys of its pairings in order (pairings.h); and then its Labels, whose pieces
 * hold the blocks of its parts (part.h). An array is its number of items, and a DiskPiece for every
 * 1,024 of them. The layer is the sum of the runs.
 *
 * Functions that return bool give false when the budget is out. */
#ifndef LF_TOUR_FRONTIER_CHECKPOINT_H
#define LF_TOUR_FRONTIER_CHECKPOINT_H

#include "tour/frontier/strider.h"
#include "tour/frontier/sweep.h"

/* Crew. Commits the layer that a step has just made. */
bool checkpoint_save(Strider *strider, Crew *crew, const Sweep *sweep);
/* Gives each rank some of the runs, ready to be dealt, and all the pairings. */
bool checkpoint_load(Strider *strider, const Crew *crew, Sweep *sweep, Packet *state);

/* Crew. The count is still good if this fails, so a lack of room is forgiven. */
void checkpoint_save_answer(Journal *journal, const Sweep *sweep);
bool checkpoint_is_answer(const Packet *state);
bool checkpoint_load_answer(Journal *journal, Sweep *sweep, Packet *state);

#endif
