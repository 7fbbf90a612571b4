/* What a work folder needs of the operating system and of a compressor. */
#ifndef LF_SCALE_DISK_H
#define LF_SCALE_DISK_H

#include "leapfrog.h"

/* One thread's state for compressing. */
typedef struct Press Press;

typedef void FileVisitor(void *context, const char *name, uint64_t size);

/* Any thread may call. An int that is returned is 0 or an errno; a name is of a file in the folder.
 */
typedef struct Disk {
    /* Makes the folder, and those above it, if `make` says so. */
    int (*open)(const char *path, bool make, int *folder);
    /* EBUSY if another run has it. A follower only keeps other leaders out. */
    int (*lock)(int folder, const char *name, bool leads, int *lock);
    void (*close)(int folder_or_lock);
    int (*list)(int folder, FileVisitor *visit, void *context);
    int (*size)(int folder, const char *name, uint64_t *size);
    /* ERANGE if the file is too short. */
    int (*read)(int folder, const char *name, uint64_t offset, void *bytes, size_t size);
    int (*write)(int folder, const char *name, uint64_t offset, const void *bytes, size_t size);
    /* Returns once the file, or for "." the list of files, would survive a power cut. */
    int (*sync)(int folder, const char *name);
    int (*rename)(int folder, const char *from, const char *to);
    void (*remove)(int folder, const char *name);
    /* Infinite if it cannot be told. */
    double (*free_bytes)(int folder);

    Press *(*press_new)(void);
    void (*press_free)(Press *press);
    /* What a press takes to work on this many bytes, and the most that they can come to. */
    size_t (*press_memory)(size_t size);
    size_t (*frame_bound)(size_t size);
    /* Returns the size of a frame that ends in four bytes of checksum, or 0 when memory is out. */
    size_t (*compress)(Press *press, void *frame, const void *bytes, size_t size);
    /* False unless the frame is sound, and holds exactly `size` bytes. */
    bool (*expand)(Press *press, void *bytes, size_t size, const void *frame, size_t frame_size);
} Disk;

/* This machine's, or NULL in a build without zstd. Not in the WebAssembly build. */
const Disk *disk_of_machine(void);

#endif
