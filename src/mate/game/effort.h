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

typedef struct Sortie {
    bool possible;
    uint64_t strikes; /* the only squares on which it can take a man on the way */
} Sortie;

/* Whether it can be done in `moves`, if the side's men can be taken only on the squares of
 * `danger`. effort_of must have found that it can be done at all. */
Sortie effort_sortie(const Aim *aim, const ChessPosition *board, unsigned side, int spare,
                     int moves, uint64_t danger);

#endif
