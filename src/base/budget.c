#include "base/budget.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In the fuzzers, the padding after an allocation is out of bounds too. */
#ifdef LEAPFROG_EXACT_BLOCKS
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#endif

/* Each allocation starts with its size, padded so that what follows stays aligned. */
enum { HEADER_BYTES = 64 };
static const size_t DEFAULT_MEMORY = (size_t)1 << 30;
static const double REPORT_INTERVAL = 0.2, LONG_SECONDS = 10;

static double now(const Budget *budget) {
    return budget->host.now ? budget->host.now(budget->host.context) : 0;
}

void budget_init(Budget *budget, const lf_host *host, const lf_options *options) {
    *budget = (Budget){.host = host ? *host : (lf_host){0},
                       .options = options ? *options : (lf_options){0}};
    lf_options *chosen = &budget->options;
    if (chosen->threads == 0)
        chosen->threads = budget->host.cores;
    if (chosen->threads == 0 || !budget->host.run)
        chosen->threads = 1;
    if (chosen->threads > MAX_THREADS)
        chosen->threads = MAX_THREADS;
    if (chosen->memory == 0)
        chosen->memory = budget->host.memory ? budget->host.memory : DEFAULT_MEMORY;
    budget_restart(budget);
}

void budget_restart(Budget *budget) {
    budget->started = budget->last_report = now(budget);
    budget->deadline = budget->options.seconds > 0 ? budget->started + budget->options.seconds : 0;
    budget->foretold = 0;
    budget->fault.is_error = false;
    atomic_store(&budget->limit, LF_LIMIT_NONE);
}

static void *host_allocate(const lf_host *host, size_t bytes) {
    if (host->allocate)
        return host->allocate(host->context, bytes);
    void *memory = aligned_alloc(HEADER_BYTES, bytes);
    return memory ? memset(memory, 0, bytes) : NULL;
}

bool budget_charge(Budget *budget, size_t bytes) {
    if (atomic_fetch_add(&budget->used, bytes) + bytes <= budget->options.memory)
        return true;
    budget_refund(budget, bytes);
    budget_stop(budget, LF_LIMIT_MEMORY);
    return false;
}

void budget_refund(Budget *budget, size_t bytes) {
    atomic_fetch_sub(&budget->used, bytes);
}

void *budget_alloc(Budget *budget, size_t count, size_t size) {
    size_t bytes = 0;
    if (!__builtin_mul_overflow(count, size, &bytes) && bytes <= budget_room(budget) &&
        bytes < SIZE_MAX / 2) {
        bytes = (bytes + 2 * (size_t)HEADER_BYTES - 1) / HEADER_BYTES * HEADER_BYTES;
        if (!budget_charge(budget, bytes))
            return NULL;
        char *block = host_allocate(&budget->host, bytes);
        if (block) {
            memcpy(block, &bytes, sizeof bytes);
            ASAN_POISON_MEMORY_REGION(block + HEADER_BYTES + count * size,
                                      bytes - HEADER_BYTES - count * size);
            return block + HEADER_BYTES;
        }
        budget_refund(budget, bytes);
    }
    budget_stop(budget, LF_LIMIT_MEMORY);
    return NULL;
}

void budget_free(Budget *budget, void *memory) {
    if (!memory)
        return;
    char *block = (char *)memory - HEADER_BYTES;
    size_t bytes = 0;
    memcpy(&bytes, block, sizeof bytes);
    budget_refund(budget, bytes);
    if (budget->host.release)
        budget->host.release(budget->host.context, block, bytes);
    else
        free(block);
}

bool budget_reserve(Budget *budget, void *array_address, size_t *capacity, size_t needed,
                    size_t size) {
    if (needed <= *capacity)
        return true;
    size_t grown = *capacity < 8 ? 8 : *capacity * 2;
    if (grown < needed)
        grown = needed;
    void *fresh = budget_alloc(budget, grown, size);
    if (!fresh)
        return false;
    void *old = NULL;
    memcpy(&old, array_address, sizeof old);
    if (old)
        memcpy(fresh, old, *capacity * size);
    budget_free(budget, old);
    memcpy(array_address, &fresh, sizeof fresh);
    *capacity = grown;
    return true;
}

