/* The states of one range of patterns: the unit in which a layer is made, kept, saved and sent. */
#ifndef LF_TOUR_FRONTIER_PART_H
#define LF_TOUR_FRONTIER_PART_H

#include "scale/journal.h"

enum { MARKS = 4 };

/* A state is 1 + limbs words: the number of its pairing, and its count, least significant first.
 * Those of patterns[i] are numbered starts[i] .. starts[i + 1] - 1. */
typedef struct Part {
    uint32_t pattern_count, limbs;
    uint64_t *patterns; /* rising */
    uint32_t *starts, *states;
} Part;

/* What is known of a part without reading it. All-zero is that of an empty part. */
typedef struct Label {
    uint64_t first, last;  /* patterns */
    uint64_t marks[MARKS]; /* the patterns of some evenly spaced states */
    uint32_t pattern_count, state_count, limbs, zero;
    DiskPiece piece; /* empty until it is saved */
} Label;

Label part_label(const Part *part);
/* A block is a part's three arrays, one after another. */
uint64_t part_block_size(const Label *label);
Part part_in_block(const Label *label, void *block);
/* NULL when memory is out. */
void *part_new_block(Budget *budget, const Label *label);

/* How many of the part's patterns are below this one. */
uint32_t part_rank(const Part *part, uint64_t pattern);

#endif
