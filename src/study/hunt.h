/* The heuristic search for one task, fed by analysis and made to obey `rest`. */
#ifndef LF_STUDY_HUNT_H
#define LF_STUDY_HUNT_H

#include "search/quick/quick.h"
#include "study/survey.h"

/* Begin with `Hunt hunt = {.task = task}`, whose puzzle is not under `rest most`. */
typedef struct Hunt {
    const Task *task;
    Trail best;         /* in the task's results */
    uint64_t positions; /* looked at so far */
    bool is_over;       /* the board is too large, or memory too small to begin */
    bool is_cramped;    /* more of the same is all that memory allows */

    Arena arena;
    Puzzle puzzle; /* without the moves that would disturb the pieces chosen to rest */
    uint32_t *original_id;
    Survey survey;
    Quick *quick;
    uint32_t choices; /* of resting pieces, so far */
} Hunt;

/* Returns whether `best` is now shorter. It leaves no memory limit met. */
bool hunt_step(Hunt *hunt);
void hunt_close(Hunt *hunt);

/* A bound from the pieces' distances, which holds under any `rest`. It may be asked for after a
 * limit was met, and leaves the limit as it was. */
uint32_t distance_bound(const Task *task);

#endif
