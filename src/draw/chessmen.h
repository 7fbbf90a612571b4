/* The chess men, as outlines that need no font. */
#ifndef LF_DRAW_CHESSMEN_H
#define LF_DRAW_CHESSMEN_H

#include "base/text.h"
#include "model/chess.h"

/* Writes SVG of the man with this value, to fill a square of side `size` whose centre is (x, y). */
void chessmen_draw(Text *text, Value value, double x, double y, double size);

/* Such as "white knight". */
const char *chessmen_name(Value value);

#endif
