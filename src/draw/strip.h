/* Pictures of a report's moves. Those that may refuse return as picture_write does. */
#ifndef LF_DRAW_STRIP_H
#define LF_DRAW_STRIP_H

#include "draw/scene.h"

bool strip_has_moves(const Report *report);
/* Why a report without any has no strip. */
const char *strip_refusal(const Report *report);
/* A board for each counted move. */
const char *strip_draw(Sheet *sheet, const Report *report);
/* One board, on which the pieces move. */
const char *animation_draw(Sheet *sheet, const Report *report);
/* Where the moves end, in a chess problem or on a railway. */
void strip_draw_last(Sheet *sheet, const Report *report);
/* A railway with the vehicles that its first goal names. */
void strip_draw_train_goal(Sheet *sheet, const Puzzle *puzzle, Names names);

#endif
