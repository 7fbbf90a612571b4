/* The positions that meet a puzzle's goal, and which of them can be reached. */
#ifndef LF_MODEL_ARRANGEMENTS_H
#define LF_MODEL_ARRANGEMENTS_H

#include "model/puzzle.h"

typedef struct Arrangements {
    lf_status status; /* LF_SOLVED once every one is decided, or LF_UNKNOWN, or LF_ERROR */
    lf_limit limit;
    const char *reason; /* with LF_ERROR */
    uint32_t count, reachable, unreachable;
    const Value *positions;    /* one after another */
    const lf_status *verdicts; /* LF_SOLVED, LF_IMPOSSIBLE or LF_UNKNOWN */
} Arrangements;

#endif
