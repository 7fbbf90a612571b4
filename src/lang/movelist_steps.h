/* Moves on a grid as directions: `B-1` and `A+4`, `2L` and `GUR2`, or `lurd` with no name. */
#ifndef LF_LANG_MOVELIST_STEPS_H
#define LF_LANG_MOVELIST_STEPS_H

#include "lang/movelist_scan.h"
#include "model/replay.h"

/* A heading is 'l', 'r', 'u' or 'd'; '\0' is none. */
char steps_heading(const Puzzle *puzzle, Cell from, Cell to);
char steps_opposite(char heading);
const char *steps_heading_name(char heading);

/* Whether it is letters for headings in either case, each of which may have a count. */
bool steps_is_route(MoveWord word);
/* Takes the first letter and its count off a route. */
char steps_take(MoveWord *route, uint32_t *count);
/* A count from 1 up; 0 if the word is none. */
uint32_t steps_count(MoveWord word);

/* What plus means for the piece, 'r' or 'd', if it moves along only one axis; otherwise '\0'. */
char steps_forward(const Game *game, const char *piece);
/* Whether every move is made by one and the same piece, as in Sokoban. */
bool steps_has_keeper(const Puzzle *puzzle);

#endif
