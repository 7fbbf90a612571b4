/* Counting the paths from each node of a web to its goals, and choosing one by number. */
#ifndef LF_SEARCH_SOLUTIONS_WAYS_H
#define LF_SEARCH_SOLUTIONS_WAYS_H

#include "search/solutions/web.h"

typedef struct WebCount {
    bool is_done;       /* false when the budget is out */
    uint32_t recurring; /* NO_KEY, or a node that a solution can pass again and again */
    uint32_t longest;   /* otherwise, the length of the longest solution */
} WebCount;

/* Looks at the edges found so far, which may already show a node to recur. If none does and the web
 * is flooded, it sets every node's ways and prospect. */
WebCount web_count(Web *web);

/* Makes `rank` a uniform number below `total`, which is not 0. False when memory is out. */
bool rank_draw(Arena *arena, uint64_t *seed, const BigCount *total, BigCount *rank);
/* Takes `ways` from `rank` and returns true, unless they are more. */
bool rank_passes(BigCount *rank, const BigCount *ways);

#endif
