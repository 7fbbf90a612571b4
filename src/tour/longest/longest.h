/* Longest routes. It takes any terms under AIM_MOST_MOVES or AIM_MOST_DISTANCE. */
#ifndef LF_TOUR_LONGEST_LONGEST_H
#define LF_TOUR_LONGEST_LONGEST_H

#include "tour/task.h"

/* Each of these sets `itinerary` to a longest route, and `optimal`. Beside LF_UNKNOWN it is the
 * best found, if any, and `upper_bound` may be set. Only the longest routes are counted or listed.
 */
Answer longest_find(const TourTask *task);
Answer longest_count(const TourTask *task);
Answer longest_list(const TourTask *task, TourListener listener);

#endif
