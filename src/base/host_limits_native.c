#define _GNU_SOURCE
#include "base/host_limits.h"

#include "base/bits.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { PATH_BYTES = 4096, FILE_BYTES = 8192, KIB = 1024 };

/* An unreadable file reads as empty. */
static void read_file(const char *folder, const char *name, char text[FILE_BYTES]) {
    char path[PATH_BYTES];
    int length = snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = length < PATH_BYTES ? fopen(path, "re") : NULL;
    text[file ? fread(text, 1, FILE_BYTES - 1, file) : 0] = '\0';
    if (file)
        (void)fclose(file);
}

/* Anything but digits, such as "max" or "-1", is NO_LIMIT. */
static uint64_t number_at(const char *text) {
    text += strspn(text, " \t");
    return *text >= '0' && *text <= '9' ? strtoull(text, NULL, 10) : NO_LIMIT;
}

/* The number after `key` at the start of a line; with an empty key, the file's first word. */
static uint64_t read_number(const char *folder, const char *name, const char *key) {
    char text[FILE_BYTES];
    read_file(folder, name, text);
    for (const char *at = strstr(text, key); at; at = strstr(at + 1, key))
        if (at == text || at[-1] == '\n')
            return number_at(at + strlen(key));
    return NO_LIMIT;
}

static uint64_t or_zero(uint64_t number) {
    return number == NO_LIMIT ? 0 : number;
}

static uint64_t left_of(uint64_t whole, uint64_t used) {
    return whole > used ? whole - used : 0;
}

/* Cached file pages count as used, but the kernel drops them before it kills anything. */
static uint64_t memory_left(const char *group, uint64_t limit, const char *usage_file,
                            const char *active_key, const char *inactive_key) {
    if (limit == NO_LIMIT)
        return NO_LIMIT;
    uint64_t cached = or_zero(read_number(group, "memory.stat", active_key)) +
                      or_zero(read_number(group, "memory.stat", inactive_key));
    return left_of(limit, left_of(or_zero(read_number(group, usage_file, "")), cached));
}

static uint64_t cores_of_quota(uint64_t quota, uint64_t period) {
    if (quota == NO_LIMIT || or_zero(period) == 0)
        return NO_LIMIT;
    return quota / period + (quota % period != 0);
}

static uint64_t memory_v1(const char *group) {
    return memory_left(group, read_number(group, "memory.limit_in_bytes", ""),
                       "memory.usage_in_bytes", "total_active_file ", "total_inactive_file ");
}

static uint64_t memory_v2(const char *group) {
    uint64_t killed_at = read_number(group, "memory.max", "");
    uint64_t throttled_at = read_number(group, "memory.high", "");
    return memory_left(group, MIN(killed_at, throttled_at), "memory.current", "active_file ",
                       "inactive_file ");
}

static uint64_t cores_v1(const char *group) {
    return cores_of_quota(read_number(group, "cpu.cfs_quota_us", ""),
                          read_number(group, "cpu.cfs_period_us", ""));
}

static uint64_t cores_v2(const char *group) {
    char text[FILE_BYTES];
    read_file(group, "cpu.max", text);
    return cores_of_quota(number_at(text), number_at(text + strcspn(text, " ")));
}

/* Lowers `least` to the limit of the group at `path` and of each group above it. In a container the
 * lower folders may be missing, and the limit is then found at the mount itself. */
static void narrow(uint64_t *least, const char *root, const char *mount, const char *path,
                   uint64_t (*limit_of)(const char *group)) {
    char group[PATH_BYTES];
    int length = snprintf(group, sizeof group, "%s/sys/fs/cgroup%s%s", root, mount,
                          strcmp(path, "/") == 0 ? "" : path);
    if (length >= PATH_BYTES)
        return;
    char *below_mount = group + strlen(root) + strlen("/sys/fs/cgroup") + strlen(mount);
    for (char *cut = group + length; cut; cut = strrchr(below_mount, '/')) {
        *cut = '\0';
        uint64_t limit = limit_of(group);
        *least = MIN(*least, limit);
    }
}

static bool list_has(const char *list, const char *word) {
    size_t length = strlen(word);
    for (const char *at = strstr(list, word); at; at = strstr(at + 1, word))
        if ((at == list || at[-1] == ',') && (at[length] == ',' || at[length] == '\0'))
            return true;
    return false;
}

MachineLimits limits_in_files(const char *root) {
    uint64_t available = read_number(root, "proc/meminfo", "MemAvailable:");
    MachineLimits limits = {NO_LIMIT, available == NO_LIMIT ? NO_LIMIT : available * KIB};
    char text[FILE_BYTES];
    read_file(root, "proc/self/cgroup", text);
    char *rest = NULL;
    /* Each line is "number:controllers:path", and version 2 names no controller. */
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        char *controllers = strchr(line, ':');
        char *path = controllers ? strchr(++controllers, ':') : NULL;
        if (!path)
            continue;
        *path++ = '\0';
        if (*controllers == '\0') {
            narrow(&limits.memory, root, "", path, memory_v2);
            narrow(&limits.cores, root, "", path, cores_v2);
        }
        if (list_has(controllers, "memory"))
            narrow(&limits.memory, root, "/memory", path, memory_v1);
        if (list_has(controllers, "cpu"))
            narrow(&limits.cores, root, "/cpu", path, cores_v1);
    }
    return limits;
}

static uint64_t resource_left(const struct rlimit *limit, const char *usage_key) {
    if (limit->rlim_cur == RLIM_INFINITY)
        return NO_LIMIT;
    return left_of(limit->rlim_cur, or_zero(read_number("", "proc/self/status", usage_key)) * KIB);
}

static uint64_t usable_cores(void) {
#ifdef CPU_COUNT
    cpu_set_t mask;
    if (sched_getaffinity(0, sizeof mask, &mask) == 0)
        return (uint64_t)CPU_COUNT(&mask);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (uint64_t)online : 1;
}

MachineLimits limits_of_process(void) {
    MachineLimits limits = limits_in_files("");
    uint64_t cores = usable_cores();
    struct rlimit limit;
    uint64_t address_space =
        getrlimit(RLIMIT_AS, &limit) == 0 ? resource_left(&limit, "VmSize:") : NO_LIMIT;
    uint64_t data =
        getrlimit(RLIMIT_DATA, &limit) == 0 ? resource_left(&limit, "VmData:") : NO_LIMIT;
    limits.cores = MIN(limits.cores, cores);
    limits.memory = MIN(limits.memory, address_space);
    limits.memory = MIN(limits.memory, data);
    return limits;
}

uint64_t memory_with_headroom(uint64_t available) {
    /* The fifth is for page tables, the allocator's waste and other programs; the fixed part is for
     * stacks and for the puzzle and its answer, which are not on the solver's budget. */
    const uint64_t fixed = (uint64_t)32 * KIB * KIB;
    return MAX(left_of(available - available / 5, fixed), available / 4 + 1);
}
