/* Pieces of JSON that several kinds of result share. */
#ifndef LF_VIEW_JSON_PARTS_H
#define LF_VIEW_JSON_PARTS_H

#include "base/text.h"
#include "model/puzzle.h"

/* Begins a move's object in the open array, and leaves it open. */
void json_open_move(Text *text, const lf_move *move);
/* The cells of a window on a plane that hold men. */
void json_men(Text *text, const char *key, const Puzzle *window, const Value *position);

#endif
