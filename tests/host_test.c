/* The native host: its memory, its threads, and the limits that it reads from mock folders. */
#define _XOPEN_SOURCE 700
#include "base/bits.h"
#include "base/host_limits.h"
#include "leapfrog.h"

#include <ftw.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include <cmocka.h>

static const uint64_t MIB = 1 << 20;

static int make_root(void **state) {
    char *root = strdup("/tmp/leapfrog-host-XXXXXX");
    *state = root;
    return root && mkdtemp(root) ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place) {
    (void)about, (void)kind, (void)place;
    return remove(path);
}

static int remove_root(void **state) {
    int result = nftw(*state, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return result;
}

static void put(const char *root, const char *name, const char *text) {
    char path[512];
    (void)snprintf(path, sizeof path, "%s/%s", root, name);
    for (char *slash = strchr(path + strlen(root) + 1, '/'); slash;
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

static void without_files_there_is_no_limit(void **state) {
    MachineLimits limits = limits_in_files(*state);
    assert_int_equal(limits.memory, NO_LIMIT);
    assert_int_equal(limits.cores, NO_LIMIT);
}

static void an_unlimited_group_leaves_the_available_memory(void **state) {
    put(*state, "proc/meminfo", "MemTotal:  8192 kB\nMemFree:  1024 kB\nMemAvailable:  4096 kB\n");
    put(*state, "proc/self/cgroup", "nonsense\n0::/\n");
    put(*state, "sys/fs/cgroup/memory.max", "max\n");
    put(*state, "sys/fs/cgroup/cpu.max", "max 100000\n");
    MachineLimits limits = limits_in_files(*state);
    assert_int_equal(limits.memory, 4 * MIB);
    assert_int_equal(limits.cores, NO_LIMIT);
}

static void the_tightest_group_on_the_path_binds(void **state) {
    put(*state, "proc/meminfo", "MemAvailable: 1000000 kB\n");
    put(*state, "proc/self/cgroup", "0::/users/me/shell\n");
    put(*state, "sys/fs/cgroup/users/me/shell/memory.max", "900000\n");
    put(*state, "sys/fs/cgroup/users/me/shell/cpu.max", "250000 100000\n");
    put(*state, "sys/fs/cgroup/users/memory.max", "1000000\n");
    put(*state, "sys/fs/cgroup/users/memory.current", "700000\n");
    put(*state, "sys/fs/cgroup/users/memory.stat", "anon 1\ninactive_file 50000\nactive_file 7\n");
    put(*state, "sys/fs/cgroup/users/cpu.max", "800000 100000\n");
    put(*state, "sys/fs/cgroup/users/other/memory.max", "5\n");
    MachineLimits limits = limits_in_files(*state);
    assert_int_equal(limits.memory, 350007);
    assert_int_equal(limits.cores, 3);

    put(*state, "sys/fs/cgroup/users/me/memory.high", "1000\n");
    assert_int_equal(limits_in_files(*state).memory, 1000);
    put(*state, "sys/fs/cgroup/users/me/memory.current", "2000\n");
    assert_int_equal(limits_in_files(*state).memory, 0);
}

static void a_version_1_container_has_its_limits_at_the_mount(void **state) {
    put(*state, "proc/self/cgroup",
        "5:cpuset:/other\n4:memory:/docker/abc\n3:cpu,cpuacct:/docker/abc\n1:name=systemd:/\n");
    put(*state, "sys/fs/cgroup/memory/memory.limit_in_bytes", "536870912\n");
    put(*state, "sys/fs/cgroup/memory/memory.usage_in_bytes", "12582912\n");
    put(*state, "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "150000\n");
    put(*state, "sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    put(*state, "sys/fs/cgroup/cpu/other/cpu.cfs_quota_us", "1\n");
    put(*state, "sys/fs/cgroup/cpu/other/cpu.cfs_period_us", "100000\n");
    MachineLimits limits = limits_in_files(*state);
    assert_int_equal(limits.memory, 500 * MIB);
    assert_int_equal(limits.cores, 2);

    put(*state, "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    assert_int_equal(limits_in_files(*state).cores, NO_LIMIT);
}

static void the_cap_leaves_headroom_and_is_never_zero(void **state) {
    (void)state;
    assert_int_equal(memory_with_headroom(0), 1);
    for (uint64_t available = MIB; available < MIB * MIB; available *= 3)
        assert_in_range(memory_with_headroom(available), available / 4, available / 5 * 4);
}

static void memory_is_zeroed_and_aligned_at_every_size(void **state) {
    (void)state;
    static const size_t sizes[] = {1, 64, 1000, 262143, 262144, 300001, 2097152, 5000001};
    lf_host host;
    lf_host_open(&host);
    assert_true(host.cores >= 1 && host.memory > 0);
    for (size_t i = 0; i < 2 * LENGTH_OF(sizes); i++) {
        size_t size = sizes[i / 2];
        char *memory = host.allocate(host.context, size);
        assert_non_null(memory);
        assert_int_equal((uintptr_t)memory % 64, 0);
        assert_true(memory[0] == 0 && memcmp(memory, memory + 1, size - 1) == 0);
        memset(memory, 1, size);
        host.release(host.context, memory, size);
    }
    assert_null(host.allocate(host.context, SIZE_MAX - 8));
    lf_host_close(&host);
}

enum { MOST_WORKERS = 7, ROUNDS = 2000 };

typedef struct {
    const lf_host *host;
    pthread_t caller;
    unsigned calls[MOST_WORKERS];
    unsigned faults;
} Tally;

static void note_call(void *argument, unsigned worker) {
    Tally *tally = argument;
    tally->calls[worker]++;
    if (worker == 0 && !pthread_equal(pthread_self(), tally->caller))
        tally->faults++;
}

static void *run_rounds(void *argument) {
    Tally *tally = argument;
    tally->caller = pthread_self();
    for (unsigned round = 0; round < ROUNDS; round++) {
        unsigned workers = round % (MOST_WORKERS + 1);
        tally->host->run(tally->host->context, workers, note_call, tally);
        for (unsigned worker = 0; worker < MOST_WORKERS; worker++) {
            tally->faults += tally->calls[worker] != (worker < workers);
            tally->calls[worker] = 0;
        }
    }
    return NULL;
}

static void each_worker_runs_once_though_two_callers_share_the_host(void **state) {
    (void)state;
    lf_host host;
    lf_host_open(&host);
    Tally mine = {.host = &host};
    Tally theirs = {.host = &host};
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, run_rounds, &theirs), 0);
    run_rounds(&mine);
    assert_int_equal(pthread_join(other, NULL), 0);
    run_rounds(&mine);
    assert_int_equal(mine.faults + theirs.faults, 0);
    lf_host_close(&host);
}

static void nap(void) {
    nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
}

/* Worker 0 cannot end until another thread has begun worker 1, which then outlasts it. */
static void meet(void *argument, unsigned worker) {
    atomic_int *stage = argument;
    if (worker == 1) {
        atomic_store(stage, 1);
        nap();
        nap();
        atomic_store(stage, 2);
    }
    while (atomic_load(stage) == 0)
        nap();
}

static void sleeping_threads_are_woken_and_waited_for(void **state) {
    (void)state;
    lf_host host;
    lf_host_open(&host);
    double started = host.now(host.context);
    for (int round = 0; round < 3; round++) {
        atomic_int stage = 0;
        host.run(host.context, 2, meet, &stage);
        assert_int_equal(atomic_load(&stage), 2);
        nap();
    }
    assert_true(host.now(host.context) > started);
    lf_host_close(&host);
}

#define WITH_ROOT(test) cmocka_unit_test_setup_teardown(test, make_root, remove_root)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_ROOT(without_files_there_is_no_limit),
        WITH_ROOT(an_unlimited_group_leaves_the_available_memory),
        WITH_ROOT(the_tightest_group_on_the_path_binds),
        WITH_ROOT(a_version_1_container_has_its_limits_at_the_mount),
        cmocka_unit_test(the_cap_leaves_headroom_and_is_never_zero),
        cmocka_unit_test(memory_is_zeroed_and_aligned_at_every_size),
        cmocka_unit_test(each_worker_runs_once_though_two_callers_share_the_host),
        cmocka_unit_test(sleeping_threads_are_woken_and_waited_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
