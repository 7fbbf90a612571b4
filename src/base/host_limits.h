/* How much of a Linux machine this process may use. */
#ifndef LF_BASE_HOST_LIMITS_H
#define LF_BASE_HOST_LIMITS_H

#include <stdint.h>

#define NO_LIMIT UINT64_MAX

typedef struct MachineLimits {
    uint64_t cores;  /* rounded up */
    uint64_t memory; /* bytes that can still be had */
} MachineLimits;

/* What /proc and the process's cgroups say. `root` is put before each path: "" for this machine.
 * A limit that is not stated is NO_LIMIT. */
MachineLimits limits_in_files(const char *root);

/* The same for this machine, narrowed by the affinity mask and the resource limits. */
MachineLimits limits_of_process(void);

/* The share of `available` bytes that a budget may count on. */
uint64_t memory_with_headroom(uint64_t available);

#endif
