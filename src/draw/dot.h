/* The graph of moves in Graphviz's language. */
#ifndef LF_DRAW_DOT_H
#define LF_DRAW_DOT_H

#include "base/text.h"
#include "model/puzzle.h"

/* Returns NULL, or else why there is no such graph. */
const char *dot_write(Text *text, const Puzzle *puzzle, bool bare);

#endif
