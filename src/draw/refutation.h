/* Why a puzzle has no solution, as a picture. */
#ifndef LF_DRAW_REFUTATION_H
#define LF_DRAW_REFUTATION_H

#include "draw/scene.h"

/* The report's marks, such as a colouring or weights, between the start and the goal where the
 * puzzle has them; the reason is the caption. */
void refutation_draw(Sheet *sheet, const Report *report);

#endif
