/* Questions about an unbounded board. */
#ifndef LF_STUDY_ARMY_H
#define LF_STUDY_ARMY_H

#include "search/task.h"

/* The task's puzzle has a plane. Moves and marks are on the answer's own window. */
Answer inquire_of_army(const Task *task);

#endif
