/* What every engine for chess is asked. Each returns an Answer whose lengths are in half-moves,
 * with a solution in `line` and a count in `solutions`. */
#ifndef LF_MATE_TASK_H
#define LF_MATE_TASK_H

#include "model/answer.h"

typedef struct ChessTask {
    Budget *budget;
    Arena *results; /* for the answer's arrays */
    const Chess *chess;
} ChessTask;

/* Is handed each game in a fixed order, on the thread that asked. The line lasts only for the call.
 * Returning false ends the list. */
typedef struct GameListener {
    bool (*each)(void *context, ChessLine line);
    void *context;
} GameListener;

/* The context of a listener that keeps a copy of the first game, and ends the list. */
typedef struct FirstGame {
    Arena *results;
    ChessLine line;
} FirstGame;

static inline bool keep_first_game(void *context, ChessLine line) {
    FirstGame *first = context;
    first->line = (ChessLine){
        line.count, arena_copy(first->results, line.moves, line.count, sizeof *line.moves)};
    return false;
}

#endif
