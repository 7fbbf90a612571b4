/* Helpmates and helpstalemates: PLAY_HELP. */
#ifndef LF_MATE_HELP_H
#define LF_MATE_HELP_H

#include "mate/task.h"

Answer help_find(const ChessTask *task);
Answer help_count(const ChessTask *task);
Answer help_list(const ChessTask *task, GameListener listener);

#endif
