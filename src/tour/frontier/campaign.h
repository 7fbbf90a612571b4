/* Deciding whether a sweep is worth a work folder and other ranks, and bringing them in. */
#ifndef LF_TOUR_FRONTIER_CAMPAIGN_H
#define LF_TOUR_FRONTIER_CAMPAIGN_H

#include "tour/frontier/sweep.h"

/* False if the budget or the effort ran out. */
bool campaign_lead(Sweep *sweep);
void campaign_follow(Crew *crew, Packet *brief);

#endif
