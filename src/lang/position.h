/* Matching the words of a position with the cells of the board. */
#ifndef LF_LANG_POSITION_H
#define LF_LANG_POSITION_H

#include "lang/board.h"

/* Reads a statement's word list or picture, and returns one word for each cell. The first position
 * read gives the board whatever it still lacks of its shape. */
const Word *position_read(Reader *reader, Board *board, const Statement *statement);

#endif
