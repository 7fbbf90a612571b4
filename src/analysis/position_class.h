/* The position class: the reason that most problems of peg solitaire cannot be done.
 *
 * Where no cell can hold more than two values, a move simply changes a set of cells. A colouring is
 * a set of cells of which every move changes an even number, so a position that differs from the
 * start on an odd number of them is out of reach. */
#ifndef LF_ANALYSIS_POSITION_CLASS_H
#define LF_ANALYSIS_POSITION_CLASS_H

#include "analysis/facts.h"

typedef struct PositionClass {
    const Puzzle *puzzle;
    /* Bit sets of cells, each `words` long. Every other colouring of the cells that can change is
     * an exclusive or of these. */
    uint32_t count, words;
    const uint64_t *const *colourings;
} PositionClass;

/* Whether each cell can come to hold at most two values. `facts` are the start's. */
bool board_is_two_valued(const Puzzle *puzzle, const Facts *facts);

/* NULL unless the board is two-valued, with at most a few thousand cells; or when memory is out. */
const PositionClass *position_class_find(Arena *arena, const Puzzle *puzzle, const Facts *facts);
/* The smallest of the listed colourings that rules out a position, which the facts allow; or NULL
 * if it is in the start's class. */
const uint64_t *position_class_objection(const PositionClass *class, const Value *position);
/* Says why the class rules out `position`, the first of `count` goal positions that it rules out.
 * NULL when memory is out. */
const char *position_class_explain(const PositionClass *class, Arena *arena, const Value *position,
                                   uint32_t count);

#endif
