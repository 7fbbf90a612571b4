/* Questions about chess problems: which engine takes each, and whether a game meets the goal. */
#ifndef LF_STUDY_CHESS_H
#define LF_STUDY_CHESS_H

#include "mate/task.h"

/* A solution has been replayed on the plain laws. */
Answer ask_of_chess(const ChessTask *task, Question question);
/* A direct problem lists its keys, each as a line of one move. */
Answer list_chess_games(const ChessTask *task, GameListener listener);
Answer count_chess_games(const ChessTask *task, uint32_t plies);

typedef struct GameVerdict {
    lf_status status;   /* LF_SOLVED, LF_ILLEGAL, or LF_UNKNOWN if a forced mate is undecided */
    const char *reason; /* with LF_ILLEGAL, a sentence */
} GameVerdict;

/* Whether a line is legal and ends as the goal asks. Of a direct problem it is only one variation,
 * which need not be forced. */
GameVerdict judge_game(Budget *budget, const Chess *chess, ChessLine line);

#endif
