#define _DEFAULT_SOURCE
#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static lf_status fail_to_write(Console *console, const char *path, int error) {
    return console_fail(console, "cannot write '%s': %s", path, strerror(error));
}

lf_status output_check(Console *console, const char *path, const char *puzzle_path) {
    struct stat target;
    struct stat puzzle;
    if (strcmp(path, "-") == 0)
        return LF_SOLVED;
    if (stat(path, &target) == 0) {
        if (S_ISREG(target.st_mode) && stat(puzzle_path, &puzzle) == 0 &&
            puzzle.st_dev == target.st_dev && puzzle.st_ino == target.st_ino)
            return console_fail(console, "'%s' is the puzzle itself; give -o another name", path);
        if (S_ISDIR(target.st_mode))
            return fail_to_write(console, path, EISDIR);
        return access(path, W_OK) == 0 ? LF_SOLVED : fail_to_write(console, path, errno);
    }
    if (errno != ENOENT || *path == '\0')
        return fail_to_write(console, path, errno);
    char folder[PATH_MAX];
    const char *slash = strrchr(path, '/');
    (void)snprintf(folder, sizeof folder, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    return access(folder, W_OK) == 0 ? LF_SOLVED : fail_to_write(console, path, errno);
}

/* These three return 0 or an errno. */

static int write_all(int descriptor, const char *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t written = write(descriptor, bytes + done, size - done);
        if (written < 0 && errno != EINTR)
            return errno;
        done += written > 0 ? (size_t)written : 0;
    }
    return 0;
}

static int write_in_place(const char *path, const char *bytes, size_t size) {
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
        return errno;
    int error = write_all(descriptor, bytes, size);
    return close(descriptor) != 0 && error == 0 ? errno : error;
}

static int replace(const char *path, mode_t mode, const char *bytes, size_t size) {
    char draft[PATH_MAX];
    if (snprintf(draft, sizeof draft, "%s.XXXXXX", path) >= (int)sizeof draft)
        return ENAMETOOLONG;
    int descriptor = mkstemp(draft);
    if (descriptor < 0)
        return errno;
    (void)fchmod(descriptor, mode); /* which some file systems cannot do */
    int error = write_all(descriptor, bytes, size);
    if (error == 0 && fsync(descriptor) != 0)
        error = errno;
    if (close(descriptor) != 0 && error == 0)
        error = errno;
    if (error == 0 && rename(draft, path) != 0)
        error = errno;
    if (error != 0)
        (void)unlink(draft);
    return error;
}

static mode_t mode_of_new_file(void) {
    mode_t mask = umask(0);
    umask(mask);
    return DEFFILEMODE & ~mask;
}

lf_status output_write(Console *console, const char *path, const char *bytes, size_t size) {
    if (strcmp(path, "-") == 0) {
        console->results.write(console->results.context, bytes, size);
        return console->write_error == 0 ? LF_SOLVED : LF_ERROR;
    }
    struct stat target;
    char real[PATH_MAX]; /* so that a link stays a link */
    int error = 0;
    if (stat(path, &target) != 0)
        error = replace(path, mode_of_new_file(), bytes, size);
    else if (S_ISREG(target.st_mode) && realpath(path, real))
        error = replace(real, target.st_mode & ACCESSPERMS, bytes, size);
    else
        error = write_in_place(path, bytes, size);
    return error == 0 ? LF_SOLVED : fail_to_write(console, path, error);
}
