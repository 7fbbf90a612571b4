/* The layers of one front that are on disk, bound in volumes.
 *
 * Every rank knows every volume, but reads and writes only its own partitions. Functions that
 * return bool give false when the budget is out. */
#ifndef LF_SEARCH_LAYERED_ARCHIVE_H
#define LF_SEARCH_LAYERED_ARCHIVE_H

#include "search/layered/pile.h"
#include "search/layered/store.h"

typedef struct Volume {
    uint64_t first, end; /* the depths from one up to the other */
    uint64_t tier;       /* how often it has been rebound */
    /* The words after a key: in one layer its count, if any, and in several its depth. */
    uint64_t extra;
    Run runs[PARTITIONS];
} Volume;

/* Begin with `Archive archive = {.cellar = cellar}`. */
typedef struct Archive {
    const Cellar *cellar;
    Volume *volumes; /* by depth, with no gaps */
    size_t count, capacity;
} Archive;

static inline bool volume_is_one_layer(const Volume *volume) {
    return volume->end - volume->first == 1;
}

uint64_t volume_size(const Volume *volume);

/* The depth after the last. */
uint32_t archive_end(const Archive *archive);
/* The archive has that depth. */
const Volume *archive_volume(const Archive *archive, uint32_t depth);

/* Crew. Adds the store's layers from `first` up to `end`; `limbs` is 0 unless that is one layer. */
bool archive_save(Archive *archive, const Store *store, uint32_t first, uint32_t end,
                  uint32_t limbs);
/* Crew. Adds a layer: what is in each partition's pile, and in no layer from `known_from` on. */
bool archive_add_layer(Archive *archive, Pile *piles, uint32_t known_from);
/* Puts the layers from `first` up to `end` into an empty store, with any counts that they have. */
bool archive_load(const Archive *archive, Store *store, uint32_t first, uint32_t end);
/* Drops the volumes that end before `depth`. */
void archive_forget(Archive *archive, uint32_t depth);

/* Adds the volumes to a state that is to be committed, and keeps their packs. */
void archive_write(const Archive *archive, Packet *state);
/* Reads what that wrote. False also if it makes no sense. */
bool archive_read(Archive *archive, Packet *state);
void archive_free(Archive *archive);

#endif
