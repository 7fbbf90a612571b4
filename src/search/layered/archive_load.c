/* From the disk back into memory. */
#include "search/layered/archive.h"

#include "base/keyset.h"
#include "search/layered/sort.h"

/* Enough records at once for the store to look ahead. */
enum { BATCH = 256 };

typedef struct {
    const Archive *archive;
    Store *store;
    uint32_t first, end;
} Loading;

typedef struct {
    const Loading *loading;
    Budget *budget;
    unsigned partition;
    size_t words;
    uint64_t *records;
    size_t capacity; /* in words */
} Loader;

static uint64_t *record_at(Loader *loader, size_t index, size_t stride) {
    bool has_room = budget_reserve(loader->budget, &loader->records, &loader->capacity,
                                   (index + 1) * stride, sizeof(uint64_t));
    return has_room ? loader->records + index * stride : NULL;
}

static bool load_layer(Loader *loader, Cursor *cursor, uint32_t depth) {
    size_t stride = loader->words + cursor->extra;
    while (cursor->record) {
        size_t count = 0;
        if (!record_at(loader, BATCH - 1, stride))
            return false;
        for (; cursor->record && count < BATCH; run_next(cursor))
            key_copy(loader->records + count++ * stride, cursor->record, stride);
        if (!layer_store_add(loader->loading->store, loader->partition, depth, loader->records,
                             count, cursor->extra))
            return false;
    }
    return true;
}

/* The store takes keys in order of depth, which is put first for sorting. */
static bool load_layers(Loader *loader, Cursor *cursor) {
    const Loading *loading = loader->loading;
    size_t words = loader->words;
    size_t count = 0;
    for (; cursor->record; run_next(cursor)) {
        uint64_t depth = cursor->record[words];
        if (depth < loading->first || depth >= loading->end)
            continue;
        uint64_t *record = record_at(loader, count++, words + 1);
        if (!record)
            return false;
        record[0] = depth;
        key_copy(record + 1, cursor->record, words);
    }
    bool loaded = sort_records(loader->budget, loader->records, count, 1, words + 1);
    for (size_t i = 0; i < count && loaded; i++) {
        const uint64_t *record = loader->records + i * (words + 1);
        loaded = layer_store_add(loading->store, loader->partition, (uint32_t)record[0], record + 1,
                                 1, 0);
    }
    return loaded;
}

static void load_partition(void *argument, size_t partition, unsigned worker) {
    const Loading *loading = argument;
    const Archive *archive = loading->archive;
    const Cellar *cellar = archive->cellar;
    Loader loader = {loading, cellar->budget, (unsigned)partition, cellar->words, NULL, 0};
    bool going = cellar_owns(cellar, partition);
    for (size_t i = 0; i < archive->count && going; i++) {
        const Volume *volume = &archive->volumes[i];
        if (volume->end <= loading->first || volume->first >= loading->end)
            continue;
        Cursor cursor =
            run_open((Desk){cellar, worker}, &volume->runs[partition], (uint32_t)volume->extra);
        going = volume_is_one_layer(volume) ? load_layer(&loader, &cursor, (uint32_t)volume->first)
                                            : load_layers(&loader, &cursor);
        run_close(&cursor);
    }
    budget_free(cellar->budget, loader.records);
}

bool archive_load(const Archive *archive, Store *store, uint32_t first, uint32_t end) {
    Loading loading = {archive, store, first, end};
    return budget_for_each(archive->cellar->budget, true, PARTITIONS, load_partition, &loading);
}
