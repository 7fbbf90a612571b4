/* A Bloom filter of the layers that are only on disk.
 *
 * Where a move may lead any number of layers back, each layer made on disk costs a pass over all
 * the others, which thousands of thin layers cannot afford. Those are made in the store instead,
 * and the disk is read only for a partition in which the filter has caught something. */
#ifndef LF_SEARCH_LAYERED_SCREEN_H
#define LF_SEARCH_LAYERED_SCREEN_H

#include "search/layered/archive.h"

typedef struct Screen {
    const Archive *archive;
    uint32_t end;             /* it has the layers before this depth */
    size_t partition_words;   /* of the filter */
    _Atomic uint64_t scanned; /* records, since its user last cleared this */
    uint64_t words[];
} Screen;

/* Of about that size; budget_free frees it. NULL when the budget is out. */
Screen *screen_new(const Archive *archive, uint32_t end, size_t bytes);
/* Takes out the records whose keys are in its layers, and returns how many are left. Each is
 * `stride` words. The result means nothing if the budget is out. */
size_t screen_records(Screen *screen, unsigned worker, unsigned partition, uint64_t *records,
                      size_t count, size_t stride);

#endif
