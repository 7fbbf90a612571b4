/* Conditions and lists of cells, for the statements that have them within. */
#ifndef LF_LANG_CONDITION_H
#define LF_LANG_CONDITION_H

#include "lang/statement.h"

/* Reads conditions joined by `and`. A ban is a row of conditions that may not hold together, so
 * those that `must_hold` are each negated, and make a ban apiece. */
bool conditions_read(Reader *reader, Syntax *syntax, Words words, bool must_hold,
                     ConditionList *bans);
/* Cells, regions and rectangles, in the order given. No cell may come twice. */
bool cell_list_read(Reader *reader, Syntax *syntax, Words names, CellList *list);

#endif
