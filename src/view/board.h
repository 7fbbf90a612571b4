/* Positions as text. */
#ifndef LF_VIEW_BOARD_H
#define LF_VIEW_BOARD_H

#include "view/report.h"

/* Draws the board in its own shape, with the cells' names beside it. */
void draw_board(Text *text, const Puzzle *puzzle, Names names);

/* A word list that `start` would take. NULL when memory is out. */
const char *write_position(Arena *arena, const Puzzle *puzzle, Names names);

/* Names the pieces of a position that has no history, giving interchangeable blocks the names that
 * they have at the start, in cell order. NULL when memory is out. */
Names name_position(Arena *arena, const Puzzle *puzzle, const Value *position);

#endif