size_t budget_room(const Budget *budget) {
    size_t used = atomic_load_explicit(&budget->used, memory_order_relaxed);
    return used < budget->options.memory ? budget->options.memory - used : 0;
}

lf_limit budget_limit(const Budget *budget) {
    return (lf_limit)atomic_load_explicit(&budget->limit, memory_order_relaxed);
}

void budget_stop(Budget *budget, lf_limit limit) {
    int none = LF_LIMIT_NONE;
    atomic_compare_exchange_strong(&budget->limit, &none, (int)limit);
}

void budget_fail(Budget *budget, bool is_error, const char *format, ...) {
    int none = LF_LIMIT_NONE;
    if (!atomic_compare_exchange_strong(&budget->limit, &none, LF_LIMIT_DISK))
        return;
    budget->fault.is_error = is_error;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(budget->fault.message, sizeof budget->fault.message, format, arguments);
    va_end(arguments);
}

bool budget_forgive(Budget *budget, lf_limit limit) {
    int met = (int)limit;
    return atomic_compare_exchange_strong(&budget->limit, &met, LF_LIMIT_NONE);
}

bool budget_spent(Budget *budget) {
    if (budget->options.cancelled && budget->options.cancelled(budget->options.context))
        budget_stop(budget, LF_LIMIT_INTERRUPT);
    if (budget->deadline > 0 && now(budget) >= budget->deadline)
        budget_stop(budget, LF_LIMIT_TIME);
    return budget_limit(budget) != LF_LIMIT_NONE;
}

double budget_elapsed(const Budget *budget) {
    return now(budget) - budget->started;
}

bool budget_allows(const Budget *budget, lf_shortcut shortcut) {
    return (budget->options.without & (unsigned)shortcut) == 0;
}

typedef struct {
    Budget *budget;
    size_t count;
    void (*task)(void *argument, size_t index, unsigned worker);
    void *argument;
    _Alignas(64) atomic_size_t next;
} TaskQueue;

static void drain_queue(void *argument, unsigned worker) {
    TaskQueue *queue = argument;
    for (;;) {
        size_t index = atomic_fetch_add_explicit(&queue->next, 1, memory_order_relaxed);
        if (index >= queue->count || budget_spent(queue->budget))
            return;
        queue->task(queue->argument, index, worker);
    }
}

bool budget_for_each(Budget *budget, bool parallel, size_t count,
                     void (*task)(void *argument, size_t index, unsigned worker), void *argument) {
    TaskQueue queue = {.budget = budget, .count = count, .task = task, .argument = argument};
    unsigned workers = count < budget->options.threads ? (unsigned)count : budget->options.threads;
    if (parallel && workers > 1)
        budget->host.run(budget->host.context, workers, drain_queue, &queue);
    else
        drain_queue(&queue, 0);
    return budget_limit(budget) == LF_LIMIT_NONE;
}

void budget_report(Budget *budget, const char *activity, uint64_t depth, uint64_t positions) {
    if (budget->when_long && budget_elapsed(budget) >= LONG_SECONDS) {
        budget->when_long(budget);
        budget->when_long = NULL;
    }
    if (!budget->options.progress)
        return;
    double time = now(budget);
    if (time - budget->last_report < REPORT_INTERVAL)
        return;
    budget->last_report = time;
    lf_progress progress = {.activity = activity,
                            .depth = depth,
                            .positions = positions,
                            .seconds = time - budget->started,
                            .memory = atomic_load(&budget->used)};
    budget->options.progress(budget->options.context, &progress);
}

void budget_explain(const Budget *budget, const char *format, ...) {
    if (!budget->options.explain)
        return;
    char sentence[400];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    budget->options.explain(budget->options.context, sentence);
}
