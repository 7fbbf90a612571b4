/* Rigid blocks: which are interchangeable, and what one step does to the cells under them. */
#ifndef LF_LANG_BLOCKS_H
#define LF_LANG_BLOCKS_H

#include "lang/syntax.h"

/* Sorts the blocks of the start into kinds, and gives each cell of each kind a value. */
bool blocks_assign(Reader *reader, Syntax *syntax, Value *start);

/* One step of one kind of block. Its slots are the old cells, head first, then the new ones. */
typedef struct Shift {
    Rewrite *rewrite;
    const Step *places; /* from the head to each slot */
    uint32_t head_to;   /* the slot that the head moves to */
} Shift;

/* Leaves the rewrite's name to the caller. */
bool blocks_shift(Reader *reader, const Syntax *syntax, const BlockKind *kind, Step step,
                  Shift *shift);

#endif
