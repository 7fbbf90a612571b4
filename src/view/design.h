/* Reports of the kind REPORT_DESIGN: advice, hardest starts, scrambles and dead ends. */
#ifndef LF_VIEW_DESIGN_H
#define LF_VIEW_DESIGN_H

#include "view/report.h"

void design_as_text(Text *text, const Report *report, bool boards);
/* Adds the members that follow the status. */
void design_as_json(Text *text, const Report *report);

#endif
