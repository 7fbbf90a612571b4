/* Words that the reports on every kind of puzzle share. */
#ifndef LF_VIEW_PHRASES_H
#define LF_VIEW_PHRASES_H

#include "view/report.h"

/* "1 move", "1,000 moves". */
void add_quantity(Text *text, uint64_t count, const char *plural);
/* The same, for a count in decimal digits. */
void add_big_quantity(Text *text, const char *digits, const char *plural);
const char *limit_phrase(lf_limit limit);
/* As JSON has it; NULL for none. */
const char *limit_name(lf_limit limit);
/* Why a search ended undecided: its own reason if it gives one, or else the limit. */
void add_stop(Text *text, const Report *report);
/* The reason why there is no solution, with its marks on the board. */
void add_reason(Text *text, const Report *report);

#endif
