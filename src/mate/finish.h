/* The last move of a problem, where nearly all of the time goes. */
#ifndef LF_MATE_FINISH_H
#define LF_MATE_FINISH_H

#include "mate/board.h"

/* Counts the moves that bring about one end, and lists them in a fixed order unless `moves` is
 * NULL. */
typedef uint32_t (*ChessFinisher)(const ChessPosition *board, ChessMove *moves);
ChessFinisher chess_finisher(const Budget *budget, ChessEnd end);

/* Whether the men that are left show that `side` can never bring about the end. */
static inline bool chess_is_hopeless(const ChessPosition *board, unsigned side, ChessEnd end) {
    return end == END_MATE &&
           (!(board->sides[side] & ~board->kinds[KING]) || !board_men(board, side ^ 1, KING));
}

#endif
