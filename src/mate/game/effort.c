#include "mate/game/effort.h"

#include "mate/game/assignment.h"

#include <stdlib.h>

/* Dearer than any assignment that can be carried out. */
enum { FORBIDDEN = 8192 };

/* The men who can move, and the squares that they must fill. */
typedef struct Muster {
    const SideAim *aim;
    unsigned side;
    int spare;
    uint64_t danger; /* where they may be taken */
    int spent;       /* on castling */
    unsigned man_count, post_count;
    uint8_t kinds[SQUARES], squares[SQUARES], posts[SQUARES];
} Muster;

static int priced(unsigned moves) {
    return moves == NO_ROUTE ? FORBIDDEN : (int)moves;
}

static int moves_to_post(const Muster *muster, unsigned kind, uint64_t from, uint64_t post) {
    if (kind == PAWN && muster->aim->pawn_takes[from][post] > muster->spare)
        return FORBIDDEN;
    return priced(muster->aim->settle[kind][from][post]);
}

static int moves_to_promote(unsigned side, uint64_t from) {
    return MIN(5, (int)(side == WHITE ? 7 - from / 8 : from / 8));
}

static int files_apart(uint64_t first, uint64_t second) {
    return abs((int)(first % 8) - (int)(second % 8));
}

static uint64_t within(const SideAim *own, unsigned kind, uint64_t from, int moves) {
    return moves < AIM_RINGS ? own->within[kind][from][moves] : UINT64_MAX;
}

static int moves_into_danger(const Muster *muster, unsigned kind, uint64_t from) {
    int moves = 0;
    for (;; moves++) {
        uint64_t met = within(muster->aim, kind, from, moves) & muster->danger;
        if (met && (kind != PAWN || moves >= moves_to_promote(muster->side, from)))
            return moves;
        FOR_SQUARES (at, met)
            if (files_apart(from, at) <= muster->spare)
                return moves;
    }
}

/* A man who fills no post must still end somewhere, or else go where he can be taken. */
static int moves_without_post(const Muster *muster, unsigned kind, uint64_t from) {
    int rest = priced(muster->aim->rest[kind][from]);
    int taken = muster->danger && kind != KING ? moves_into_danger(muster, kind, from) : FORBIDDEN;
    return MIN(rest, taken);
}

static int least_moves(const Muster *muster, Assignment *work) {
    work->rows = muster->post_count;
    work->columns = muster->man_count;
    int total = muster->spent;
    for (unsigned man = 0; man < muster->man_count; man++) {
        unsigned kind = muster->kinds[man];
        unsigned from = muster->squares[man];
        int idle = moves_without_post(muster, kind, from);
        total += idle;
        for (unsigned post = 0; post < muster->post_count; post++)
            work->cost[post][man] =
                (int16_t)(moves_to_post(muster, kind, from, muster->posts[post]) - idle);
    }
    return total + assignment_solve(work);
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
    return assignment_solve(work) <= muster->spare;
}

static int moves_of_muster(const Muster *muster) {
    Assignment work;
    int moves = least_moves(muster, &work);
    return moves < FORBIDDEN && enough_captures(muster, &work) ? moves : GAME_NEVER;
}

static void shift_man(Muster *muster, unsigned kind, unsigned from, unsigned to) {
    for (unsigned man = 0; man < muster->man_count; man++)
        if (muster->squares[man] == from && muster->kinds[man] == kind)
            muster->squares[man] = (uint8_t)to;
}

/* Neither king nor rook has moved, so castling is the first move of both. */
static bool castle(Muster *muster, uint64_t walls, unsigned right) {
    unsigned king = muster->side == WHITE ? 4 : 60;
    unsigned rook = right == CASTLES_SHORT ? king + 3 : king - 4;
    unsigned to = right == CASTLES_SHORT ? king + 2 : king - 2;
    shift_man(muster, KING, king, to);
    shift_man(muster, ROOK, rook, (king + to) / 2);
    muster->spent = 1;
    return !(walls & (squares_between(king, rook) | bit_at(king) | bit_at(rook)));
}

enum { MOST_MUSTERS = 3 };

