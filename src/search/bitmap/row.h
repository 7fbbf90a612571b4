/* Between a puzzle's positions and the bits of a flood from its start. */
#ifndef LF_SEARCH_BITMAP_ROW_H
#define LF_SEARCH_BITMAP_ROW_H

#include "analysis/symmetry.h"
#include "search/bitmap/flood.h"

/* The start's pieces in site order, each kind with a label. */
typedef struct {
    uint64_t filled;
    uint32_t length;
    uint8_t labels[MAX_SITES];
    Value value_of[MAX_SITES];
} Row;

Row row_of_start(const Puzzle *puzzle, const Slides *slides);
/* As orders_measure. */
bool row_measure(const Row *start, const Slides *slides, Orders *orders);

/* Writes the sites of the position that a bit stands for, which was reached at `depth`. */
void row_decode(const Row *start, const Slides *slides, const Flood *flood, uint64_t word,
                unsigned bit, uint32_t depth, Value *position);

/* Has the flood watch each position once for every symmetry that fixes it, the identity apart. The
 * caller frees `*bits`, even when the budget is out, which gives false. */
bool row_watch_symmetric(const Row *start, const Puzzle *puzzle, const Slides *slides,
                         const Symmetries *symmetries, Flood *flood, uint64_t **bits);

#endif
