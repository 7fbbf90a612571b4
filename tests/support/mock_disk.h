/* A disk with one folder, kept in memory, which can fill up or lose power. There is one in a
 * process. It compresses as the real one does. */
#ifndef LF_TESTS_MOCK_DISK_H
#define LF_TESTS_MOCK_DISK_H

#include "leapfrog.h"

typedef enum { MISHAP_NONE, MISHAP_FULL, MISHAP_POWER_CUT } Mishap;

typedef struct MockDiskUse {
    uint64_t changes;     /* writes, syncs, renamings and removals */
    uint64_t pieces_read; /* from packs */
    size_t packs, states; /* that are there now */
} MockDiskUse;

/* False in a build without zstd. */
bool mock_disk_is_possible(void);
void mock_disk_attach(lf_solver *solver);
void mock_disk_wipe(void);
MockDiskUse mock_disk_use(void);
/* Whether a pack has been synced, as the first step of a commit. Any thread may ask. */
bool mock_disk_has_synced_pack(void);

/* From the change that comes after so many more, writing fails, or everything does. */
void mock_disk_plan(Mishap mishap, uint64_t changes);
/* Ends the mishap. After a power cut, a file loses what was not synced, and each change to the list
 * of files that was not synced may or may not have happened. */
void mock_disk_recover(uint64_t *seed);
/* Flips a bit in some state or pack. False if there is none. */
bool mock_disk_damage(uint64_t *seed);

#endif
