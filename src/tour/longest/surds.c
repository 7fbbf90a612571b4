/* The roots of square-free numbers are independent over the rationals. So two sums are equal only
 * if they agree term by term, and otherwise enough binary places must tell them apart. */
#include "tour/longest/surds.h"

#include "base/bigcount.h"
#include "base/bits.h"

#include <float.h>
#include <math.h>
#include <string.h>

uint32_t surd_reduce(uint64_t *square) {
    uint32_t times = 1;
    for (uint64_t factor = 2; factor <= *square / factor; factor++)
        for (; *square % (factor * factor) == 0; *square /= factor * factor)
            times *= (uint32_t)factor;
    return times;
}

double surds_roughly(const Surds *surds, const int64_t *sum) {
    double total = 0;
    for (uint32_t i = 0; i < surds->count; i++)
        total += (double)sum[i] * surds->roots[i];
    return total;
}

static void shift_in(uint64_t *limbs, size_t width, unsigned places, uint64_t bits) {
    for (size_t i = 0; i < width; i++) {
        uint64_t out = limbs[i] >> (64 - places);
        limbs[i] = limbs[i] << places | bits;
        bits = out;
    }
}

static bool is_below(const uint64_t *a, const uint64_t *b, size_t width) {
    for (size_t i = width; i-- > 0;)
        if (a[i] != b[i])
            return a[i] < b[i];
    return false;
}

static void subtract(uint64_t *from, const uint64_t *limbs, size_t width) {
    bool borrow = false;
    for (size_t i = 0; i < width; i++) {
        bool first = __builtin_sub_overflow(from[i], limbs[i], &from[i]);
        borrow = __builtin_sub_overflow(from[i], (uint64_t)borrow, &from[i]) || first;
    }
}

/* The whole part of sqrt(square) * 2^places, by the schoolbook method. `root` has room for three
 * numbers, of which the last two are for the working. */
static void scaled_root(uint64_t *root, size_t width, uint64_t square, size_t places) {
    uint64_t *rest = root + width, *trial = rest + width;
    memset(root, 0, 2 * width * sizeof *root);
    for (size_t digit = 0; digit < 32 + places; digit++, square <<= 2) {
        shift_in(rest, width, 2, square >> 62);
        memcpy(trial, root, width * sizeof *root);
        shift_in(trial, width, 2, 1);
        bool fits = !is_below(rest, trial, width);
        if (fits)
            subtract(rest, trial, width);
        shift_in(root, width, 1, fits);
    }
}

/* Spoils `limbs`. */
static void add_times(uint64_t *sum, uint64_t *limbs, size_t width, uint64_t times) {
    for (; times; times >>= 1, shift_in(limbs, width, 1, 0))
        if (times & 1)
            limbs_add(sum, width, limbs, width);
}

/* The sign of a - b if this many limbs after the point show it, or 0. */
static int sign_to_precision(const Surds *surds, const int64_t *a, const int64_t *b, size_t limbs) {
    size_t width = limbs + 3;
    uint64_t *memory = budget_alloc(surds->budget, 5 * width, sizeof *memory);
    if (!memory)
        return 0;
    uint64_t *gains = memory, *losses = gains + width, *root = losses + width;
    uint64_t error = 0; /* each root is rounded down by less than 1 */
    for (uint32_t i = 0; i < surds->count; i++) {
        uint64_t times = (uint64_t)(a[i] > b[i] ? a[i] - b[i] : b[i] - a[i]);
        scaled_root(root, width, surds->squares[i], 64 * limbs);
        add_times(a[i] > b[i] ? gains : losses, root, width, times);
        error += times;
    }
    int sign = is_below(gains, losses, width) ? -1 : 1;
    uint64_t *more = sign > 0 ? gains : losses, *less = sign > 0 ? losses : gains;
    limbs_add(less, width, &error, 1);
    if (!is_below(less, more, width))
        sign = 0;
    budget_free(surds->budget, memory);
    return sign;
}

int surds_compare(const Surds *surds, const int64_t *a, const int64_t *b) {
    double difference = 0, size = 0;
    for (uint32_t i = 0; i < surds->count; i++) {
        double term = (double)(a[i] - b[i]) * surds->roots[i];
        difference += term;
        size += fabs(term);
    }
    if (size == 0)
        return 0;
    /* At least twice what all the roundings above can come to. */
    if (fabs(difference) > size * DBL_EPSILON * (surds->count + 8))
        return difference > 0 ? 1 : -1;
    int sign = 0;
    for (size_t limbs = 1; !sign && budget_limit(surds->budget) == LF_LIMIT_NONE; limbs *= 2)
        sign = sign_to_precision(surds, a, b, limbs);
    return sign;
}
