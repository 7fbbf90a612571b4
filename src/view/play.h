/* Results of lf_play. */
#ifndef LF_VIEW_PLAY_H
#define LF_VIEW_PLAY_H

#include "view/report.h"

/* What a game's length counts, in the plural. */
static inline const char *play_unit(const Puzzle *puzzle) {
    return puzzle->tour && puzzle->tour->aim == AIM_COVER ? "cells" : length_unit(puzzle);
}

/* The board where the moves end, after the reason if the next is illegal. */
void play_as_text(Text *text, const Report *report);
/* These add members to the open object. */
void play_as_json(Text *text, const Report *report);
void play_move_members(Text *text, const lf_move *move);

#endif
