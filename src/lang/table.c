#include "lang/table.h"

#include "base/bits.h"

#include <string.h>

enum { FIRST_CAPACITY = 64 };

typedef struct KeyEntry {
    const void *key; /* NULL where the entry is free */
    uint32_t size, number;
} KeyEntry;

/* The entry that holds the key, or the free one where it belongs. */
static KeyEntry *entry_for(const KeyTable *table, const void *key, size_t size) {
    for (uint64_t probe = hash_bytes(key, size);; probe++) {
        KeyEntry *entry = &table->entries[probe & (table->capacity - 1)];
        if (!entry->key || (entry->size == size && memcmp(entry->key, key, size) == 0))
            return entry;
    }
}

static bool grow(Arena *arena, KeyTable *table) {
    KeyTable grown = {.count = table->count, .capacity = MAX(table->capacity * 2, FIRST_CAPACITY)};
    grown.entries = ARENA_NEW(arena, KeyEntry, grown.capacity);
    if (!grown.entries)
        return false;
    for (uint32_t i = 0; i < table->capacity; i++) {
        const KeyEntry *old = &table->entries[i];
        if (old->key)
            *entry_for(&grown, old->key, old->size) = *old;
    }
    *table = grown;
    return true;
}

uint32_t key_find(const KeyTable *table, const void *key, size_t size) {
    if (table->count == 0)
        return NOT_IN_TABLE;
    const KeyEntry *entry = entry_for(table, key, size);
    return entry->key ? entry->number : NOT_IN_TABLE;
}

uint32_t key_add(Arena *arena, KeyTable *table, const void *key, size_t size) {
    if (table->count >= table->capacity / 2 && !grow(arena, table))
        return NOT_IN_TABLE;
    KeyEntry *entry = entry_for(table, key, size);
    if (!entry->key)
        *entry = (KeyEntry){key, (uint32_t)size, table->count++};
    return entry->number;
}
