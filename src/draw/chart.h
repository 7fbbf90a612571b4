/* Counts as a bar chart. */
#ifndef LF_DRAW_CHART_H
#define LF_DRAW_CHART_H

#include "draw/scene.h"

/* Whether the report is a table of figures: by depth, or over a parameter. */
bool chart_suits(const Report *report);
/* Returns as picture_write does. */
const char *chart_draw(Sheet *sheet, const Report *report);

#endif
