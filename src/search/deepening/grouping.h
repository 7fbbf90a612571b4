/* Splitting the tokens into groups, each with a table that counts only its own moves, so that the
 * tables can be added. */
#ifndef LF_SEARCH_DEEPENING_GROUPING_H
#define LF_SEARCH_DEEPENING_GROUPING_H

#include "search/deepening/target.h"

enum { NO_GROUP = 0xff };

typedef struct Grouping {
    uint32_t group_count;
    uint8_t group_of[MAX_SITES]; /* by token; NO_GROUP for one that may end anywhere */
} Grouping;

/* Makes groups of `size`, and one of what is left, with no care for which tokens go together. False
 * if there are too few tokens. */
bool grouping_sketch(Grouping *grouping, const Target *target, uint32_t size);
/* Exchanges tokens between groups until those whose homes are close are together, since they are
 * the ones that get in each other's way. */
void grouping_improve(Grouping *grouping, const Target *target);

#endif
