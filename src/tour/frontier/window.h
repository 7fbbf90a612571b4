/* The parts that some work is about to read. Those on disk are brought into memory, and stay for as
 * long as each next piece of work wants them too. */
#ifndef LF_TOUR_FRONTIER_WINDOW_H
#define LF_TOUR_FRONTIER_WINDOW_H

#include "tour/frontier/layer.h"

typedef struct Spot {
    Store *store;
    size_t index;
} Spot;

typedef struct Spots {
    Spot *all;
    size_t count, capacity;
} Spots;

/* Begin with `Window window = {.depot = depot}`. */
typedef struct Window {
    const Depot *depot;
    Spots wanted, borrowed;
    uint64_t bytes; /* of those wanted */
} Window;

/* Those that return bool give false when the budget is out. */
void window_want_none(Window *window);
bool window_want(Window *window, Spot spot);
/* Makes room at the expense of the layer being written, and then of the one being read. */
bool window_fetch(Window *window, Layer *written, Layer *read);
/* It must be closed before the layer that it looks at is freed. It can be used again. */
void window_close(Window *window);

#endif
