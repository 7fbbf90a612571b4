/* Telling the caller what a search will take, before it is under way. */
#ifndef LF_SCALE_ESTIMATE_H
#define LF_SCALE_ESTIMATE_H

#include "base/budget.h"

/* The engine fills in the fields up to `most_positions`. After a question's first estimate, only
 * one of far more positions is passed on. False if the caller wants no more, which is an interrupt.
 */
bool estimate_tell(Budget *budget, lf_estimate estimate);

#endif
