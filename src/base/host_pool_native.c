/* Worker numbers are claimed, not assigned: whichever thread is awake takes the next, the caller
 * included. So a job never waits for a thread that is asleep or that could not be started. */
#define _POSIX_C_SOURCE 200809L
#include "base/host_pool.h"

#include "base/budget.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>

enum { STACK_BYTES = 2 << 20, SPINS_BETWEEN_YIELDS = 64 };
/* Longer than the usual gap between two jobs, and about what waking a sleeping thread costs. */
static const double SPIN_SECONDS = 100e-6;

/* A place to sleep that costs nothing to signal while it is empty. */
typedef struct {
    pthread_cond_t condition;
    atomic_uint sleepers;
} Bell;

struct Pool {
    atomic_bool held, closing;
    /* Written by the holder before `unclaimed`, and left alone until `unfinished` is zero. */
    void (*job)(void *argument, unsigned worker);
    void *argument;
    atomic_uint unclaimed, unfinished;

    pthread_mutex_t lock;
    Bell posted, finished;
    unsigned thread_count;
    bool cannot_grow;
    pthread_t threads[MAX_THREADS];
};

double steady_seconds(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void relax(void) {
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

static bool spin_until(Pool *pool, bool (*ready)(Pool *pool)) {
    double deadline = steady_seconds() + SPIN_SECONDS;
    do {
        for (unsigned i = 0; i < SPINS_BETWEEN_YIELDS; i++) {
            if (ready(pool))
                return true;
            relax();
        }
        /* The thread that is awaited may need this very core. */
        sched_yield();
    } while (steady_seconds() < deadline);
    return false;
}

static void wait_until(Pool *pool, Bell *bell, bool (*ready)(Pool *pool)) {
    if (ready(pool) || spin_until(pool, ready))
        return;
    pthread_mutex_lock(&pool->lock);
    atomic_fetch_add(&bell->sleepers, 1);
    while (!ready(pool))
        pthread_cond_wait(&bell->condition, &pool->lock);
    atomic_fetch_sub(&bell->sleepers, 1);
    pthread_mutex_unlock(&pool->lock);
}

/* A sleeper is counted before it looks, and the news is stored before this looks, so at least one
 * of the two sees the other. */
static void ring(Pool *pool, Bell *bell) {
    if (atomic_load(&bell->sleepers) == 0)
        return;
    pthread_mutex_lock(&pool->lock);
    pthread_cond_broadcast(&bell->condition);
    pthread_mutex_unlock(&pool->lock);
}

static bool has_news(Pool *pool) {
    return atomic_load(&pool->unclaimed) > 0 || atomic_load(&pool->closing);
}

static bool is_finished(Pool *pool) {
    return atomic_load(&pool->unfinished) == 0;
}

static void run_unclaimed(Pool *pool) {
    for (unsigned worker = atomic_load(&pool->unclaimed); worker > 0;) {
        if (!atomic_compare_exchange_weak(&pool->unclaimed, &worker, worker - 1))
            continue;
        pool->job(pool->argument, worker);
        if (atomic_fetch_sub(&pool->unfinished, 1) == 1)
            ring(pool, &pool->finished);
        worker = atomic_load(&pool->unclaimed);
    }
}

static void *serve(void *argument) {
    Pool *pool = argument;
    while (!atomic_load(&pool->closing)) {
        run_unclaimed(pool);
        wait_until(pool, &pool->posted, has_news);
    }
    return NULL;
}

static void start_threads(Pool *pool, unsigned wanted) {
    pthread_attr_t attributes;
    if (pool->thread_count >= wanted || pool->cannot_grow || pthread_attr_init(&attributes) != 0)
        return;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    /* New threads inherit this mask, which leaves signals to the program's own threads. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigdelset(&all, SIGSEGV);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    while (pool->thread_count < wanted && !pool->cannot_grow) {
        if (pool->thread_count < MAX_THREADS &&
            pthread_create(&pool->threads[pool->thread_count], &attributes, serve, pool) == 0)
            pool->thread_count++;
        else
            pool->cannot_grow = true;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
}

void pool_run(Pool *pool, unsigned workers, void (*job)(void *argument, unsigned worker),
              void *argument) {
    if (workers < 2 || atomic_exchange(&pool->held, true)) {
        for (unsigned worker = 0; worker < workers; worker++)
            job(argument, worker);
        return;
    }
    start_threads(pool, workers - 1);
    pool->job = job;
    pool->argument = argument;
    atomic_store(&pool->unfinished, workers - 1);
    atomic_store(&pool->unclaimed, workers - 1);
    ring(pool, &pool->posted);
    job(argument, 0);
    run_unclaimed(pool);
    wait_until(pool, &pool->finished, is_finished);
    atomic_store(&pool->held, false);
}

Pool *pool_new(void) {
    Pool *pool = malloc(sizeof *pool);
    if (pool)
        *pool = (Pool){.lock = PTHREAD_MUTEX_INITIALIZER,
                       .posted.condition = PTHREAD_COND_INITIALIZER,
                       .finished.condition = PTHREAD_COND_INITIALIZER};
    return pool;
}

void pool_free(Pool *pool) {
    if (!pool)
        return;
    atomic_store(&pool->closing, true);
    ring(pool, &pool->posted);
    for (unsigned i = 0; i < pool->thread_count; i++)
        pthread_join(pool->threads[i], NULL);
    pthread_cond_destroy(&pool->posted.condition);
    pthread_cond_destroy(&pool->finished.condition);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}
