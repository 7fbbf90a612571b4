#include "mate/game/effort.h"

#include <limits.h>
#include <string.h>

/* Dearer than any assignment that can be carried out. */
enum { FORBIDDEN = 8192 };

/* The men who can move, and the squares that they must fill. */
typedef struct Muster {
    const SideAim *aim;
    int spare;
    bool may_lose;
    unsigned man_count, post_count;
    uint8_t kinds[SQUARES], squares[SQUARES], posts[SQUARES];
} Muster;

/* Each row takes a column of its own. */
typedef struct Assignment {
    unsigned rows, columns;
    int16_t cost[SQUARES][SQUARES];
    int row_price[SQUARES], column_price[SQUARES];
    int owner[SQUARES]; /* of a column, or -1 */
} Assignment;

/* One step of the Hungarian method: the cheapest chain of exchanges that makes room for a row. */
static void add_row(Assignment *work, unsigned first) {
    int distance[SQUARES];
    int before[SQUARES];
    uint64_t open = bits_below(work->columns);
    for (unsigned column = 0; column < work->columns; column++)
        distance[column] = INT_MAX;
    int nearest = -1;
    int reached = 0;
    work->row_price[first] = 0;
    for (int row = (int)first; row >= 0; row = work->owner[nearest]) {
        int from = nearest;
        int base = reached - work->row_price[row];
        reached = INT_MAX;
        FOR_SQUARES (column, open) {
            int through = base + work->cost[row][column] - work->column_price[column];
            if (through < distance[column]) {
                distance[column] = through;
                before[column] = from;
            }
            if (distance[column] < reached) {
                reached = distance[column];
                nearest = (int)column;
            }
        }
        open &= ~bit_at((unsigned)nearest);
    }
    work->row_price[first] = reached;
    FOR_SQUARES (column, bits_below(work->columns) & ~open & ~bit_at((unsigned)nearest)) {
        work->row_price[work->owner[column]] += reached - distance[column];
        work->column_price[column] -= reached - distance[column];
    }
    for (int column = nearest; column >= 0; column = before[column])
        work->owner[column] = before[column] < 0 ? (int)first : work->owner[before[column]];
}

static int assign(Assignment *work) {
    for (unsigned column = 0; column < work->columns; column++) {
        work->owner[column] = -1;
        work->column_price[column] = 0;
    }
    for (unsigned row = 0; row < work->rows; row++)
        add_row(work, row);
    int total = 0;
    for (unsigned column = 0; column < work->columns; column++)
        total += work->owner[column] < 0 ? 0 : work->cost[work->owner[column]][column];
    return total;
}

static int priced(unsigned moves) {
    return moves == NO_ROUTE ? FORBIDDEN : (int)moves;
}

static int moves_to_post(const Muster *muster, unsigned kind, uint64_t from, uint64_t post) {
    if (kind == PAWN && muster->aim->pawn_takes[from][post] > muster->spare)
        return FORBIDDEN;
    return priced(muster->aim->settle[kind][from][post]);
}

/* A man who fills no post must still end somewhere, unless he is taken. */
static int least_moves(const Muster *muster, Assignment *work) {
    int total = 0;
    for (unsigned man = 0; man < muster->man_count; man++) {
        unsigned kind = muster->kinds[man];
        unsigned from = muster->squares[man];
        int idle = muster->may_lose && kind != KING ? 0 : priced(muster->aim->rest[kind][from]);
        total += idle;
        for (unsigned post = 0; post < muster->post_count; post++)
            work->cost[post][man] =
                (int16_t)(moves_to_post(muster, kind, from, muster->posts[post]) - idle);
    }
    return total + assign(work);
}

/* Whether the pawns can fill their posts with the captures that there are to share. */
static bool enough_captures(const Muster *muster, Assignment *work) {
    int takes = 0;
    for (unsigned man = 0; man < muster->man_count; man++)
        if (muster->kinds[man] == PAWN && work->owner[man] >= 0)
            takes += muster->aim->pawn_takes[muster->squares[man]][muster->posts[work->owner[man]]];
    if (takes <= muster->spare)
        return true;
    for (unsigned man = 0; man < muster->man_count; man++) {
        unsigned kind = muster->kinds[man];
        unsigned from = muster->squares[man];
        for (unsigned post = 0; post < muster->post_count; post++) {
            unsigned to = muster->posts[post];
            bool arrives = muster->aim->settle[kind][from][to] != NO_ROUTE;
            work->cost[post][man] =
                (int16_t)(kind == PAWN ? priced(muster->aim->pawn_takes[from][to])
                          : arrives    ? 0
                                       : FORBIDDEN);
        }
    }
    return assign(work) <= muster->spare;
}

