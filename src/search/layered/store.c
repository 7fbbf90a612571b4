/* Each partition is an array of keys in order of depth, with one hash index over them all. */
#include "search/layered/store.h"

#include "base/bigcount.h"
#include "base/keyset.h"

#include <string.h>

enum { PREFETCH_DISTANCE = 16, FIRST_SLOTS = 16 };

typedef struct {
    uint32_t depth;
    size_t first;
} LayerStart;

typedef struct {
    _Alignas(64) uint64_t *keys;
    size_t size, capacity;
    /* A slot's low bits are a key's number plus one, and the bits to spare are from its hash, which
     * saves looking at most of the keys that do not match. */
    uint32_t *slots;
    uint32_t slot_mask;
    LayerStart *starts; /* of the layers that have keys here */
    size_t start_count, start_capacity;
    uint64_t *counts[2]; /* by the parity of the depth */
    size_t count_capacity[2];
} Partition;

struct Store {
    Budget *budget;
    uint32_t words;
    Partition partitions[PARTITIONS];
};

ALWAYS_INLINE uint32_t tag_of(const Partition *partition, uint64_t hash) {
    return (uint32_t)(hash >> (32 - PARTITION_BITS)) & ~partition->slot_mask;
}

/* The slot that holds the key, or the free one where it belongs. */
ALWAYS_INLINE uint32_t *slot_for(const Partition *partition, const uint64_t *key, uint64_t hash,
                                 size_t words) {
    uint32_t mask = partition->slot_mask;
    uint32_t tag = tag_of(partition, hash);
    for (uint32_t at = (uint32_t)hash & mask;; at = (at + 1) & mask) {
        uint32_t slot = partition->slots[at];
        if (slot == 0 || ((slot & ~mask) == tag &&
                          keys_equal(partition->keys + ((slot & mask) - 1) * words, key, words)))
            return &partition->slots[at];
    }
}

static void fill_index(Partition *partition, size_t words) {
    uint32_t mask = partition->slot_mask;
    for (size_t i = 0; i < partition->size; i++) {
        const uint64_t *key = partition->keys + i * words;
        if (i + PREFETCH_DISTANCE < partition->size)
            __builtin_prefetch(
                &partition->slots[hash_words(key + PREFETCH_DISTANCE * words, words) & mask]);
        uint64_t hash = hash_words(key, words);
        uint32_t at = (uint32_t)hash & mask;
        while (partition->slots[at] != 0)
            at = (at + 1) & mask;
        partition->slots[at] = tag_of(partition, hash) | (uint32_t)(i + 1);
    }
}

/* The keys and the index grow together, and the index is never more than three quarters full. */
static bool grow(Store *store, Partition *partition) {
    uint64_t slot_count = partition->slots ? ((uint64_t)partition->slot_mask + 1) * 2 : FIRST_SLOTS;
    if (slot_count > bit_at(31)) {
        budget_stop(store->budget, LF_LIMIT_MEMORY);
        return false;
    }
    uint32_t *slots = budget_alloc(store->budget, (size_t)slot_count, sizeof *slots);
    if (!slots || !budget_reserve(store->budget, &partition->keys, &partition->capacity,
                                  (size_t)(slot_count / 4 * 3), store->words * sizeof(uint64_t))) {
        budget_free(store->budget, slots);
        return false;
    }
    budget_free(store->budget, partition->slots);
    partition->slots = slots;
    partition->slot_mask = (uint32_t)(slot_count - 1);
    fill_index(partition, store->words);
    return true;
}

/* Where the first layer at or beyond `depth` begins. */
static size_t start_of(const Partition *partition, uint32_t depth) {
    size_t low = 0;
    size_t high = partition->start_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (partition->starts[middle].depth < depth)
            low = middle + 1;
        else
            high = middle;
    }
    return low < partition->start_count ? partition->starts[low].first : partition->size;
}

