/* How a graph is to be drawn: its lines, and the `layout` statement. No answer depends on these. */
#ifndef LF_LANG_SKETCH_H
#define LF_LANG_SKETCH_H

#include "lang/syntax.h"

/* Hands a graph's lines and pins to the puzzle, once its cells are settled. */
bool sketch_finish(Reader *reader, Syntax *syntax);

#endif