static int moves_of_muster(const Muster *muster) {
    Assignment work;
    work.rows = muster->post_count;
    work.columns = muster->man_count;
    int moves = least_moves(muster, &work);
    return moves < FORBIDDEN && enough_captures(muster, &work) ? moves : GAME_NEVER;
}

static void shift_man(Muster *muster, unsigned kind, unsigned from, unsigned to) {
    for (unsigned man = 0; man < muster->man_count; man++)
        if (muster->squares[man] == from && muster->kinds[man] == kind)
            muster->squares[man] = (uint8_t)to;
}

/* Neither king nor rook has moved, so castling is the first move of both. */
static int moves_with_castling(const Muster *muster, uint64_t walls, unsigned king,
                               unsigned right) {
    unsigned rook = right == CASTLES_SHORT ? king + 3 : king - 4;
    unsigned to = right == CASTLES_SHORT ? king + 2 : king - 2;
    if (walls & (squares_between(king, rook) | bit_at(king) | bit_at(rook)))
        return GAME_NEVER;
    Muster castled = *muster;
    shift_man(&castled, KING, king, to);
    shift_man(&castled, ROOK, rook, (king + to) / 2);
    return 1 + moves_of_muster(&castled);
}

/* What the numbers of each kind demand. Each missing piece is a promotion. */
static Effort effort_by_numbers(const SideAim *own, const ChessPosition *board, unsigned side) {
    int men = (int)count_bits(board->sides[side]);
    int pawns = (int)count_bits(board_men(board, side, PAWN));
    int promotions = 0;
    int losses = 0;
    for (unsigned kind = KNIGHT; kind < KING; kind++) {
        int count = (int)count_bits(board_men(board, side, kind));
        promotions += MAX(0, own->least_of[kind] - count);
        losses += MAX(0, count - own->most_of[kind]);
    }
    losses = MAX(losses, men - own->most);
    if (men - losses < own->least || pawns - promotions < own->least_of[PAWN] ||
        own->least_of[KING] > own->most_of[KING])
        return (Effort){.moves = GAME_NEVER};
    int moves = 0;
    for (unsigned steps = 1; steps <= 6 && promotions > 0; steps++) {
        uint64_t rank = UINT64_C(0xff) << 8 * (side == WHITE ? 7 - steps : steps);
        int used = MIN(promotions, (int)count_bits(board_men(board, side, PAWN) & rank));
        moves += used * (int)MIN(steps, 5);
        promotions -= used;
    }
    return (Effort){.moves = (uint16_t)moves, .losses = (uint8_t)losses};
}

Effort effort_of(const Aim *aim, const ChessPosition *board, unsigned side, int spare) {
    const SideAim *own = &aim->sides[side];
    Effort effort = effort_by_numbers(own, board, side);
    if (effort.moves == GAME_NEVER)
        return effort;
    Muster muster = {
        .aim = own, .spare = spare, .may_lose = (int)count_bits(board->sides[side]) > own->least};
    FOR_SQUARES (at, board->sides[side] & ~aim->walls) {
        muster.kinds[muster.man_count] = (uint8_t)board_kind_at(board, at);
        muster.squares[muster.man_count++] = (uint8_t)at;
    }
    FOR_SQUARES (at, own->required & ~(aim->walls & board->sides[side]))
        muster.posts[muster.post_count++] = (uint8_t)at;
    int moves = moves_of_muster(&muster);
    for (unsigned right = CASTLES_SHORT; right <= CASTLES_LONG && moves > 1; right++)
        if (board->castling >> 2 * side & right) {
            int castled = moves_with_castling(&muster, aim->walls, side == WHITE ? 4 : 60, right);
            moves = MIN(moves, castled);
        }
    effort.moves = (uint16_t)MAX(effort.moves, moves);
    return effort;
}