ALWAYS_INLINE bool add_records(Store *store, Partition *partition, const uint64_t *records,
                               size_t count, size_t words, size_t limbs) {
    size_t first = partition->starts[partition->start_count - 1].first;
    unsigned side = partition->starts[partition->start_count - 1].depth % 2;
    size_t stride = words + limbs;
    for (size_t i = 0; i < count; i++) {
        const uint64_t *record = records + i * stride;
        if (partition->size == partition->capacity && !grow(store, partition))
            return false;
        if (i + PREFETCH_DISTANCE < count)
            __builtin_prefetch(
                &partition->slots[hash_words(record + PREFETCH_DISTANCE * stride, words) &
                                  partition->slot_mask]);
        uint64_t hash = hash_words(record, words);
        uint32_t *slot = slot_for(partition, record, hash, words);
        if (*slot != 0) {
            size_t number = (*slot & partition->slot_mask) - 1;
            if (limbs > 0 && number >= first)
                limbs_add(partition->counts[side] + (number - first) * limbs, limbs, record + words,
                          limbs);
            continue;
        }
        if (limbs > 0) {
            size_t at = (partition->size - first) * limbs;
            if (at + limbs > partition->count_capacity[side] &&
                !budget_reserve(store->budget, &partition->counts[side],
                                &partition->count_capacity[side], at + limbs, sizeof(uint64_t)))
                return false;
            key_copy(partition->counts[side] + at, record + words, limbs);
        }
        key_copy(partition->keys + partition->size * words, record, words);
        *slot = tag_of(partition, hash) | (uint32_t)++partition->size;
    }
    return true;
}

bool layer_store_add(Store *store, unsigned index, uint32_t depth, const uint64_t *records,
                     size_t count, uint32_t limbs) {
    Partition *partition = &store->partitions[index];
    if (count == 0)
        return true;
    if (partition->start_count == 0 ||
        partition->starts[partition->start_count - 1].depth != depth) {
        if (!budget_reserve(store->budget, &partition->starts, &partition->start_capacity,
                            partition->start_count + 1, sizeof(LayerStart)))
            return false;
        partition->starts[partition->start_count++] = (LayerStart){depth, partition->size};
    }
    if (store->words == 1 && limbs == 0)
        return add_records(store, partition, records, count, 1, 0);
    if (store->words == 1 && limbs == 1)
        return add_records(store, partition, records, count, 1, 1);
    if (store->words == 2 && limbs == 0)
        return add_records(store, partition, records, count, 2, 0);
    return add_records(store, partition, records, count, store->words, limbs);
}

Slice layer_store_read(const Store *store, unsigned index, uint32_t depth) {
    const Partition *partition = &store->partitions[index];
    size_t first = start_of(partition, depth);
    if (first == partition->size)
        return (Slice){0};
    return (Slice){start_of(partition, depth + 1) - first, partition->keys + first * store->words,
                   partition->counts[depth % 2]};
}

size_t layer_store_find(const Store *store, const uint64_t *key, uint32_t depth) {
    const Partition *partition = &store->partitions[partition_of(key, store->words)];
    if (partition->size == 0)
        return SIZE_MAX;
    uint32_t slot = *slot_for(partition, key, hash_words(key, store->words), store->words);
    if (slot == 0)
        return SIZE_MAX;
    size_t number = (slot & partition->slot_mask) - 1;
    size_t first = start_of(partition, depth);
    return number >= first && number < start_of(partition, depth + 1) ? number - first : SIZE_MAX;
}

void layer_store_forget(Store *store, unsigned index, uint32_t depth) {
    Partition *partition = &store->partitions[index];
    size_t dropped = start_of(partition, depth);
    /* The index must be rebuilt, which pays only when it frees a good share of the room. */
    if (dropped == 0 || dropped < partition->capacity / 4)
        return;
    partition->size -= dropped;
    memmove(partition->keys, partition->keys + dropped * store->words,
            partition->size * store->words * sizeof *partition->keys);
    size_t kept = 0;
    for (size_t i = 0; i < partition->start_count; i++) {
        LayerStart start = partition->starts[i];
        if (start.depth >= depth)
            partition->starts[kept++] = (LayerStart){start.depth, start.first - dropped};
    }
    partition->start_count = kept;
    memset(partition->slots, 0, ((size_t)partition->slot_mask + 1) * sizeof *partition->slots);
    fill_index(partition, store->words);
}

void layer_store_free(Store *store) {
    if (!store)
        return;
    for (unsigned i = 0; i < PARTITIONS; i++) {
        Partition *partition = &store->partitions[i];
        budget_free(store->budget, partition->keys);
        budget_free(store->budget, partition->slots);
        budget_free(store->budget, partition->starts);
        budget_free(store->budget, partition->counts[0]);
        budget_free(store->budget, partition->counts[1]);
    }
    budget_free(store->budget, store);
}

Store *layer_store_new(Budget *budget, uint32_t key_words) {
    Store *store = budget_alloc(budget, 1, sizeof *store);
    if (!store)
        return NULL;
    store->budget = budget;
    store->words = key_words;
    return store;
}
