/* Walking through every tour. It takes any terms under AIM_COVER. */
#ifndef LF_TOUR_WALK_WALK_H
#define LF_TOUR_WALK_WALK_H

#include "tour/task.h"

Answer walk_find(const TourTask *task);
Answer walk_count(const TourTask *task);
/* The answer counts the solutions that were handed over. */
Answer walk_list(const TourTask *task, TourListener listener);

#endif
