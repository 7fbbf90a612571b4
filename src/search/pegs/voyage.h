/* A census whose layers are shared among ranks, or kept in a work folder, or both. */
#ifndef LF_SEARCH_PEGS_VOYAGE_H
#define LF_SEARCH_PEGS_VOYAGE_H

#include "search/pegs/orbits.h"
#include "search/pegs/progress.h"

typedef struct PegVoyage {
    PegProgress progress;
    SiteMaps maps;
    Orbits *orbits;
    /* The leader's. It is shown the last layer, and fills in the farthest positions. */
    PegVisitor *choose_farthest;
    void *context;
} PegVoyage;

/* Summons whatever crew there is, and goes on from the start or from the last commit. The stepper
 * has no sets. The progress tells how it went. */
void peg_voyage_lead(PegVoyage *voyage);
/* The task is a census of the leader's puzzle. */
void peg_voyage_follow(const Task *task, Stepper *stepper, Crew *crew, Packet *brief);

#endif
