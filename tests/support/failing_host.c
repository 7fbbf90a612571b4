#define _POSIX_C_SOURCE 200809L
#include "support/failing_host.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <unwind.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/common_interface_defs.h>
#endif

enum { PLACE_FRAMES = 9, CHILD_CPU_SECONDS = 5 };

static uint64_t stir(uint64_t bits) {
    bits = (bits + 1) * 0x9E3779B97F4A7C15U;
    return bits ^ bits >> 29;
}

typedef struct {
    uint64_t hash;
    unsigned frames;
} Chain;

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *frame, void *argument) {
    Chain *chain = argument;
    chain->hash = stir(chain->hash ^ _Unwind_GetIP(frame));
    return ++chain->frames < PLACE_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static bool is_chosen(Failing *failing) {
    if (failing->one_in == 0)
        return false;
    if (failing->runs_per_place == 0) {
        failing->random = stir(failing->random);
        return failing->random % failing->one_in == 0;
    }
    Chain chain = {0};
    (void)_Unwind_Backtrace(add_frame, &chain);
    size_t slot = chain.hash % PLACE_SLOTS;
    while (failing->places[slot].runs > 0 && failing->places[slot].hash != chain.hash)
        slot = (slot + 1) % PLACE_SLOTS;
    Place *place = &failing->places[slot];
    if (place->last_run == failing->run || place->runs >= failing->runs_per_place)
        return false;
    *place = (Place){chain.hash, place->runs + 1, failing->run};
    return true;
}

static void become_child(Failing *failing, bool stays_out) {
    failing->has_failed = true;
    failing->stays_out = stays_out;
    /* cmocka would catch these, and go on to its next test in the child. */
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++)
        (void)signal(crashes[i], SIG_DFL);
    (void)setrlimit(RLIMIT_CPU, &(struct rlimit){CHILD_CPU_SECONDS, CHILD_CPU_SECONDS});
}

/* Returns in the child too, with `has_failed` set. False if the child found a fault. */
static bool try_failure(Failing *failing, bool stays_out) {
    pid_t child = fork();
    if (child == 0) {
        become_child(failing, stays_out);
        return true;
    }
    int status = 0;
    failing->children++;
    if (child > 0 && waitpid(child, &status, 0) == child && status == 0)
        return true;
    failing->faults++;
    (void)fprintf(stderr, "wait status %d after allocation %" PRIu64 " failed%s\n", status,
                  failing->allocations, stays_out ? ", and all later ones" : "");
#ifdef __SANITIZE_ADDRESS__
    __sanitizer_print_stack_trace();
#endif
    return false;
}

static void *allocate(void *context, size_t size) {
    Failing *failing = context;
    failing->allocations++;
    if (failing->stays_out)
        return NULL;
    if (!failing->has_failed && is_chosen(failing)) {
        if (try_failure(failing, false) && !failing->has_failed)
            try_failure(failing, true);
        if (failing->has_failed)
            return NULL;
    }
    void *memory = aligned_alloc(64, size);
    if (!memory)
        abort();
    failing->live_bytes += size;
    return memset(memory, 0, size);
}

static void release(void *context, void *memory, size_t size) {
    Failing *failing = context;
    failing->live_bytes -= size;
    free(memory);
}

static void run_in_turn(void *context, unsigned workers, void (*job)(void *, unsigned),
                        void *argument) {
    (void)context;
    for (unsigned worker = 0; worker < workers; worker++)
        job(argument, worker);
}

lf_host failing_host(Failing *failing) {
    return (lf_host){.context = failing,
                     .allocate = allocate,
                     .release = release,
                     .run = run_in_turn,
                     .cores = 2,
                     .memory = (size_t)64 << 20};
}

void failing_begin_run(Failing *failing, uint64_t one_in) {
    failing->run++;
    failing->allocations = 0;
    failing->one_in = one_in;
}

void failing_end_run(const Failing *failing, const char *fault) {
    if (!failing->has_failed)
        return;
    if (!fault && failing->live_bytes != 0)
        fault = "memory was leaked";
    if (fault)
        (void)fprintf(stderr, "%s\n", fault);
    _exit(fault ? EXIT_FAILURE : EXIT_SUCCESS);
}
