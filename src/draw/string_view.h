/* Dudeney's buttons and string: the board with its moves drawn on it, and beside it the same graph
 * pulled out of its tangle. */
#ifndef LF_DRAW_STRING_VIEW_H
#define LF_DRAW_STRING_VIEW_H

#include "draw/svg.h"
#include "model/puzzle.h"

/* Returns NULL, or else why there is no such picture. */
const char *string_draw(Sheet *sheet, const Puzzle *puzzle);

#endif
