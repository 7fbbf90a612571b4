/* Reading tours and routes. Their statements are in statement.h. */
#ifndef LF_LANG_TOUR_H
#define LF_LANG_TOUR_H

#include "lang/statement.h"

/* region.c */

/* Once the board is given: makes its cells, and the regions that it has of itself. */
bool regions_begin(Reader *reader, Syntax *syntax, Span end);
/* The cells that the words name, as a region. NULL on error. */
const Region *region_read(Reader *reader, Syntax *syntax, Words words);
bool region_find_cell(Reader *reader, Board *board, const Word *name, Cell *cell);

/* tour_links.c */
bool tour_make_links(Reader *reader, Syntax *syntax);

/* tour_checks.c: after the last statement, checks them together and finishes syntax->puzzle. */
bool tour_finish(Reader *reader, Syntax *syntax);

/* tour_show.c: the statements that follow the board. */
void tour_show(Text *text, const Syntax *syntax);

#endif
