#include "base/bigcount.h"

#include "base/bits.h"

__extension__ typedef unsigned __int128 Wide;

static void trim(BigCount *count) {
    while (count->length > 0 && count->limbs[count->length - 1] == 0)
        count->length--;
}

/* Pads with zero limbs, so that adding a number of `limbs` limbs cannot overflow. */
static bool widen(Arena *arena, BigCount *sum, size_t limbs) {
    size_t width = MAX(sum->length, limbs) + 1;
    if (!arena_reserve(arena, &sum->limbs, &sum->capacity, width, sizeof *sum->limbs))
        return false;
    while (sum->length < width)
        sum->limbs[sum->length++] = 0;
    return true;
}

uint64_t limbs_divide(uint64_t *limbs, size_t count, uint64_t divisor) {
    uint64_t remainder = 0;
    while (count-- > 0) {
        Wide value = (Wide)remainder << 64 | limbs[count];
        limbs[count] = (uint64_t)(value / divisor);
        remainder = (uint64_t)(value % divisor);
    }
    return remainder;
}

bool big_add(Arena *arena, BigCount *sum, const uint64_t *limbs, size_t count) {
    if (!widen(arena, sum, count))
        return false;
    limbs_add(sum->limbs, sum->length, limbs, count);
    trim(sum);
    return true;
}

bool big_add_small(Arena *arena, BigCount *sum, uint64_t value) {
    return big_add(arena, sum, &value, 1);
}

bool big_add_product(Arena *arena, BigCount *sum, const uint64_t *a, size_t a_count,
                     const uint64_t *b, size_t b_count) {
    if (!widen(arena, sum, a_count + b_count))
        return false;
    for (size_t i = 0; i < a_count; i++) {
        for (size_t j = 0; j < b_count; j++) {
            Wide product = (Wide)a[i] * b[j];
            uint64_t halves[2] = {(uint64_t)product, (uint64_t)(product >> 64)};
            limbs_add(sum->limbs + i + j, sum->length - i - j, halves, 2);
        }
    }
    trim(sum);
    return true;
}

uint64_t big_divide(BigCount *count, uint64_t divisor) {
    uint64_t remainder = limbs_divide(count->limbs, count->length, divisor);
    trim(count);
    return remainder;
}

size_t big_bit_length(const BigCount *count) {
    if (count->length == 0)
        return 0;
    return (count->length - 1) * 64 + bit_length(count->limbs[count->length - 1]);
}

const char *big_decimal(Arena *arena, const BigCount *count) {
    enum { DIGITS_PER_LIMB = 20 };
    size_t room = count->length * DIGITS_PER_LIMB + 1;
    char *digits = arena_alloc(arena, room + 1, 1);
    BigCount rest = {.limbs = arena_copy(arena, count->limbs, count->length, sizeof *count->limbs),
                     .length = count->length};
    if (!digits || !rest.limbs)
        return NULL;
    do
        digits[--room] = (char)('0' + big_divide(&rest, 10));
    while (rest.length > 0);
    return digits + room;
}
