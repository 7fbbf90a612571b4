/* Sorting the states of some parts by the ranks that are to have them. */
#ifndef LF_TOUR_FRONTIER_SPLIT_H
#define LF_TOUR_FRONTIER_SPLIT_H

#include "tour/frontier/shares.h"

/* A part that is on no shelf. */
typedef struct Fragment {
    Label label;
    void *block; /* NULL if it is empty */
} Fragment;

/* Makes the run's parts from `first` to just before `end`, which are in memory, into one fragment
 * for each rank, with the pairings' present numbers. The fragments begin as all-zero. False when
 * memory is out; their blocks must be freed even so. */
bool split_parts(const Run *run, size_t first, size_t end, const Shares *shares,
                 Fragment *fragments, unsigned ranks);

#endif
