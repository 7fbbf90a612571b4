/* Questions about tours and routes: which engine takes each. */
#ifndef LF_STUDY_TOUR_H
#define LF_STUDY_TOUR_H

#include "tour/task.h"

/* A solution has been passed by the referee. */
Answer ask_of_tour(const TourTask *task, Question question);
/* The count, never reduced by symmetry, by whichever engine suits the task's tour. */
Answer count_tours(const TourTask *task);
Answer list_tours(const TourTask *task, TourListener listener);

#endif
