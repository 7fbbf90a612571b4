#define _GNU_SOURCE
#include "scale/disk.h"

#ifdef LEAPFROG_HAS_ZSTD

#include "base/bits.h"
#include "base/host_files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>
#include <zstd.h>

/* The classic kind of lock would not keep two solvers in one process apart. */
#ifndef F_OFD_SETLK
#define F_OFD_SETLK F_SETLK
#endif

enum { LEADER_BYTE, FOLLOWERS_BYTE };
enum { COMPRESSION_LEVEL = 1 };

static int fault_if(bool failed) {
    return failed ? errno : 0;
}

static int open_folder(const char *path, bool make, int *folder) {
    char inside[FILENAME_MAX];
    if ((size_t)snprintf(inside, sizeof inside, "%s/", path) >= sizeof inside)
        return ENAMETOOLONG;
    int unmade = make ? host_make_folders(inside, S_IRWXU | S_IRWXG | S_IRWXO) : 0;
    *folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return *folder < 0 && errno == ENOENT && unmade ? unmade : fault_if(*folder < 0);
}

static int lock_byte(int file, short kind, off_t byte) {
    struct flock range = {.l_type = kind, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
    int fault = fault_if(fcntl(file, F_OFD_SETLK, &range) != 0);
    return fault == EAGAIN || fault == EACCES ? EBUSY : fault;
}

/* A follower may outlive its leader for a moment, and must not write into the next run's files. */
static int lock_folder(int folder, const char *name, bool leads, int *lock) {
    *lock = openat(folder, name, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (*lock < 0)
        return errno;
    int fault = leads ? lock_byte(*lock, F_WRLCK, LEADER_BYTE) : 0;
    fault = fault ? fault : lock_byte(*lock, leads ? F_WRLCK : F_RDLCK, FOLLOWERS_BYTE);
    return fault || !leads ? fault : lock_byte(*lock, F_UNLCK, FOLLOWERS_BYTE);
}

static void close_file(int file) {
    (void)close(file);
}

static int file_size(int folder, const char *name, uint64_t *size) {
    struct stat status;
    if (fstatat(folder, name, &status, 0) != 0)
        return errno;
    *size = (uint64_t)status.st_size;
    return 0;
}

static int list_files(int folder, FileVisitor *visit, void *context) {
    int own = openat(folder, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *listing = own >= 0 ? fdopendir(own) : NULL;
    if (!listing) {
        int fault = errno;
        if (own >= 0)
            close_file(own);
        return fault;
    }
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        uint64_t size = 0;
        (void)file_size(folder, entry->d_name, &size);
        visit(context, entry->d_name, size);
    }
    return fault_if(closedir(listing) != 0);
}

static int finish(int file, int fault) {
    int closing = fault_if(close(file) != 0);
    return fault ? fault : closing;
}

/* Pieces are large, so to open a file for each costs nothing. It also lets a network file system
 * show one rank what another has written. */
static int read_file(int folder, const char *name, uint64_t offset, void *bytes, size_t size) {
    int file = openat(folder, name, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return errno;
    for (size_t done = 0; done < size;) {
        ssize_t got = pread(file, (char *)bytes + done, size - done, (off_t)(offset + done));
        if (got > 0)
            done += (size_t)got;
        else if (got == 0 || errno != EINTR)
            return finish(file, got == 0 ? ERANGE : errno);
    }
    return finish(file, 0);
}

static int write_file(int folder, const char *name, uint64_t offset, const void *bytes,
                      size_t size) {
    if (!host_allows_file_size(offset + size))
        return EFBIG;
    int file = openat(folder, name, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0)
        return errno;
    for (size_t done = 0; done < size;) {
        ssize_t put = pwrite(file, (const char *)bytes + done, size - done, (off_t)(offset + done));
        if (put > 0)
            done += (size_t)put;
        else if (put == 0 || errno != EINTR)
            return finish(file, put == 0 ? ENOSPC : errno);
    }
    return finish(file, 0);
}

static int sync_file(int folder, const char *name) {
    int file = openat(folder, name, O_RDONLY | O_CLOEXEC);
    /* Some file systems cannot sync a folder. */
    return file < 0 ? errno : finish(file, fault_if(fsync(file) != 0 && errno != EINVAL));
}

static int rename_file(int folder, const char *from, const char *to) {
    return fault_if(renameat(folder, from, folder, to) != 0);
}

static void remove_file(int folder, const char *name) {
    (void)unlinkat(folder, name, 0);
}

static double free_bytes(int folder) {
    struct statvfs status;
    return fstatvfs(folder, &status) == 0 ? (double)status.f_bavail * (double)status.f_frsize
                                          : HUGE_VAL;
}

struct Press {
    ZSTD_CCtx *in;
    ZSTD_DCtx *out;
};

static void press_free(Press *press) {
    if (!press)
        return;
    ZSTD_freeCCtx(press->in);
    ZSTD_freeDCtx(press->out);
    free(press);
}

static Press *press_new(void) {
    Press *press = malloc(sizeof *press);
    if (!press)
        return NULL;
    *press = (Press){ZSTD_createCCtx(), ZSTD_createDCtx()};
    if (press->in && press->out &&
        !ZSTD_isError(
            ZSTD_CCtx_setParameter(press->in, ZSTD_c_compressionLevel, COMPRESSION_LEVEL)) &&
        !ZSTD_isError(ZSTD_CCtx_setParameter(press->in, ZSTD_c_checksumFlag, 1)))
        return press;
    press_free(press);
    return NULL;
}

/* Measured, as zstd's own estimates are not in its stable interface. It works a block at a time. */
static size_t press_memory(size_t size) {
    return ((size_t)192 << 10) + 4 * MIN(size, (size_t)128 << 10);
}

static size_t frame_bound(size_t size) {
    return ZSTD_compressBound(size);
}

static size_t compress(Press *press, void *frame, const void *bytes, size_t size) {
    size_t made = ZSTD_compress2(press->in, frame, frame_bound(size), bytes, size);
    return ZSTD_isError(made) ? 0 : made;
}

static bool expand(Press *press, void *bytes, size_t size, const void *frame, size_t frame_size) {
    return ZSTD_decompressDCtx(press->out, bytes, size, frame, frame_size) == size;
}

const Disk *disk_of_machine(void) {
    static const Disk disk = {open_folder, lock_folder, close_file, list_files,   file_size,
                              read_file,   write_file,  sync_file,  rename_file,  remove_file,
                              free_bytes,  press_new,   press_free, press_memory, frame_bound,
                              compress,    expand};
    return &disk;
}

#else

const Disk *disk_of_machine(void) {
    return NULL;
}

#endif
