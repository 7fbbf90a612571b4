/* Numbering the orders of a row of labels, some of which may be equal, in dictionary order. */
#ifndef LF_SEARCH_BITMAP_MULTISET_H
#define LF_SEARCH_BITMAP_MULTISET_H

#include "base/bits.h"

/* Labels are below this, and rows no longer. */
enum { MAX_LABELS = 64 };

double multiset_order_count(const uint8_t *labels, uint32_t length);
/* There are fewer than 2^32 orders. */
uint32_t multiset_rank(const uint8_t *labels, uint32_t length);
/* Rearranges the labels, in any order now, into the one of that rank. */
void multiset_unrank(uint8_t *labels, uint32_t length, uint32_t rank);
/* Steps to the next order; false, and unchanged, at the last. */
bool multiset_next(uint8_t *labels, uint32_t length);
/* Takes out the label at `from` and puts it back so that it is at `to`. */
void move_label(uint8_t *labels, uint32_t from, uint32_t to);

#endif
