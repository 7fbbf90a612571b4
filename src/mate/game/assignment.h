/* The cheapest way to give each row of a small table a column of its own. */
#ifndef LF_MATE_GAME_ASSIGNMENT_H
#define LF_MATE_GAME_ASSIGNMENT_H

#include "mate/attacks.h"

/* There are no more rows than columns. */
typedef struct Assignment {
    unsigned rows, columns;
    int16_t cost[SQUARES][SQUARES];
    int row_price[SQUARES], column_price[SQUARES];
    int owner[SQUARES];   /* of a column, or -1 */
    int release[SQUARES]; /* what it would add to leave a column unused */
} Assignment;

/* The least total. */
int assignment_solve(Assignment *work);
/* Fills in `release`, once solved. With no column to spare they are all 0. */
void assignment_price_releases(Assignment *work);
/* After both: the least that it could add to the total to give this column to the owner of `held`.
 */
int assignment_surcharge(const Assignment *work, unsigned held, uint64_t column);

#endif
