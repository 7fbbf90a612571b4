/* Small permutation groups, with every member written out. */
#ifndef LF_ANALYSIS_GROUP_H
#define LF_ANALYSIS_GROUP_H

#include "base/arena.h"

typedef struct Group {
    uint32_t count; /* 0 when memory is out */
    bool complete;  /* no generator was passed over */
    /* In dictionary order, which puts the identity first. */
    const uint32_t *const *members;
} Group;

/* The group that the generators make on the points below `points`, which they keep among
 * themselves. A generator that would take it beyond `most` members is passed over. */
Group group_generated(Arena *arena, const uint32_t *const *generators, uint32_t generator_count,
                      uint32_t points, uint32_t most);

#endif
