/* The memory, time and threads that one piece of work may use. */
#ifndef LF_BASE_BUDGET_H
#define LF_BASE_BUDGET_H

#include "leapfrog.h"

#include <stdatomic.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

enum { MAX_THREADS = 256 };

/* Why the limit is LF_LIMIT_DISK. */
typedef struct DiskFault {
    bool is_error; /* more room would not mend it */
    char message[600];
} DiskFault;

typedef struct Budget {
    lf_host host;
    lf_options options; /* with `threads` and `memory` filled in */
    atomic_size_t used;
    atomic_int limit; /* the first lf_limit that was met */
    double started, deadline, last_report;
    DiskFault fault;
    /* Each is NULL unless the question in hand may use it. See scale/. */
    struct Folder *folder;
    struct Team *team;
    bool (*foretell)(void *context, const lf_estimate *estimate);
    double foretold;                          /* the positions in the last estimate */
    void (*when_long)(struct Budget *budget); /* called once, by a report, after some seconds */
} Budget;

/* Either pointer may be NULL, for the defaults. Starts the clock. */
void budget_init(Budget *budget, const lf_host *host, const lf_options *options);
/* Restarts the clock for another question, and forgets any limit that was met. */
void budget_restart(Budget *budget);

/* Zeroed memory aligned to 64 bytes, or NULL with the memory limit recorded. */
void *budget_alloc(Budget *budget, size_t count, size_t size);
/* NULL is allowed. */
void budget_free(Budget *budget, void *memory);
/* Makes room for `needed` items in the array that `array_address` points at, at least doubling it.
 * On failure the array is left as it was. */
bool budget_reserve(Budget *budget, void *array_address, size_t *capacity, size_t needed,
                    size_t size);
/* For memory that another library allocates. False with the memory limit recorded. */
bool budget_charge(Budget *budget, size_t bytes);
void budget_refund(Budget *budget, size_t bytes);
size_t budget_room(const Budget *budget);

/* Looks at the clock and for an interrupt. Any thread may call it, about once a millisecond. */
bool budget_spent(Budget *budget);
lf_limit budget_limit(const Budget *budget);
void budget_stop(Budget *budget, lf_limit limit);
/* Stops at LF_LIMIT_DISK, with a message as a diagnostic has, unless another limit came first. */
void budget_fail(Budget *budget, bool is_error, const char *format, ...) PRINTF_LIKE(3, 4);
/* Forgets `limit` if it is the one that was met, so that another method can be tried. */
bool budget_forgive(Budget *budget, lf_limit limit);
double budget_elapsed(const Budget *budget);
bool budget_allows(const Budget *budget, lf_shortcut shortcut);

/* Calls task(argument, index, worker) for each index below `count`, handing out indexes in rising
 * order to the workers 0..threads-1. Tasks not yet begun are skipped once the budget is spent;
 * returns false if it was. Small jobs pass `parallel` as false and stay on this thread. */
bool budget_for_each(Budget *budget, bool parallel, size_t count,
                     void (*task)(void *argument, size_t index, unsigned worker), void *argument);

/* Only the thread that put the question (worker 0) may report or explain. */
void budget_report(Budget *budget, const char *activity, uint64_t depth, uint64_t positions);
void budget_explain(const Budget *budget, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
