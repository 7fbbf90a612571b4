/* Finding one tour, on boards of any size. */
#ifndef LF_TOUR_FIND_FIND_H
#define LF_TOUR_FIND_FIND_H

#include "tour/task.h"

bool repair_suits(const Tour *tour);
/* A heuristic with repair. It never proves that there is none, and gives up in good time. */
Answer repair_find(const TourTask *task);

/* False also where the SAT solver is not in this build. */
bool clauses_suit(const Tour *tour);
/* By a SAT solver, which may also find that there is none. */
Answer clauses_find(const TourTask *task);

#endif
