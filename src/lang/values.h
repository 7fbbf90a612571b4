/* From the names of pieces to the values that cells hold. */
#ifndef LF_LANG_VALUES_H
#define LF_LANG_VALUES_H

#include "lang/syntax.h"

/* Numbers the pieces that appear, and fills in the puzzle's values and start. */
bool values_assign(Reader *reader, Syntax *syntax);
/* What a symbol stands for. NULL when memory is out. */
ValueSet values_of(Reader *reader, const Syntax *syntax, Symbol *symbol, ValueFilter filter);
/* The set of one value. NULL when memory is out. */
ValueSet values_single(Reader *reader, const Syntax *syntax, Value value);

#endif
