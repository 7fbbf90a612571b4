/* Shortest games to a position or a condition: PLAY_GAME. `lower_bound` is always set. */
#ifndef LF_MATE_GAME_GAME_H
#define LF_MATE_GAME_GAME_H

#include "mate/task.h"

Answer game_find(const ChessTask *task);
Answer game_count(const ChessTask *task);
Answer game_list(const ChessTask *task, GameListener listener);

#endif
