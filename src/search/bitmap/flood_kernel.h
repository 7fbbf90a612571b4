/* The inner loops of a flood. */
#ifndef LF_SEARCH_BITMAP_FLOOD_KERNEL_H
#define LF_SEARCH_BITMAP_FLOOD_KERNEL_H

#include "search/bitmap/flood.h"

/* Brings units first..end of the area up to the flood's depth. It takes one segment of every node
 * before the next, because those read much the same words, which are then still in the cache. */
typedef void FloodKernel(Flood *flood, FloodWorker *worker, FloodArea area, uint64_t first,
                         uint64_t end);

/* The fastest that the processor and the options allow. */
FloodKernel *choose_flood_kernel(const Budget *budget);

#endif
