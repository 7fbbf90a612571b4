/* What one side must still do to meet a target, judged by its own men alone. */
#ifndef LF_MATE_GAME_EFFORT_H
#define LF_MATE_GAME_EFFORT_H

#include "mate/game/aim.h"

/* Stands for a number of moves where none will do. */
enum { GAME_NEVER = 30000 };

typedef struct Effort {
    uint16_t moves; /* the least that it must make, or GAME_NEVER */
    uint8_t losses; /* the least number of its men that must be taken */
} Effort;

/* `spare` is the most captures that the side may make. */
Effort effort_of(const Aim *aim, const ChessPosition *board, unsigned side, int spare);

#endif
