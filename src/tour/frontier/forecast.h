/* What a sweep is likely to take. */
#ifndef LF_TOUR_FRONTIER_FORECAST_H
#define LF_TOUR_FRONTIER_FORECAST_H

#include "tour/frontier/sweep.h"

/* Tells the caller, with the model corrected by the steps that have been taken. False as for
 * estimate_tell, or when memory is out. */
bool forecast_tell(const Sweep *sweep);

#endif
