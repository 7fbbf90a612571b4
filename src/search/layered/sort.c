#include "search/layered/sort.h"

#include "base/keyset.h"

#include <string.h>

enum { FEW_RECORDS = 24, MOST_DIGIT_BITS = 10 };

typedef struct {
    uint64_t *spare;
    size_t words, stride;
} Sorter;

typedef struct {
    size_t word;
    unsigned shift;
    uint64_t mask; /* 0 if the keys are all the same */
} Digit;

static void sort_range(const Sorter *sorter, uint64_t *records, size_t count);

ALWAYS_INLINE void sort_by_insertion(uint64_t *records, size_t count, uint64_t *held, size_t words,
                                     size_t stride) {
    for (size_t i = 1; i < count; i++) {
        uint64_t *at = records + i * stride;
        key_copy(held, at, stride);
        for (; at > records && key_precedes(held, at - stride, words); at -= stride)
            key_copy(at, at - stride, stride);
        key_copy(at, held, stride);
    }
}

/* The leading bits in which the keys differ. */
ALWAYS_INLINE Digit first_digit(const uint64_t *records, size_t count, size_t words,
                                size_t stride) {
    for (size_t word = 0; word < words; word++) {
        uint64_t differs = 0;
        for (size_t i = 1; i < count; i++)
            differs |= records[i * stride + word] ^ records[word];
        unsigned bits = MIN(bit_length(differs), MIN(MOST_DIGIT_BITS, bit_length(count) + 1));
        if (bits > 0)
            return (Digit){word, bit_length(differs) - bits, bits_below(bits)};
    }
    return (Digit){0};
}

/* Leaves in `ends` where each value of the digit ends. */
ALWAYS_INLINE void distribute(uint64_t *records, size_t count, uint64_t *spare, Digit digit,
                              uint32_t *ends, size_t stride) {
    memset(ends, 0, ((size_t)digit.mask + 1) * sizeof *ends);
    for (size_t i = 0; i < count; i++)
        ends[records[i * stride + digit.word] >> digit.shift & digit.mask]++;
    for (uint32_t value = 0, first = 0; value <= digit.mask; value++) {
        uint32_t size = ends[value];
        ends[value] = first;
        first += size;
    }
    for (const uint64_t *at = records; at < records + count * stride; at += stride)
        key_copy(spare + ends[at[digit.word] >> digit.shift & digit.mask]++ * stride, at, stride);
    memcpy(records, spare, count * stride * sizeof *records);
}

/* A bucket of more than half is left to the loop, so that the stack stays shallow. */
ALWAYS_INLINE void sort_shaped(const Sorter *sorter, uint64_t *records, size_t count, size_t words,
                               size_t stride) {
    uint32_t ends[1 << MOST_DIGIT_BITS];
    uint64_t one_word = 0;
    uint64_t *held = stride == 1 ? &one_word : sorter->spare;
    while (count > FEW_RECORDS) {
        Digit digit = first_digit(records, count, words, stride);
        if (digit.mask == 0)
            return;
        distribute(records, count, sorter->spare, digit, ends, stride);
        uint64_t *largest = records;
        size_t most = 0;
        for (size_t value = 0, first = 0; value <= digit.mask; first = ends[value++]) {
            size_t size = ends[value] - first;
            if (size > count / 2) {
                largest = records + first * stride;
                most = size;
            } else if (size > FEW_RECORDS) {
                sort_range(sorter, records + first * stride, size);
            } else if (size > 1) {
                sort_by_insertion(records + first * stride, size, held, words, stride);
            }
        }
        records = largest;
        count = most;
    }
    sort_by_insertion(records, count, held, words, stride);
}

static void sort_range(const Sorter *sorter, uint64_t *records, size_t count) {
    if (sorter->stride == 1)
        sort_shaped(sorter, records, count, 1, 1);
    else if (sorter->stride == 2)
        sort_shaped(sorter, records, count, sorter->words, 2);
    else
        sort_shaped(sorter, records, count, sorter->words, sorter->stride);
}

bool sort_records(Budget *budget, uint64_t *records, size_t count, size_t words, size_t stride) {
    if (count < 2)
        return true;
    Sorter sorter = {budget_alloc(budget, count, stride * sizeof *records), words, stride};
    if (!sorter.spare)
        return false;
    sort_range(&sorter, records, count);
    budget_free(budget, sorter.spare);
    return true;
}
