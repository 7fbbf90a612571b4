/* Guessing how large a layered search will grow. */
#ifndef LF_SEARCH_LAYERED_FORECAST_H
#define LF_SEARCH_LAYERED_FORECAST_H

#include "search/layered/spill.h"

/* Begin with all zeros. */
typedef struct Forecast {
    double arrangements; /* no more positions than this can be reached */
    uint64_t told_at;    /* the states that had been found */
} Forecast;

/* Call it after each layer. It tells the caller of a search that has become large, and of how it
 * grows. False when the budget is out. */
bool layer_forecast_tell(Forecast *forecast, const Ends *ends);

#endif
