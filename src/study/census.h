/* Choosing an engine for a census. */
#ifndef LF_STUDY_CENSUS_H
#define LF_STUDY_CENSUS_H

#include "search/task.h"

Answer take_census(const Task *task);

#endif
