/* Sorting words, each a rank in its high half and what is ranked in its low half. */
#ifndef LF_SEARCH_QUICK_SORT_H
#define LF_SEARCH_QUICK_SORT_H

#include <stdint.h>
#include <stdlib.h>

static inline int compare_words(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a;
    uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static inline void sort_words(uint64_t *words, size_t count) {
    qsort(words, count, sizeof *words, compare_words);
}

#endif
