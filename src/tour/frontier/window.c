#include "tour/frontier/window.h"

static Shelf *shelf_at(Spot spot) {
    return &spot.store->shelves[spot.index];
}

static bool add_spot(Budget *budget, Spots *spots, Spot spot) {
    if (!budget_reserve(budget, &spots->all, &spots->capacity, spots->count + 1, sizeof spot))
        return false;
    spots->all[spots->count++] = spot;
    return true;
}

void window_want_none(Window *window) {
    while (window->wanted.count > 0)
        shelf_at(window->wanted.all[--window->wanted.count])->is_wanted = false;
    window->bytes = 0;
}

bool window_want(Window *window, Spot spot) {
    if (shelf_at(spot)->is_wanted)
        return true;
    if (!add_spot(window->depot->budget, &window->wanted, spot))
        return false;
    shelf_at(spot)->is_wanted = true;
    window->bytes += part_block_size(&spot.store->labels[spot.index]);
    return true;
}

static void return_unwanted(Window *window) {
    size_t kept = 0;
    for (size_t i = 0; i < window->borrowed.count; i++) {
        Spot spot = window->borrowed.all[i];
        if (!shelf_at(spot)->is_wanted)
            store_unload(spot.store, spot.index);
        else if (shelf_at(spot)->block)
            window->borrowed.all[kept++] = spot;
    }
    window->borrowed.count = kept;
}

static void load_task(void *spots, size_t index, unsigned worker) {
    Spot spot = ((const Spot *)spots)[index];
    store_load(spot.store, worker, spot.index);
}

bool window_fetch(Window *window, Layer *written, Layer *read) {
    const Depot *depot = window->depot;
    return_unwanted(window);
    if (!layer_evict(written, depot->spare) || !layer_evict(read, depot->spare))
        return false;
    Spots *borrowed = &window->borrowed;
    size_t held = borrowed->count;
    for (size_t i = 0; i < window->wanted.count; i++)
        if (!shelf_at(window->wanted.all[i])->block &&
            !add_spot(depot->budget, borrowed, window->wanted.all[i]))
            return false;
    return borrowed->count == held || budget_for_each(depot->budget, true, borrowed->count - held,
                                                      load_task, borrowed->all + held);
}

void window_close(Window *window) {
    window_want_none(window);
    return_unwanted(window);
    budget_free(window->depot->budget, window->wanted.all);
    budget_free(window->depot->budget, window->borrowed.all);
    *window = (Window){.depot = window->depot};
}
