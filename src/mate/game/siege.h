/* Exact distances in the two halves of a game whose pawns are all walls.
 *
 * Pieces that the walls shut in, out of reach of the enemy's shut-in pieces, are a side's garrison;
 * the rest are its raiders. One half is White's raiders against Black's garrison, and the other is
 * the reverse. No move belongs to both, so their lengths add. Within a half, turns and checks are
 * ignored, and a raider may vanish for nothing, since an enemy raider might take him. */
#ifndef LF_MATE_GAME_SIEGE_H
#define LF_MATE_GAME_SIEGE_H

#include "mate/game/troop.h"

typedef struct Siege {
    Troop raiders[2], garrisons[2];
    /* By the raiders' side, and by their arrangement and then the garrison's. The second of each
     * pair is for when the last raider may not vanish. */
    uint8_t (*plies[2])[2];
} Siege;

/* One side's arrangements. */
typedef struct SiegePlace {
    uint32_t raiders, garrison;
    bool raiding; /* some raider is left */
} SiegePlace;

/* NULL where the game does not fall into such halves, they are too large, or the budget is out. */
Siege *siege_new(Budget *budget, const Aim *aim, const ChessPosition *start);
void siege_free(Siege *siege, Budget *budget);
SiegePlace siege_place(const Siege *siege, const ChessPosition *board, unsigned side);
/* A lower bound in half-moves, or GAME_NEVER. */
int siege_plies(const Siege *siege, SiegePlace white, SiegePlace black);

#endif
