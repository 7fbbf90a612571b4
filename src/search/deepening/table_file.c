#include "search/deepening/table_file.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Raise this whenever the numbering of a table's entries changes. */
enum { FORMAT_VERSION = 1, PATH_BYTES = 4096, CHECKSUM_LANES = 8 };

/* It has no padding. Words are in the machine's own order, so a foreign file fails to match. */
typedef struct {
    char magic[8];
    uint32_t version, compact;
    SiteGraph graph;
    Pattern pattern;
} TableKey;

typedef struct {
    TableKey key;
    uint64_t bytes, checksum;
} TableHeader;

_Static_assert(sizeof(TableHeader) <= TABLE_HEADROOM, "the header goes just before the entries");

static TableKey key_of(const SiteGraph *graph, const Pattern *pattern, bool compact) {
    return (TableKey){"LFTABLE", FORMAT_VERSION, compact, *graph, *pattern};
}

static bool path_of(const Budget *budget, const TableKey *key, char *path) {
    if (!budget->options.cache_folder || !budget->host.file_size)
        return false;
    int length = snprintf(path, PATH_BYTES, "%s/%016" PRIx64 ".table", budget->options.cache_folder,
                          hash_bytes(key, sizeof *key));
    return length > 0 && length < PATH_BYTES;
}

/* Separate lanes let the multiplications overlap. A change to any one word always shows. */
static uint64_t checksum_of(const PatternTable *table) {
    const uint64_t *words = (const uint64_t *)(const void *)(table->storage + TABLE_HEADROOM);
    size_t count = table->bytes / sizeof *words;
    size_t whole = count - count % CHECKSUM_LANES;
    uint64_t lanes[CHECKSUM_LANES] = {1, 2, 3, 4, 5, 6, 7, 8};
    for (size_t i = 0; i < whole; i += CHECKSUM_LANES)
        for (size_t lane = 0; lane < CHECKSUM_LANES; lane++)
            lanes[lane] = hash_step(lanes[lane], words[i + lane]);
    return hash_step(hash_words(lanes, CHECKSUM_LANES), hash_words(words + whole, count - whole));
}

bool table_file_exists(const Budget *budget, const SiteGraph *graph, const Pattern *pattern,
                       bool compact) {
    TableKey key = key_of(graph, pattern, compact);
    char path[PATH_BYTES];
    return path_of(budget, &key, path) && budget->host.file_size(budget->host.context, path) > 0;
}

bool table_file_load(const Budget *budget, const SiteGraph *graph, PatternTable *table) {
    const lf_host *host = &budget->host;
    TableHeader wanted = {key_of(graph, &table->pattern, !table->depths), table->bytes, 0};
    size_t size = TABLE_HEADROOM + table->bytes;
    char path[PATH_BYTES];
    if (!path_of(budget, &wanted.key, path) || host->file_size(host->context, path) != size)
        return false;
    if (host->read_file(host->context, path, table->storage, size)) {
        wanted.checksum = checksum_of(table);
        if (memcmp(table->storage, &wanted, sizeof wanted) == 0)
            return true;
    }
    budget_explain(budget, "The saved table %s is damaged, and will be built again.", path);
    memset(table->storage, 0, size);
    return false;
}

void table_file_save(const Budget *budget, const SiteGraph *graph, PatternTable *table) {
    TableHeader header = {key_of(graph, &table->pattern, !table->depths), table->bytes, 0};
    char path[PATH_BYTES];
    if (!path_of(budget, &header.key, path))
        return;
    header.checksum = checksum_of(table);
    memcpy(table->storage, &header, sizeof header);
    if (!budget->host.write_file(budget->host.context, path, table->storage,
                                 TABLE_HEADROOM + table->bytes))
        budget_explain(budget, "The table could not be saved as %s.", path);
}
