/* Exact counts of any size. */
#ifndef LF_BASE_BIGCOUNT_H
#define LF_BASE_BIGCOUNT_H

#include "base/arena.h"

/* Limbs are least significant first, with no leading zero. All-zero is the number 0. */
typedef struct BigCount {
    uint64_t *limbs;
    size_t length, capacity;
} BigCount;

/* Adds `count` limbs into the `width` limbs of `sum`, which are enough to hold the result. */
static inline void limbs_add(uint64_t *sum, size_t width, const uint64_t *limbs, size_t count) {
    bool carry = false;
    for (size_t i = 0; i < width && (i < count || carry); i++) {
        bool first = __builtin_add_overflow(sum[i], i < count ? limbs[i] : 0, &sum[i]);
        carry = __builtin_add_overflow(sum[i], (uint64_t)carry, &sum[i]) || first;
    }
}

/* Divides in place, and returns the remainder. */
uint64_t limbs_divide(uint64_t *limbs, size_t count, uint64_t divisor);

/* These grow `sum` in the arena, and return false when memory is out. */
bool big_add(Arena *arena, BigCount *sum, const uint64_t *limbs, size_t count);
bool big_add_small(Arena *arena, BigCount *sum, uint64_t value);
bool big_add_product(Arena *arena, BigCount *sum, const uint64_t *a, size_t a_count,
                     const uint64_t *b, size_t b_count);

/* Divides in place, and returns the remainder. */
uint64_t big_divide(BigCount *count, uint64_t divisor);
size_t big_bit_length(const BigCount *count);
/* Plain decimal digits, or NULL when memory is out. */
const char *big_decimal(Arena *arena, const BigCount *count);

#endif
