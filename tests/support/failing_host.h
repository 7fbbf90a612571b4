/* A host whose memory runs out. At each chosen allocation the process forks: in the child that
 * allocation fails, and the parent waits for its verdict and goes on as if nothing had happened. So
 * the work before a failure is done only once, and a crash hides no other fault.
 *
 * Under AddressSanitizer each array of an arena is an allocation, so every failure can be met. */
#ifndef LF_TESTS_FAILING_HOST_H
#define LF_TESTS_FAILING_HOST_H

#include "leapfrog.h"

enum { PLACE_SLOTS = 1 << 17 };

/* A chain of calls that allocates. */
typedef struct Place {
    uint64_t hash;
    unsigned runs, last_run; /* in which it has been failed */
} Place;

typedef struct Failing {
    size_t live_bytes;
    uint64_t allocations; /* in this run */
    unsigned run;
    /* Which allocations fail: none while `one_in` is 0, and else a seeded sample. But if
     * `runs_per_place` is not 0, the first of each place does, in that many runs. */
    uint64_t one_in, random;
    unsigned runs_per_place;
    Place places[PLACE_SLOTS];
    bool has_failed, stays_out; /* in a child: whether all later allocations fail too */
    unsigned children, faults;
} Failing;

/* Its threads take turns, since a fork keeps only one. */
lf_host failing_host(Failing *failing);
void failing_begin_run(Failing *failing, uint64_t one_in);
/* Ends a child, whose verdict is `fault` or else whether it leaked. The parent goes on. */
void failing_end_run(const Failing *failing, const char *fault);

#endif
