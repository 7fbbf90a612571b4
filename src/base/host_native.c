/* The host of a POSIX machine. */
#define _DEFAULT_SOURCE
#include "leapfrog.h"

#include "base/bits.h"
#include "base/host_files.h"
#include "base/host_limits.h"
#include "base/host_pool.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LINE_BYTES = 64, HUGE_PAGE_BYTES = 2 << 20 };

/* Blocks of this size come straight from the system, already zeroed, and go back to it when they
 * are released. AddressSanitizer watches only the heap, so there everything stays on it. */
#ifdef __SANITIZE_ADDRESS__
static const size_t LEAST_MAPPED = SIZE_MAX / 2;
#else
static const size_t LEAST_MAPPED = (size_t)256 << 10;
#endif

static size_t round_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit * unit;
}

static char *map(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

/* Tables are read at random, and with small pages most reads would also miss the TLB. A huge page
 * needs an aligned address, so this maps too much and trims both ends. */
static void *map_huge(size_t size) {
    size = round_up(size, (size_t)sysconf(_SC_PAGESIZE));
    char *region = map(size + HUGE_PAGE_BYTES);
    if (!region)
        return NULL;
    size_t before = round_up((uintptr_t)region, HUGE_PAGE_BYTES) - (uintptr_t)region;
    if (before > 0)
        munmap(region, before);
    munmap(region + before + size, HUGE_PAGE_BYTES - before);
#ifdef MADV_HUGEPAGE
    madvise(region + before, size, MADV_HUGEPAGE);
#endif
    return region + before;
}

static void *allocate(void *context, size_t size) {
    (void)context;
    if (size >= SIZE_MAX / 2)
        return NULL;
    if (size >= LEAST_MAPPED)
        return size >= HUGE_PAGE_BYTES ? map_huge(size) : map(size);
    void *memory = aligned_alloc(LINE_BYTES, round_up(MAX(size, 1), LINE_BYTES));
    return memory ? memset(memory, 0, size) : NULL;
}

static void release(void *context, void *memory, size_t size) {
    (void)context;
    if (size >= LEAST_MAPPED)
        munmap(memory, size);
    else
        free(memory);
}

static double now(void *context) {
    (void)context;
    return steady_seconds();
}

static void run(void *context, unsigned workers, void (*job)(void *argument, unsigned worker),
                void *argument) {
    pool_run(context, workers, job, argument);
}

void lf_host_open(lf_host *host) {
    MachineLimits limits = limits_of_process();
    uint64_t memory = limits.memory == NO_LIMIT ? 0 : memory_with_headroom(limits.memory);
    Pool *pool = pool_new();
    *host = (lf_host){.context = pool,
                      .allocate = allocate,
                      .release = release,
                      .now = now,
                      .run = pool ? run : NULL,
                      .cores = (unsigned)MAX(limits.cores, 1),
                      .memory = (size_t)MIN(memory, SIZE_MAX / 2),
                      .file_size = host_file_size,
                      .read_file = host_read_file,
                      .write_file = host_write_file};
}

void lf_host_close(lf_host *host) {
    pool_free(host->context);
    *host = (lf_host){0};
}
