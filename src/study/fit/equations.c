#include "study/fit/equations.h"

#include <stdlib.h>

static const uint64_t PRIME = ((uint64_t)1 << 61) - 1;
/* A residue stands for at most one fraction whose two parts are less than this. */
static const int64_t PART_BOUND = ((int64_t)1 << 30) - 1;
/* A fraction's residue is seldom this near zero, so one that is may be taken as a whole number. */
static const int64_t WHOLE_BOUND = (int64_t)1 << 48;

static uint64_t reduce(uint64_t value) {
    value = (value & PRIME) + (value >> 61);
    return value >= PRIME ? value - PRIME : value;
}

/* By halves, using 2^61 = 1. */
uint64_t fit_multiply(uint64_t a, uint64_t b) {
    uint64_t low = (a & UINT32_MAX) * (b & UINT32_MAX);
    uint64_t middle = (a >> 32) * (b & UINT32_MAX) + (a & UINT32_MAX) * (b >> 32);
    uint64_t high = (a >> 32) * (b >> 32);
    return reduce(reduce(low) + (middle >> 29) + (middle << 32 & PRIME) + (high << 3));
}

uint64_t fit_residue(int64_t value) {
    return reduce((uint64_t)(value % (int64_t)PRIME + (int64_t)PRIME));
}

uint64_t fit_big_residue(const BigCount *value) {
    uint64_t residue = 0;
    for (size_t i = value->length; i-- > 0;)
        residue = reduce(reduce(residue << 3) + reduce(value->limbs[i]));
    return residue;
}

static uint64_t inverse(uint64_t value) {
    uint64_t power = 1;
    for (uint64_t exponent = PRIME - 2; exponent > 0; exponent >>= 1) {
        if (exponent & 1)
            power = fit_multiply(power, value);
        value = fit_multiply(value, value);
    }
    return power;
}

static uint64_t less_product(uint64_t value, uint64_t a, uint64_t b) {
    return reduce(value + PRIME - fit_multiply(a, b));
}

void fit_equations_begin(FitEquations *equations, size_t unknowns) {
    equations->unknowns = unknowns;
    equations->rank = 0;
    for (size_t i = 0; i < unknowns; i++)
        equations->rows[i][i] = 0;
}

bool fit_equations_add(FitEquations *equations, uint64_t *row) {
    size_t last = equations->unknowns;
    for (size_t i = 0; i < last; i++) {
        uint64_t *kept = equations->rows[i];
        uint64_t lead = row[i];
        if (lead != 0 && kept[i] == 0) {
            uint64_t scale = inverse(lead);
            for (size_t j = i; j <= last; j++)
                kept[j] = fit_multiply(row[j], scale);
            equations->rank++;
            return true;
        }
        for (size_t j = i; lead != 0 && j <= last; j++)
            row[j] = less_product(row[j], lead, kept[j]);
    }
    return row[last] == 0;
}

static int64_t nearest_zero(uint64_t residue) {
    return residue > PRIME / 2 ? -(int64_t)(PRIME - residue) : (int64_t)residue;
}

/* Of the fraction that the residue stands for, by Euclid's algorithm stopped half-way. */
static int64_t denominator_of(uint64_t residue) {
    if (llabs(nearest_zero(residue)) < WHOLE_BOUND)
        return 1;
    int64_t remainders[2] = {(int64_t)PRIME, (int64_t)residue};
    int64_t factors[2] = {0, 1};
    while (remainders[1] > PART_BOUND) {
        int64_t factor = factors[0] - remainders[0] / remainders[1] * factors[1];
        int64_t remainder = remainders[0] % remainders[1];
        remainders[0] = remainders[1];
        remainders[1] = remainder;
        factors[0] = factors[1];
        factors[1] = factor;
    }
    return llabs(factors[1]);
}

bool fit_equations_solve(const FitEquations *equations, int64_t *numerators, int64_t *denominator) {
    size_t last = equations->unknowns;
    if (equations->rank < last)
        return false;
    uint64_t values[FIT_MOST_UNKNOWNS] = {0};
    *denominator = 1;
    for (size_t i = last; i-- > 0;) {
        values[i] = equations->rows[i][last];
        for (size_t j = i + 1; j < last; j++)
            values[i] = less_product(values[i], equations->rows[i][j], values[j]);
        int64_t more = denominator_of(fit_multiply(values[i], (uint64_t)*denominator));
        if (__builtin_mul_overflow(*denominator, more, denominator) || *denominator > PART_BOUND)
            return false;
    }
    for (size_t i = 0; i < last; i++)
        numerators[i] = nearest_zero(fit_multiply(values[i], (uint64_t)*denominator));
    return true;
}
