/* Counting the games of one length that come to one end: the engine of perft and of help_count. */
#ifndef LF_MATE_TALLY_H
#define LF_MATE_TALLY_H

#include "mate/finish.h"
#include "mate/memo.h"
#include "mate/task.h"

/* Begin with `GameTally tally = {.budget = budget, .end = end}`. It keeps what it learns from one
 * count to the next. */
typedef struct GameTally {
    Budget *budget;
    ChessEnd end;
    ChessMemo memo;
} GameTally;

/* Adds the number of games to `sum`, which grows in `arena`. False at a limit. */
bool tally_games(GameTally *tally, const ChessPosition *start, uint32_t plies, Arena *arena,
                 BigCount *sum);
void tally_games_free(GameTally *tally);

/* The side that makes the last of so many half-moves. */
static inline unsigned chess_last_mover(const ChessPosition *board, uint32_t plies) {
    return (board->to_move + plies + 1) & 1;
}

/* The answer to a question about more than MAX_SEARCH_PLIES. */
Answer chess_too_deep(const ChessTask *task);

#endif
