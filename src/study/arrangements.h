/* Listing the positions that meet a goal, and trying to reach each. */
#ifndef LF_STUDY_ARRANGEMENTS_H
#define LF_STUDY_ARRANGEMENTS_H

#include "model/arrangements.h"
#include "study/study.h"

/* One counts as reachable only when a way to it has been found and replayed. `rest` is ignored, as
 * in a census. `budget` is the study's. */
Arrangements study_arrangements(Study *study, Budget *budget, const Puzzle *puzzle, Arena *arena);

#endif
