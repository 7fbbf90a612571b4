/* Radix sorting of records that begin with a key. */
#ifndef LF_SEARCH_LAYERED_SORT_H
#define LF_SEARCH_LAYERED_SORT_H

#include "base/budget.h"

/* Each record is `stride` words, and the first `words` of them are put in the order of
 * key_precedes. There are fewer than 2^32. It takes as much memory again. False when that is out.
 */
bool sort_records(Budget *budget, uint64_t *records, size_t count, size_t words, size_t stride);

#endif
