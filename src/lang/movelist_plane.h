/* The window on which a move list for an unbounded board is played. */
#ifndef LF_LANG_MOVELIST_PLANE_H
#define LF_LANG_MOVELIST_PLANE_H

#include "model/plane.h"

/* It holds the start and the cells that the list names, in order, as far as they fit in a window
 * of a sensible size. Where the army may be chosen, it is the men that the list calls on. NULL
 * when memory is out. */
const Puzzle *window_for_moves(Arena *arena, const Puzzle *puzzle, const char *moves);

#endif
