/* Results about tours and routes. */
#ifndef LF_VIEW_TOUR_H
#define LF_VIEW_TOUR_H

#include "view/report.h"

/* What counts as one solution, in a sentence. */
const char *tour_convention(const Tour *tour, bool symmetry);

/* These take a report of a solution, a count, a replay or an entry in a list. */
void tour_as_text(Text *text, const Report *report, bool boards);
/* Adds members to the open object. */
void tour_as_json(Text *text, const Report *report);

/* A blank line, and the board with the cells of the routes numbered. */
void add_numbered_board(Text *text, const Report *report);

#endif
