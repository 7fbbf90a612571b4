/* Leapfrog: shortest solutions, counts and censuses of puzzles played with counters.
 *
 * The library never exits, prints or keeps global state. Structs that the caller fills in may gain
 * fields at their end, so zero them first: zero always means "the default". */
#ifndef LEAPFROG_H
#define LEAPFROG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum lf_status {
    LF_UNKNOWN = 0, /* a limit or an interrupt came first; zero, so that it is the default */
    LF_SOLVED,      /* answered */
    LF_IMPOSSIBLE,  /* proved to have no solution */
    LF_ILLEGAL,     /* a move list breaks the rules */
    LF_FAILED,      /* a file's `expect` or `solution` line is wrong */
    LF_ERROR        /* bad input */
} lf_status;

/* Why work ended with LF_UNKNOWN. */
typedef enum lf_limit {
    LF_LIMIT_NONE = 0,
    LF_LIMIT_TIME,
    LF_LIMIT_MEMORY,
    LF_LIMIT_INTERRUPT
} lf_limit;

typedef enum lf_metric {
    LF_METRIC_DEFAULT = 0, /* whatever the puzzle says */
    LF_METRIC_MOVES,
    LF_METRIC_RUNS,
    LF_METRIC_PLAYS
} lf_metric;

/* A report from long work. */
typedef struct lf_progress {
    const char *activity; /* such as "searching" or "building tables" */
    uint64_t depth;
    uint64_t positions; /* visited by this activity so far */
    double seconds;     /* since the question was put */
    size_t memory;      /* bytes in use */
} lf_progress;

/* All that the library asks of the outside world. Any function may be NULL. */
typedef struct lf_host {
    void *context; /* handed to the four functions below */
    /* Zeroed memory aligned to 64 bytes, or NULL. Give both or neither; any thread may call. */
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *memory, size_t size);
    /* Seconds on a steady clock; any thread may call. Without it there is no time limit. */
    double (*now)(void *context);
    /* Calls job(argument, w) once for each w below `workers`, side by side if it can, and returns
     * when all have. Jobs never wait for one another. */
    void (*run)(void *context, unsigned workers, void (*job)(void *argument, unsigned worker),
                void *argument);
    unsigned cores; /* the default number of threads */
    size_t memory;  /* the default memory cap, in bytes */
} lf_host;

/* Fills in the host of this machine: its clock, a pool of threads that starts on first use, and as
 * many cores and as much memory as the process and its cgroup can safely use. Several solvers may
 * share it. Not in the WebAssembly build. */
void lf_host_open(lf_host *host);
/* Ends the threads. Free everything that was made with the host first. */
void lf_host_close(lf_host *host);

/* Ways to cut the search short. Each can be switched off, which changes speed and no result. */
typedef enum lf_shortcut {
    LF_SHORTCUT_PARITY = 1 << 0,         /* refusing by the parity of a permutation */
    LF_SHORTCUT_DEAD_POSITIONS = 1 << 1, /* dropping positions that can never reach a goal */
    LF_SHORTCUT_MOVE_PRUNING = 1 << 2,   /* skipping move sequences that repeat others */
    LF_SHORTCUT_VECTORS = 1 << 3,        /* the processor's vector instructions */
    LF_SHORTCUT_SYMMETRY = 1 << 4        /* searching one of each set of mirror images */
} lf_shortcut;

typedef enum lf_engine {
    LF_ENGINE_AUTO = 0,  /* chosen from the rules */
    LF_ENGINE_PLAIN,     /* the referee: a plain breadth-first search */
    LF_ENGINE_LAYERED,   /* packed layers from the start */
    LF_ENGINE_BOTH_ENDS, /* packed layers from the start and from the goals */
    LF_ENGINE_BITMAP,    /* a census with many positions to a word */
    LF_ENGINE_DEEPENING  /* IDA* with pattern tables */
} lf_engine;

typedef struct lf_options {
    unsigned threads; /* 0: the host's cores */
    size_t memory;    /* bytes; 0: the host's default */
    double seconds;   /* for each question; 0: no limit */
    lf_engine engine; /* one that does not suit the puzzle or the question gives LF_ERROR */
    unsigned without; /* the lf_shortcut bits to switch off */
    void *context;    /* handed to the three functions below, each of which may be NULL */
    bool (*cancelled)(void *context); /* polled often, from any thread */
    void (*progress)(void *context, const lf_progress *progress); /* a few times a second */
    void (*explain)(void *context, const char *sentence); /* which engine was chosen, and why */
} lf_options;

#ifdef __cplusplus
}
#endif

#endif
