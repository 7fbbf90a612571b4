/* Every arrangement of a few pieces of one side among the walls, with the moves that lead to it. */
#ifndef LF_MATE_GAME_TROOP_H
#define LF_MATE_GAME_TROOP_H

#include "base/keyset.h"
#include "mate/game/aim.h"

typedef enum { ARRIVAL_MOVE, ARRIVAL_CASTLING, ARRIVAL_LOSS } ArrivalKind;

/* How one arrangement comes from another. */
typedef struct Arrival {
    uint64_t clear; /* the squares left and passed over, where no enemy may stand */
    uint32_t before, after;
    Square square; /* where the man arrived, or was taken */
    uint8_t kind;  /* an ArrivalKind */
} Arrival;

typedef struct Arrangement {
    uint64_t occupied;
    uint64_t lost_at;                /* the squares of its arrivals by loss */
    uint32_t first_move, first_loss; /* its arrivals end where the next one's begin */
    bool final;                      /* it suits the target */
} Arrangement;

typedef struct Troop {
    uint64_t men;                /* at the start */
    uint64_t zones[CHESS_KINDS]; /* where its men of each kind may come to stand */
    KeySet keys;
    Arrangement *arrangements;
    Arrival *arrivals;
    size_t arrival_count, arrival_capacity;
} Troop;

/* `men` and `zones` are filled in already. The troop must end by filling the squares of `duty`.
 * False if memory is out or there are more than `most` arrangements. */
bool troop_list(Troop *troop, Budget *budget, const Aim *aim, const ChessPosition *start,
                unsigned side, uint64_t duty, uint32_t most);
/* The number of the troop's arrangement in a position that can follow the start. */
uint32_t troop_find(const Troop *troop, const ChessPosition *board, unsigned side);
void troop_free(Troop *troop, Budget *budget);

#endif
