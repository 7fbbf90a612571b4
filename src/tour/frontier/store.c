#include "tour/frontier/store.h"

#include <string.h>

bool store_open(Store *store, Budget *budget, size_t part_count) {
    *store = (Store){.budget = budget, .shelves = budget_alloc(budget, part_count, sizeof(Shelf))};
    store->count = store->shelves ? part_count : 0;
    return store->shelves != NULL;
}

bool store_put(Store *store, size_t index, const Part *part) {
    size_t count = part->pattern_count;
    if (count == 0)
        return true;
    size_t words = (size_t)part->starts[count] * (1 + part->limbs);
    Part copy = *part;
    copy.patterns = budget_alloc(store->budget, 3 * count + 1 + words, sizeof(uint32_t));
    if (!copy.patterns)
        return false;
    copy.starts = (uint32_t *)(copy.patterns + count);
    copy.states = copy.starts + count + 1;
    memcpy(copy.patterns, part->patterns, count * sizeof *copy.patterns);
    memcpy(copy.starts, part->starts, (count + 1) * sizeof *copy.starts);
    memcpy(copy.states, part->states, words * sizeof *copy.states);
    store->shelves[index] = (Shelf){copy.patterns[0], copy.patterns[count - 1], copy};
    return true;
}

void store_seal(Store *store) {
    size_t kept = 0;
    for (size_t i = 0; i < store->count; i++) {
        const Part *part = &store->shelves[i].part;
        if (part->pattern_count == 0)
            continue;
        store->patterns += part->pattern_count;
        store->states += part->starts[part->pattern_count];
        store->shelves[kept++] = store->shelves[i];
    }
    store->count = kept;
}

size_t store_seek(const Store *store, uint64_t pattern) {
    size_t low = 0;
    for (size_t high = store->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (store->shelves[middle].last < pattern)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const Part *store_part(const Store *store, size_t index, uint64_t limit) {
    bool wanted = index < store->count && store->shelves[index].first < limit;
    return wanted ? &store->shelves[index].part : NULL;
}

void store_release(Store *store, uint64_t from, uint64_t limit) {
    for (size_t i = store_seek(store, limit); i-- > 0;) {
        Shelf *shelf = &store->shelves[i];
        if (shelf->first < from || !shelf->part.patterns)
            return;
        budget_free(store->budget, shelf->part.patterns);
        shelf->part = (Part){0};
    }
}

void store_free(Store *store) {
    for (size_t i = 0; i < store->count; i++)
        budget_free(store->budget, store->shelves[i].part.patterns);
    budget_free(store->budget, store->shelves);
    *store = (Store){0};
}

uint32_t part_rank(const Part *part, uint64_t pattern) {
    uint32_t low = 0;
    for (uint32_t size = part->pattern_count; size > 0; size /= 2)
        low += part->patterns[low + size / 2] < pattern ? size - size / 2 : 0;
    return low;
}
