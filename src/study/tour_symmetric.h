/* Counting tours and routes up to symmetry and reversal. */
#ifndef LF_STUDY_TOUR_SYMMETRIC_H
#define LF_STUDY_TOUR_SYMMETRIC_H

#include "tour/task.h"

/* Takes the whole count, which is LF_SOLVED, and gives the number of classes, with `symmetry_count`
 * set. */
Answer reduce_tours_by_symmetry(const TourTask *task, Answer whole);

#endif
