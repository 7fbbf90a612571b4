#include "tour/frontier/store.h"

#include <string.h>

void store_open(Store *store, const Depot *depot) {
    *store = (Store){.depot = depot};
    if (depot->journal)
        journal_begin_pack(depot->journal, &store->pack);
}

bool store_extend(Store *store, size_t count) {
    Budget *budget = store->depot->budget;
    size_t total = store->count + count;
    if (!budget_reserve(budget, &store->labels, &store->label_capacity, total, sizeof(Label)) ||
        !budget_reserve(budget, &store->shelves, &store->shelf_capacity, total, sizeof(Shelf)))
        return false;
    store->count = total;
    return true;
}

void store_unload(Store *store, size_t index) {
    budget_free(store->depot->budget, store->shelves[index].block);
    store->shelves[index].block = NULL;
}

static bool save_part(Store *store, unsigned worker, size_t index) {
    Label *label = &store->labels[index];
    const void *block = store->shelves[index].block;
    DiskPiece piece = label->piece;
    if (block && piece.size == 0 &&
        !journal_put(store->depot->journal, worker, &store->pack, block,
                     (size_t)part_block_size(label), &piece))
        return false;
    label->piece = piece;
    return true;
}

static bool evict_part(Store *store, unsigned worker, size_t index) {
    if (!save_part(store, worker, index))
        return false;
    store_unload(store, index);
    return true;
}

bool store_adopt(Store *store, unsigned worker, size_t index, const Label *label, void *block) {
    const Depot *depot = store->depot;
    store_unload(store, index);
    store->labels[index] = *label;
    store->shelves[index].block = block;
    return !depot->journal || budget_room(depot->budget) >= depot->spare ||
           evict_part(store, worker, index);
}

bool store_put(Store *store, unsigned worker, size_t index, const Part *part) {
    size_t count = part->pattern_count;
    if (count == 0)
        return true;
    Label label = part_label(part);
    void *block = part_new_block(store->depot->budget, &label);
    if (!block)
        return false;
    Part copy = part_in_block(&label, block);
    memcpy(copy.patterns, part->patterns, count * sizeof *copy.patterns);
    memcpy(copy.starts, part->starts, (count + 1) * sizeof *copy.starts);
    memcpy(copy.states, part->states, sizeof *copy.states * label.state_count * (1 + part->limbs));
    return store_adopt(store, worker, index, &label, block);
}

void store_seal(Store *store) {
    size_t kept = 0;
    for (size_t i = 0; i < store->count; i++) {
        if (store->labels[i].pattern_count == 0)
            continue;
        store->states += store->labels[i].state_count;
        store->labels[kept] = store->labels[i];
        store->shelves[kept++] = store->shelves[i];
    }
    store->count = kept;
    store->evicted = 0;
}

size_t store_seek(const Store *store, uint64_t pattern) {
    size_t low = 0;
    for (size_t high = store->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (store->labels[middle].last < pattern)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Part store_part(const Store *store, size_t index) {
    return part_in_block(&store->labels[index], store->shelves[index].block);
}

void store_release(Store *store, uint64_t from, uint64_t limit) {
    for (size_t i = store_seek(store, limit); i-- > 0;) {
        if (store->labels[i].first < from || store->shelves[i].is_released)
            return;
        store_unload(store, i);
        store->shelves[i].is_released = true;
    }
}

void store_free(Store *store) {
    const Depot *depot = store->depot;
    if (!depot)
        return;
    for (size_t i = 0; i < store->count; i++)
        store_unload(store, i);
    budget_free(depot->budget, store->labels);
    budget_free(depot->budget, store->shelves);
    if (atomic_load(&store->pack.size) > 0)
        journal_discard(depot->journal, store->pack.number);
    *store = (Store){0};
}

static void save_task(void *store, size_t index, unsigned worker) {
    save_part(store, worker, index);
}

bool store_save(Store *store) {
    return budget_for_each(store->depot->budget, true, store->count, save_task, store);
}

bool store_evict(Store *store, size_t room) {
    for (size_t i = store->evicted; i < store->count && budget_room(store->depot->budget) < room;
         i++) {
        if (!evict_part(store, 0, i))
            return false;
        /* Empty shelves at the end may yet be filled. */
        if (store->labels[i].pattern_count > 0)
            store->evicted = i + 1;
    }
    return true;
}

bool store_load(Store *store, unsigned worker, size_t index) {
    const Label *label = &store->labels[index];
    void *block = part_new_block(store->depot->budget, label);
    if (!block || !journal_get(store->depot->journal, worker, &label->piece, block)) {
        budget_free(store->depot->budget, block);
        return false;
    }
    store->shelves[index].block = block;
    return true;
}
