/* What a target implies for every game that leads to it from a given start. */
#ifndef LF_MATE_GAME_AIM_H
#define LF_MATE_GAME_AIM_H

#include "mate/board.h"

/* More moves than any man needs for a journey that he can make at all. */
enum { NO_ROUTE = 255 };
enum { AIM_RINGS = 8 };

#define AIM_LIGHT_SQUARES UINT64_C(0x55aa55aa55aa55aa)

typedef uint8_t SquareTable[SQUARES][SQUARES];

/* One side's share. The tables are by the square left and then by the square reached. */
typedef struct SideAim {
    uint64_t allowed[CHESS_KINDS]; /* where a man may end */
    uint64_t required;             /* where some man of this side must */
    int least, most;               /* men at the end */
    int least_of[CHESS_KINDS], most_of[CHESS_KINDS];
    bool keeps_step; /* every move changes the colour under a man, and all their ends are known */

    SquareTable travel[CHESS_KINDS];    /* moves to get there; a pawn may be promoted on the way */
    SquareTable settle[CHESS_KINDS];    /* moves to get there as a kind that may end there */
    SquareTable pawn_takes;             /* the captures that a pawn needs for that */
    uint8_t rest[CHESS_KINDS][SQUARES]; /* moves to end on a square that is not required */
    uint64_t within[CHESS_KINDS][SQUARES][AIM_RINGS]; /* `travel` as sets, by the most moves */
} SideAim;

typedef struct Aim {
    const ChessTarget *target;
    uint64_t walls;  /* men who never move and are never taken */
    int least, most; /* men of both sides at the end */
    SideAim sides[2];
} Aim;

void aim_init(Aim *aim, const ChessPosition *start, const ChessTarget *target);

/* Where a piece might go in one move if only the walls were in his way. */
uint64_t aim_steps(const Aim *aim, const ChessPosition *start, unsigned side, unsigned kind,
                   uint64_t from);
/* Where a man might ever stand. */
uint64_t aim_region(const Aim *aim, unsigned side, unsigned kind, uint64_t from);

#endif
