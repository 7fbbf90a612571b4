/* Sums of square roots, kept exactly. */
#ifndef LF_MODEL_SURD_H
#define LF_MODEL_SURD_H

#include "base/arena.h"

/* Begin with `SurdSum sum = {.arena = arena}`. After a failed allocation, additions are ignored. */
typedef struct SurdSum {
    Arena *arena;
    struct Surd *terms; /* in rising order of their square-free roots */
    size_t count, capacity;
    bool failed;
} SurdSum;

/* Adds `times` the square root of `square`. */
void surd_add(SurdSum *sum, uint64_t times, uint64_t square);
/* As in "17 + 12 sqrt 2". Equal sums have equal texts. NULL when memory is out. */
const char *surd_text(const SurdSum *sum);
double surd_roughly(const SurdSum *sum);

#endif
