/* Results about chess problems. */
#ifndef LF_VIEW_CHESS_H
#define LF_VIEW_CHESS_H

#include "view/report.h"

/* These take a report of a solution, a count, a perft, a replay or an entry in a list. */
void chess_as_text(Text *text, const Report *report, bool boards);
/* Adds members to the open object. */
void chess_as_json(Text *text, const Report *report);
/* False, having written nothing, if the report has no game. */
bool chess_as_pgn(Text *text, const Report *report);

/* What each cell holds. NULL when memory is out. */
Names name_chess_position(Arena *arena, const Puzzle *puzzle, const ChessPosition *position);

#endif
