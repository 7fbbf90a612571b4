/* Reports on arrangements of pieces and placements of shapes. */
#ifndef LF_VIEW_SETUP_H
#define LF_VIEW_SETUP_H

#include "model/setup.h"
#include "view/report.h"

/* What counts as one, in a sentence. */
const char *setup_convention(const Setup *setup, bool symmetry);
void setup_as_text(Text *text, const Report *report, bool boards);
/* Adds members to the open object. */
void setup_as_json(Text *text, const Report *report);

#endif
