/* Exact arithmetic with w = (sqrt 5 - 1)/2, the positive root of w^2 + w = 1. */
#ifndef LF_ANALYSIS_GOLDEN_H
#define LF_ANALYSIS_GOLDEN_H

#include "base/arena.h"

/* a + b w. The parts of w^n are Fibonacci numbers, so callers keep n below about 80. */
typedef struct Golden {
    int64_t a, b;
} Golden;

static inline Golden golden_sum(Golden x, Golden y) {
    return (Golden){x.a + y.a, x.b + y.b};
}

Golden golden_product(Golden x, Golden y);
/* w^exponent. The exponent may be negative, since 1/w = 1 + w. */
Golden golden_power(int32_t exponent);
/* Negative, zero or positive as x is below, at or above y. */
int golden_compare(Golden x, Golden y);

/* Half of `twice`, which is not negative, as in "1" or "-3 + 6w = 0.7082...". NULL when memory is
 * out. */
const char *golden_write_half(Arena *arena, Golden twice);

#endif
