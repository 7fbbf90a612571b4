/* Sums of square roots, compared exactly. */
#ifndef LF_TOUR_LONGEST_SURDS_H
#define LF_TOUR_LONGEST_SURDS_H

#include "base/budget.h"

/* A sum is an array of `count` whole numbers: how many times it takes the root of each square. */
typedef struct Surds {
    Budget *budget;
    uint32_t count;
    const uint64_t *squares; /* square-free, and all different */
    const double *roots;
} Surds;

/* Takes the square factors out of `square`, which is not 0, and returns the root of them. */
uint32_t surd_reduce(uint64_t *square);
double surds_roughly(const Surds *surds, const int64_t *sum);
/* The sign of a - b. It is also 0 if memory runs out, which the budget then records. */
int surds_compare(const Surds *surds, const int64_t *a, const int64_t *b);

#endif
