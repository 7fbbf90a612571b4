/* The native host's files. Each does what the member of lf_host with that name says. */
#ifndef LF_BASE_HOST_FILES_H
#define LF_BASE_HOST_FILES_H

#include "leapfrog.h"

uint64_t host_file_size(void *context, const char *path);
bool host_read_file(void *context, const char *path, void *bytes, size_t size);
bool host_write_file(void *context, const char *path, const void *bytes, size_t size);

/* Makes the folder before each slash in `path`. Returns 0, or the errno of the last failure. */
int host_make_folders(char *path, unsigned mode);
/* Passing the process's limit on the size of a file raises a signal, which would end it. */
bool host_allows_file_size(uint64_t size);

#endif
