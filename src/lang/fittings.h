/* What a moving puzzle may have beside its pieces and rules: turns, cycles, walls, floor marks. */
#ifndef LF_LANG_FITTINGS_H
#define LF_LANG_FITTINGS_H

#include "lang/syntax.h"

/* Takes any ": side" off the end of a `start` line. */
bool turns_read_first(Reader *reader, Syntax *syntax, Statement *start);
/* The side's place in `turns`. It is an error if there is none of that name. */
bool turns_find_side(Reader *reader, const Syntax *syntax, const Word *name, uint32_t *side);
/* Under `turns`, adds the hidden cell and its values. The arrays have room for it. */
bool turns_add_cell(Reader *reader, Syntax *syntax, Value *start, const char **names);

/* What the hidden cell holds when it is that side's turn. */
static inline Value side_value(const Syntax *syntax, uint32_t side) {
    return (Value)(syntax->puzzle.value_count - syntax->sides.count + side);
}

/* NULL if there is none of that name. */
const CycleSyntax *cycle_find(const Syntax *syntax, const char *name);
bool run_meets_wall(const Syntax *syntax, const Cell *cells, uint32_t length);

/* Hands the walls and the floor marks to the puzzle. */
bool fittings_finish(Reader *reader, Syntax *syntax);
void fittings_show(Text *text, const Syntax *syntax);

#endif
