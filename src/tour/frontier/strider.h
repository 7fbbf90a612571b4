/* One rank's work in a step: making its share of the next layer from its share of this one. */
#ifndef LF_TOUR_FRONTIER_STRIDER_H
#define LF_TOUR_FRONTIER_STRIDER_H

#include "tour/frontier/advance.h"
#include "tour/frontier/window.h"

/* The size of an ordinary part, for the journal. */
enum { USUAL_PART_BYTES = 1 << 17 };

typedef struct Strider {
    Depot depot;
    Pairings pairings;
    Layer layer, next;
    Window window;
    size_t memory;      /* the room that there was at the start */
    size_t gaps;        /* bytes charged for nothing */
    size_t window_room; /* bytes */

    const Plan *plan;
    Advance advance;
    Outlooks *outlooks;
    Ranges ranges;
    size_t wave, wave_size; /* the ranges in hand */
    bool is_alone;          /* there is no room for more than one bench */
    Bench *benches[MAX_THREADS];
} Strider;

/* It has no layer yet. `journal` may be NULL. Those that
 * return bool give false when the budget is out; it must be freed even so. */
bool strider_init(Strider *strider, Budget *budget, Journal *journal);
bool strider_ready(Strider *strider, Arena *arena, const Plan *plan);
/* `effort` is as for outlooks_for, and `states` only for reports of progress. */
bool strider_take(Strider *strider, uint32_t at, double effort, uint64_t states);
/* Seals the next layer, and puts it in the place of this one. */
void strider_turn(Strider *strider);
/* Sends parts to disk, if it can, until so many bytes are free beside the spare ones. */
bool strider_make_room(Strider *strider, size_t bytes);
void strider_free(Strider *strider);

#endif
