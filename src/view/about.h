/* What a puzzle says of itself, with its goal put into words. */
#ifndef LF_VIEW_ABOUT_H
#define LF_VIEW_ABOUT_H

#include "view/report.h"

/* `parsed` has a puzzle. */
lf_about about_puzzle(Arena *arena, const Parsed *parsed);
/* about_task.c */
void about_add_task(Text *text, const Parsed *parsed);

void about_as_text(Text *text, const lf_about *about);
void about_as_json(Text *text, const lf_about *about, const lf_diagnostic *warnings, size_t count);

#endif
