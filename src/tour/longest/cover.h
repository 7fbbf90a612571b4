/* A route that takes in every cell is a tour, and the engines for tours are far better at those. */
#ifndef LF_TOUR_LONGEST_COVER_H
#define LF_TOUR_LONGEST_COVER_H

#include "tour/longest/course.h"

/* The task whose tours are the routes through every cell, with its results in the arena. NULL if
 * those need not be the longest, if the board is too small to be worth it, or if memory is out. */
const TourTask *cover_task(const Course *course, Arena *arena, uint64_t effort);
/* These give LF_UNKNOWN where no engine suits. */
Answer cover_find(const TourTask *task);
Answer cover_count(const TourTask *task);

#endif
