/* The layers that are in memory, divided by a hash among partitions. */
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
 */
typedef struct Store Store;

/* NULL when memory is out. */
Store *layer_store_new(Budget *budget, uint32_t key_words);
/* NULL is allowed. */
void layer_store_free(Store *store);

/* Adds records, each a key and then a count of `limbs` limbs, perhaps none, to a partition that has
 * no deeper layer. A key that the layer has already gets the counts summed; one that an earlier
 * layer has is dropped. False when memory is out, which does the earlier layers no harm. */
bool layer_store_add(Store *store, unsigned index, uint32_t depth, const uint64_t *records,
                     size_t count, uint32_t limbs);
Slice layer_store_read(const Store *store, unsigned index, uint32_t depth);
/* The key's place in the slice for its partition at that depth, or SIZE_MAX. */
size_t layer_store_find(const Store *store, const uint64_t *key, uint32_t depth);
/* Says that the layers before `depth` will not be read, nor their keys offered, again. */
void layer_store_forget(Store *store, unsigned index, uint32_t depth);

#endif
