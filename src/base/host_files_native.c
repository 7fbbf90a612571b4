#define _DEFAULT_SOURCE
#include "base/host_files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

uint64_t host_file_size(void *context, const char *path) {
    (void)context;
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
}

bool host_read_file(void *context, const char *path, void *bytes, size_t size) {
    (void)context;
    FILE *file = fopen(path, "rbe");
    if (!file)
        return false;
    bool whole = fread(bytes, 1, size, file) == size;
    return fclose(file) == 0 && whole;
}

int host_make_folders(char *path, unsigned mode) {
    int fault = 0;
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, (mode_t)mode) != 0 && errno != EEXIST && errno != ENOENT)
            fault = errno;
        *slash = '/';
    }
    return fault;
}

bool host_allows_file_size(uint64_t size) {
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY ||
           size <= limit.rlim_cur;
}

bool host_write_file(void *context, const char *path, const void *bytes, size_t size) {
    (void)context;
    char draft[FILENAME_MAX];
    int length = snprintf(draft, sizeof draft, "%s.XXXXXX", path);
    if (length < 0 || (size_t)length >= sizeof draft || !host_allows_file_size(size))
        return false;
    /* A folder that cannot be made shows up when the file is. */
    (void)host_make_folders(draft, S_IRWXU);
    int descriptor = mkstemp(draft);
    if (descriptor < 0)
        return false;
    FILE *file = fdopen(descriptor, "wb");
    bool written = file && fwrite(bytes, 1, size, file) == size;
    written = (file ? fclose(file) : close(descriptor)) == 0 && written && rename(draft, path) == 0;
    if (!written)
        (void)unlink(draft);
    return written;
}
