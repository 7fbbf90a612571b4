/* One rank's share of a layer. A step leaves it as a single run of rising patterns. After a deal it
 * has a run from each rank, and the next step reads them side by side. */
#ifndef LF_TOUR_FRONTIER_LAYER_H
#define LF_TOUR_FRONTIER_LAYER_H

#include "tour/frontier/pairings.h"
#include "tour/frontier/store.h"

typedef struct Run {
    Store store;
    /* By the number of paths: the present numbers of its pairings, or NULL if they are the same.
     * Only a deal can read a run that has any. */
    uint32_t *numbers[MOST_PATHS + 1];
} Run;

typedef struct Layer {
    const Depot *depot;
    Run *runs;
    size_t count;
} Layer;

/* Those that return bool give false when the budget is out. */
bool layer_open(Layer *layer, const Depot *depot, size_t run_count);
void layer_seal(Layer *layer);
uint64_t layer_states(const Layer *layer);
/* As store_evict, but it needs no journal. */
bool layer_evict(Layer *layer, size_t room);
void layer_free(Layer *layer);

/* Some of the pairings of so many paths that a run was written with. */
typedef struct Glossary {
    unsigned paths;
    uint32_t first, count, total; /* `first` is counted from 0 */
    const uint64_t *keys;
} Glossary;

/* Adds them to the pairings, and notes their numbers in the run, which may be NULL. */
bool layer_learn_numbers(Run *run, Pairings *pairings, Glossary glossary);

#endif
