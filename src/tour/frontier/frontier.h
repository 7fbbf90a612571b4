/* Counting tours without listing them, by sweeping a frontier across the board. */
#ifndef LF_TOUR_FRONTIER_FRONTIER_H
#define LF_TOUR_FRONTIER_FRONTIER_H

#include "tour/task.h"

bool frontier_suits(const Tour *tour);
Answer frontier_count(const TourTask *task);

#endif
