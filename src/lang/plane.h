/* `board plane`, which has no edge. Its start, goals and rules become a Plane without being laid on
 * cells, and the Puzzle is a window on that. */
#ifndef LF_LANG_PLANE_H
#define LF_LANG_PLANE_H

#include "lang/statement.h"

StatementReader read_army, read_corner, read_plane_start, read_plane_goal;

/* After the last statement: checks the rules, and finishes syntax->puzzle. */
bool plane_finish(Reader *reader, Syntax *syntax);

/* The statements that give the start and the goals. */
void plane_show(Text *text, const Syntax *syntax);

#endif
