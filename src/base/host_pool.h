/* Threads that stay alive between jobs, since an engine may hand out thousands a second. */
#ifndef LF_BASE_HOST_POOL_H
#define LF_BASE_HOST_POOL_H

typedef struct Pool Pool;

/* Starts no thread until one is needed. NULL when memory is out. */
Pool *pool_new(void);
/* No job may be running. NULL is allowed. */
void pool_free(Pool *pool);

/* As lf_host.run. Worker 0 runs on the calling thread, and so do the workers for which no other
 * thread is to be had, as when another caller holds the pool. */
void pool_run(Pool *pool, unsigned workers, void (*job)(void *argument, unsigned worker),
              void *argument);

/* Seconds on a steady clock. */
double steady_seconds(void);

#endif
