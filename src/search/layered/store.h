/* Where a layered search keeps its positions. The search reaches them only through this interface,
 * a partition at a time, so that a store is free to keep partitions wherever it likes. */
#ifndef LF_SEARCH_LAYERED_STORE_H
#define LF_SEARCH_LAYERED_STORE_H

#include "base/bits.h"
#include "base/budget.h"

enum { PARTITION_BITS = 6, PARTITIONS = 1 << PARTITION_BITS };

ALWAYS_INLINE unsigned partition_of(const uint64_t *key, size_t words) {
    return (unsigned)(hash_words(key, words) >> (64 - PARTITION_BITS));
}

/* One partition of one layer, valid until that partition next changes. */
typedef struct Slice {
    size_t size;
    const uint64_t *keys;
    const uint64_t *counts; /* kept for the last two layers only */
} Slice;

/* Different threads may use different partitions at once, and may read any that none is changing.
 * Functions that return bool give false when the budget is out. */
typedef struct Store Store;
struct Store {
    /* Begins the next layer, in which each key has a count of `limbs` limbs, perhaps none. */
    void (*open_layer)(Store *store, uint32_t limbs);
    /* Adds records, each a key and then a count, to the open layer. A key that the layer has
     * already gets the counts summed; one that an earlier layer has is dropped. */
    bool (*add)(Store *store, unsigned partition, const uint64_t *records, size_t count);
    Slice (*read)(const Store *store, unsigned partition, uint32_t depth);
    /* The key's place in the slice for its partition at that depth, or SIZE_MAX. */
    size_t (*find)(const Store *store, const uint64_t *key, uint32_t depth);
    /* Says that the layers before `depth` will not be read, nor their keys offered, again. */
    void (*forget)(Store *store, unsigned partition, uint32_t depth);
    void (*free)(Store *store);
};

/* NULL when memory is out. */
Store *store_in_memory(Budget *budget, uint32_t key_words);

#endif
