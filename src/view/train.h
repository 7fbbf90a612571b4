/* Results about trains, for people. */
#ifndef LF_VIEW_TRAIN_H
#define LF_VIEW_TRAIN_H

#include "view/report.h"

void train_as_text(Text *text, const Report *report, bool boards);
void train_draw_state(Text *text, const Puzzle *puzzle, const Value *state);

#endif
