/* Putting questions to the engine for boards with two values to a cell.
 *
 * Each call returns whether it dealt with the question, which includes meeting a time limit or one
 * of the task's own. Under LF_ENGINE_PEGS it always does, if only to say that the engine does not
 * suit. Under LF_ENGINE_AUTO it leaves the answer alone, and no limit met, if the engine does not
 * suit, runs out of memory, or finds the positions too sparse for bitmaps to pay. */
#ifndef LF_STUDY_PEGS_H
#define LF_STUDY_PEGS_H

#include "study/survey.h"

/* For a census up to symmetry, the survey has the whole group of the start. */
bool pegs_take_census(const Task *task, Survey *survey, Answer *answer);
/* The survey's goals have been listed. */
bool pegs_find_shortest(const Task *task, Survey *survey, Answer *answer);

#endif
