/* A report's moves played again one at a time, following each piece, in any genre that has moves.
 */
#ifndef LF_DRAW_STRIP_REEL_H
#define LF_DRAW_STRIP_REEL_H

#include "model/chess.h"
#include "model/train.h"
#include "view/report.h"

typedef struct Reel {
    const Report *report;
    const Puzzle *puzzle; /* for an army, the window on which the moves were played */
    uint32_t played, count;
    Value *values; /* for trains, a whole state */
    const char **names;
    /* About the last step. For each cell, where its piece stood; NO_CELL if that is new or none. */
    Cell *origins;
    Cell from, to;

    Value *old_values;
    const char **old_names;
    ChessPosition chess;
    TrainMotion run;
    uint32_t run_left; /* cells that the train has still to go */
} Reel;

/* False when memory is out. */
bool reel_begin(Reel *reel, Arena *arena, const Report *report);
/* Plays a move, or one cell of a train's run. `played` rises when the move is over. */
void reel_step(Reel *reel);
/* Plays a whole move. */
void reel_move(Reel *reel);

/* Whether the move with that index is the first of those that are shown together as one. */
bool reel_begins_play(const Reel *reel, uint32_t index);

#endif