/* The men as they stand, and as they would after castling on either wing. */
static unsigned list_musters(const Aim *aim, const ChessPosition *board, unsigned side, int spare,
                             uint64_t danger, Muster *musters) {
    const SideAim *own = &aim->sides[side];
    bool may_lose = (int)count_bits(board->sides[side]) > own->least;
    Muster *plain = musters;
    *plain = (Muster){.aim = own, .side = side, .spare = spare, .danger = may_lose ? danger : 0};
    FOR_SQUARES (at, board->sides[side] & ~aim->walls) {
        plain->kinds[plain->man_count] = (uint8_t)board_kind_at(board, at);
        plain->squares[plain->man_count++] = (uint8_t)at;
    }
    FOR_SQUARES (at, own->required & ~aim->walls)
        plain->posts[plain->post_count++] = (uint8_t)at;
    unsigned count = 1;
    for (unsigned right = CASTLES_SHORT; right <= CASTLES_LONG; right++)
        if (board->castling >> 2 * side & right) {
            musters[count] = *plain;
            count += castle(&musters[count], aim->walls, right);
        }
    return count;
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
    Effort effort = effort_by_numbers(&aim->sides[side], board, side);
    if (effort.moves == GAME_NEVER)
        return effort;
    Muster musters[MOST_MUSTERS];
    unsigned count = list_musters(aim, board, side, spare, UINT64_MAX, musters);
    int least = GAME_NEVER;
    for (unsigned i = 0; i < count && least > 1; i++) {
        int moves = moves_of_muster(&musters[i]);
        least = MIN(least, moves);
    }
    effort.moves = (uint16_t)MAX(effort.moves, least);
    return effort;
}

/* Where a pawn could take a man, on a journey of at most `moves` to a post or to NO_SQUARE. */
static uint64_t pawn_strikes(const Muster *muster, uint64_t from, unsigned post, int moves) {
    const SideAim *own = muster->aim;
    if (moves >= moves_to_promote(muster->side, from))
        return UINT64_MAX;
    uint64_t strikes = 0;
    FOR_SQUARES (at, within(own, PAWN, from, moves - 1))
        FOR_SQUARES (to, pawn_attacks(muster->side, bit_at((unsigned)at))) {
            bool free = post == NO_SQUARE;
            if (files_apart(from, at) + 1 + (free ? 0 : files_apart(to, post)) <= muster->spare &&
                (free || own->travel[PAWN][from][at] + 1 + own->settle[PAWN][to][post] <= moves))
                strikes |= bit_at((unsigned)to);
        }
    uint64_t passed = strikes & UINT64_C(0xff) << (muster->side == WHITE ? 40 : 16);
    return strikes | squares_ahead(muster->side ^ 1, passed);
}

static uint64_t strikes_on_journey(const Muster *muster, uint64_t man, unsigned post, int moves) {
    unsigned kind = muster->kinds[man];
    unsigned from = muster->squares[man];
    if (moves <= 0)
        return 0;
    if (kind == PAWN)
        return pawn_strikes(muster, from, post, moves);
    uint64_t strikes = 0;
    for (int out = 1; out <= moves; out++)
        strikes |= within(muster->aim, kind, from, out) & ~(out == 1 ? bit_at(from) : 0) &
                   (post == NO_SQUARE ? UINT64_MAX : within(muster->aim, kind, post, moves - out));
    return strikes;
}

static uint64_t strikes_with_slack(const Muster *muster, Assignment *work, int slack) {
    assignment_price_releases(work);
    uint64_t strikes = 0;
    for (unsigned man = 0; man < muster->man_count; man++) {
        unsigned kind = muster->kinds[man];
        unsigned from = muster->squares[man];
        if (muster->post_count < muster->man_count && work->release[man] <= slack) {
            int moves = moves_without_post(muster, kind, from);
            if (moves < FORBIDDEN)
                strikes |=
                    strikes_on_journey(muster, man, NO_SQUARE, moves + slack - work->release[man]);
        }
        for (unsigned held = 0; held < muster->man_count; held++) {
            if (work->owner[held] < 0)
                continue;
            unsigned post = muster->posts[work->owner[held]];
            int moves = moves_to_post(muster, kind, from, post);
            int left = moves < FORBIDDEN ? slack - assignment_surcharge(work, held, man) : -1;
            if (left >= 0)
                strikes |= strikes_on_journey(muster, man, post, moves + left);
        }
    }
    return strikes;
}

Sortie effort_sortie(const Aim *aim, const ChessPosition *board, unsigned side, int spare,
                     int moves, uint64_t danger) {
    Muster musters[MOST_MUSTERS];
    unsigned count = list_musters(aim, board, side, spare, danger, musters);
    Sortie sortie = {0};
    for (unsigned i = 0; i < count; i++) {
        Assignment work;
        int needed = least_moves(&musters[i], &work);
        if (needed > moves || needed >= FORBIDDEN)
            continue;
        sortie.possible = true;
        if (spare > 0)
            sortie.strikes |= strikes_with_slack(&musters[i], &work, moves - needed);
    }
    return sortie;
}
