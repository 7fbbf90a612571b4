/* Choosing and drawing a picture of a report. A puzzle by itself is a report with nothing else. */
#ifndef LF_DRAW_PICTURE_H
#define LF_DRAW_PICTURE_H

#include "draw/scene.h"

/* Writes the whole file and returns NULL, or else a constant that says why not. Running out of
 * memory is left to be noticed in the text's arena. */
const char *picture_write(Text *file, const Report *report, lf_drawing drawing);

/* One board: where the report's moves end, or its routes or arrangement, or else the start. */
void picture_position(Sheet *sheet, const Report *report);
/* Returns as picture_write does. */
const char *picture_goal(Sheet *sheet, const Puzzle *puzzle);

#endif
