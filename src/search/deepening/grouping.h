/* Ways to simplify a puzzle until a table of all its distances fits in memory. */
#ifndef LF_SEARCH_DEEPENING_GROUPING_H
#define LF_SEARCH_DEEPENING_GROUPING_H

#include "search/deepening/target.h"

typedef enum {
    /* Groups of tokens, each with a table that counts only its own moves, so that the tables add.
     * Good where pieces have far to go. */
    FAMILY_ADDITIVE,
    /* One table that counts every move, but sees only a colour on each token. Good where most moves
     * go into bringing the hole to the right place. */
    FAMILY_COLOURED,
    FAMILY_COUNT
} Family;

enum { NO_GROUP = 0xff };

typedef struct Grouping {
    uint32_t group_count;
    uint8_t group_of[MAX_SITES];  /* by token; NO_GROUP for one that may end anywhere */
    uint8_t colour_of[MAX_SITES]; /* by token; the table confuses those of one group and colour */
} Grouping;

/* `level` is the size of the groups, or the number of colours. False if the family has no such
 * level for this target. This gives the right sizes at once, but groups the tokens carelessly. */
bool grouping_sketch(Grouping *grouping, const Target *target, Family family, uint32_t level);
/* Exchanges tokens between groups until those whose homes are close are together, since they are
 * the ones that get in each other's way. */
void grouping_improve(Grouping *grouping, const Target *target);

#endif
