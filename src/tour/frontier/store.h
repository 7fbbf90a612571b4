/* Where a layer of the sweep is kept: in parts, each holding one range of patterns.
 *
 * A part of the next layer is made from one short range of this layer for each move, and the ranges
 * rise with the parts. So a layer is written once in order, and read as a few rising streams. With
 * a journal, the parts that do not fit in memory are in a pack, and a window brings them back.
 *
 * Functions that return bool give false when the budget is out. */
#ifndef LF_TOUR_FRONTIER_STORE_H
#define LF_TOUR_FRONTIER_STORE_H

#include "tour/frontier/part.h"

/* What all the stores of a sweep share. */
typedef struct Depot {
    Budget *budget;
    Journal *journal; /* may be NULL */
    size_t spare;     /* bytes that parts leave free, if they have somewhere else to go */
} Depot;

typedef struct Shelf {
    void *block; /* NULL unless the part is in memory */
    bool is_released, is_wanted;
} Shelf;

typedef struct Store {
    const Depot *depot;
    size_t count, label_capacity, shelf_capacity;
    Label *labels;
    Shelf *shelves;
    Pack pack;
    size_t evicted;  /* the shelves before this have been cleared once */
    uint64_t states; /* once sealed */
} Store;

void store_open(Store *store, const Depot *depot);
/* Adds empty shelves at the end. */
bool store_extend(Store *store, size_t count);
/* Workers may fill different shelves at once, whose indexes rise with their patterns. The first of
 * these copies the part. The second takes over the block, even if it fails. */
bool store_put(Store *store, unsigned worker, size_t index, const Part *part);
bool store_adopt(Store *store, unsigned worker, size_t index, const Label *label, void *block);
/* Ends the writing, and renumbers the parts without the empty ones. */
void store_seal(Store *store);

/* The first part that has a pattern at or above this one, or the number of parts. */
size_t store_seek(const Store *store, uint64_t pattern);
/* It must be in memory. */
Part store_part(const Store *store, size_t index);
/* Says that the patterns from `from` to just below `limit` will not be read again. */
void store_release(Store *store, uint64_t from, uint64_t limit);
void store_free(Store *store);

/* The rest are for a store with a journal. This one writes every part that has not been written. */
bool store_save(Store *store);
/* Sends parts to disk until the budget has this much room, or none is left to send. */
bool store_evict(Store *store, size_t room);
bool store_load(Store *store, unsigned worker, size_t index);
/* Frees the memory of a part that is saved, or is no longer needed. */
void store_unload(Store *store, size_t index);

#endif
