/* Moving a layer's states to the ranks that are to have them. */
#ifndef LF_TOUR_FRONTIER_DEAL_H
#define LF_TOUR_FRONTIER_DEAL_H

#include "tour/frontier/shares.h"
#include "tour/frontier/strider.h"

/* Crew. The ranks first agree on the numbers of the pairings that each has met since the last deal.
 * Run i of rank r then becomes run r + i * ranks of every rank, so the runs must be spread in that
 * way. Adds to `sent` the bytes of states that left this rank. False when the budget is out. */
bool deal_layer(Strider *strider, Crew *crew, const Shares *shares, uint64_t *sent);

#endif
