#include "mate/game/aim.h"

#include <string.h>

static unsigned value_bit(unsigned side, unsigned kind) {
    return 1U << chess_value((Side)side, (ChessKind)kind);
}

static unsigned side_values(unsigned side) {
    return value_bit(side, PAWN) * ((1U << CHESS_KINDS) - 1);
}

static void read_squares(SideAim *own, const ChessTarget *target, unsigned side) {
    for (unsigned square = 0; square < SQUARES; square++) {
        unsigned accepts = target->accepts[square];
        if (!(accepts & ~side_values(side))) {
            own->required |= bit_at(square);
            own->least++;
        }
        own->most += (accepts & side_values(side)) != 0;
        for (unsigned kind = 0; kind < CHESS_KINDS; kind++) {
            own->least_of[kind] += accepts == value_bit(side, kind);
            if (accepts & value_bit(side, kind)) {
                own->allowed[kind] |= bit_at(square);
                own->most_of[kind]++;
            }
        }
    }
}

static void read_count(Aim *aim, const ChessPosition *start, MenCount count) {
    unsigned all = side_values(WHITE) | side_values(BLACK);
    if (count.values & ~all)
        return;
    aim->least = MAX(aim->least, count.least);
    if (count.values == all)
        aim->most = MIN(aim->most, count.most);
    for (unsigned side = 0; side < 2; side++) {
        SideAim *own = &aim->sides[side];
        bool shared = count.values & side_values(side ^ 1);
        int others = shared ? (int)count_bits(start->sides[side ^ 1]) : 0;
        own->least = MAX(own->least, count.least - others);
        if (!(side_values(side) & ~count.values))
            own->most = MIN(own->most, count.most);
        for (unsigned kind = 0; kind < CHESS_KINDS; kind++) {
            if (count.values & value_bit(side, kind))
                own->most_of[kind] = MIN(own->most_of[kind], count.most);
            if (count.values == value_bit(side, kind))
                own->least_of[kind] = MAX(own->least_of[kind], count.least);
        }
    }
}

static void reconcile_counts(SideAim *own, int kings) {
    own->least_of[KING] = MAX(own->least_of[KING], kings);
    own->most_of[KING] = MIN(own->most_of[KING], kings);
    int least = 0;
    int most = 0;
    for (unsigned kind = 0; kind < CHESS_KINDS; kind++) {
        least += own->least_of[kind];
        most += own->most_of[kind];
        if (own->most_of[kind] == 0)
            own->allowed[kind] = 0;
    }
    own->least = MAX(own->least, least);
    own->most = MIN(own->most, most);
}

uint64_t aim_steps(const Aim *aim, const ChessPosition *start, unsigned side, unsigned kind,
                   uint64_t from) {
    uint64_t steps = piece_attacks(kind, from, aim->walls) & ~aim->walls;
    if (kind == KING)
        steps &= ~pawn_attacks(side ^ 1, aim->walls & board_men(start, side ^ 1, PAWN));
    return steps;
}

uint64_t aim_region(const Aim *aim, unsigned side, unsigned kind, uint64_t from) {
    uint64_t region = 0;
    for (unsigned to = 0; to < SQUARES; to++)
        if (aim->sides[side].travel[kind][from][to] != NO_ROUTE)
            region |= bit_at(to);
    return region;
}

static uint64_t pawn_steps(const Aim *aim, unsigned side, uint64_t from) {
    uint64_t pawn = bit_at((unsigned)from);
    uint64_t steps = squares_ahead(side, pawn) & ~aim->walls;
    if (from / 8 == (side == WHITE ? 1 : 6))
        steps |= squares_ahead(side, steps);
    return (steps | pawn_attacks(side, pawn)) & ~aim->walls;
}

static void flood(const uint64_t *steps, SquareTable table) {
    memset(table, NO_ROUTE, sizeof(SquareTable));
    for (unsigned from = 0; from < SQUARES; from++) {
        uint64_t seen = 0;
        uint8_t moves = 0;
        for (uint64_t front = bit_at(from); front; moves++) {
            uint64_t next = 0;
            FOR_SQUARES (at, front) {
                table[from][at] = moves;
                next |= steps[at];
            }
            seen |= front;
            front = next & ~seen;
        }
    }
}

static void lower(uint8_t *entry, int value) {
    if (value < *entry)
        *entry = (uint8_t)value;
}

/* Adds the journeys on which a pawn is promoted at `end` to those on which he is not. */
static void add_promotions(SideAim *own, unsigned from, uint64_t end, int moves, int takes) {
    for (unsigned kind = KNIGHT; kind <= QUEEN; kind++)
        for (unsigned to = 0; to < SQUARES; to++) {
            lower(&own->travel[PAWN][from][to], moves + own->travel[kind][end][to]);
            lower(&own->settle[PAWN][from][to], moves + own->settle[kind][end][to]);
            if (own->settle[kind][end][to] != NO_ROUTE)
                lower(&own->pawn_takes[from][to], takes);
        }
}

static void measure_pawn(const Aim *aim, SideAim *own, unsigned side, unsigned from) {
    uint8_t takes[SQUARES];
    memset(takes, NO_ROUTE, sizeof takes);
    takes[from] = 0;
    for (unsigned i = 0; i < SQUARES; i++) {
        unsigned at = side == WHITE ? i : SQUARES - 1 - i;
        if (takes[at] != NO_ROUTE)
            FOR_SQUARES (to, pawn_steps(aim, side, at))
                lower(&takes[to], takes[at] + (to % 8 != at % 8));
    }
    uint8_t walk[SQUARES];
    memcpy(walk, own->travel[PAWN][from], sizeof walk);
    memcpy(own->pawn_takes[from], takes, sizeof takes);
    FOR_SQUARES (to, ~own->allowed[PAWN])
        own->pawn_takes[from][to] = NO_ROUTE;
    FOR_SQUARES (end, side == WHITE ? UINT64_C(0xff) << 56 : 0xff)
        if (walk[end] != NO_ROUTE)
            add_promotions(own, from, end, walk[end], takes[end]);
}

static void measure(Aim *aim, const ChessPosition *start, unsigned side) {
    SideAim *own = &aim->sides[side];
    for (unsigned kind = 0; kind < CHESS_KINDS; kind++) {
        uint64_t steps[SQUARES];
        for (unsigned from = 0; from < SQUARES; from++)
            steps[from] = kind == PAWN ? pawn_steps(aim, side, from)
                                       : aim_steps(aim, start, side, kind, from);
        flood(steps, own->travel[kind]);
        memcpy(own->settle[kind], own->travel[kind], sizeof(SquareTable));
        for (unsigned from = 0; from < SQUARES; from++)
            FOR_SQUARES (to, ~own->allowed[kind])
                own->settle[kind][from][to] = NO_ROUTE;
    }
    for (unsigned from = 0; from < SQUARES; from++)
        measure_pawn(aim, own, side, from);
    memset(own->rest, NO_ROUTE, sizeof own->rest);
    for (unsigned kind = 0; kind < CHESS_KINDS; kind++)
        for (unsigned from = 0; from < SQUARES; from++)
            FOR_SQUARES (to, ~own->required)
                lower(&own->rest[kind][from], own->settle[kind][from][to]);
}

static void draw_rings(SideAim *own) {
    for (unsigned kind = 0; kind < CHESS_KINDS; kind++)
        for (unsigned from = 0; from < SQUARES; from++) {
            uint64_t *rings = own->within[kind][from];
            for (unsigned to = 0; to < SQUARES; to++)
                if (own->travel[kind][from][to] < AIM_RINGS)
                    rings[own->travel[kind][from][to]] |= bit_at(to);
            for (unsigned moves = 1; moves < AIM_RINGS; moves++)
                rings[moves] |= rings[moves - 1];
        }
}

static int spare_men(const Aim *aim, const ChessPosition *start, unsigned side) {
    return (int)count_bits(start->sides[side]) - aim->sides[side].least;
}

/* The men who stand where the target wants their kind and no other. */
static uint64_t men_in_place(const Aim *aim, const ChessPosition *start, unsigned side) {
    uint64_t men = 0;
    FOR_SQUARES (at, start->sides[side] & ~aim->walls)
        if (aim->target->accepts[at] == value_bit(side, board_kind_at(start, at)))
            men |= bit_at((unsigned)at);
    return men;
}

/* A man in place is a wall if he could neither come back nor be replaced. */
static uint64_t more_walls(const Aim *aim, const ChessPosition *start, unsigned side) {
    uint64_t placed = men_in_place(aim, start, side);
    uint64_t walls = placed & start->kinds[PAWN];
    FOR_SQUARES (to, walls)
        FOR_SQUARES (from, board_men(start, side, PAWN) & ~aim->walls & ~bit_at((unsigned)to))
            if (aim->sides[side].pawn_takes[from][to] <= spare_men(aim, start, side ^ 1))
                walls &= ~bit_at((unsigned)to);
    /* Where none can be taken, pieces also shut each other in. */
    bool all_survive = spare_men(aim, start, side) == 0;
    uint64_t shut =
        placed & ~start->kinds[PAWN] & (side == WHITE ? bits_below(56) : ~bits_below(8));
    for (uint64_t before = 0; before != shut;) {
        before = shut;
        FOR_SQUARES (at, before)
            if (piece_attacks(board_kind_at(start, at), at, UINT64_MAX) & ~aim->walls &
                ~(all_survive ? shut : 0))
                shut &= ~bit_at((unsigned)at);
    }
    return walls | shut;
}

static bool keeps_step(const Aim *aim, const ChessPosition *start, unsigned side) {
    uint64_t men = start->sides[side] & ~aim->walls;
    bool may_castle = start->castling >> 2 * side & 3 && men & start->kinds[KING];
    if (may_castle || men & start->kinds[PAWN] ||
        count_bits(aim->sides[side].required) != count_bits(start->sides[side]))
        return false;
    FOR_SQUARES (man, men) {
        unsigned kind = board_kind_at(start, man);
        FOR_SQUARES (at, aim_region(aim, side, kind, man))
            if (aim_steps(aim, start, side, kind, at) &
                (AIM_LIGHT_SQUARES >> at & 1 ? AIM_LIGHT_SQUARES : ~AIM_LIGHT_SQUARES))
                return false;
    }
    return true;
}

void aim_init(Aim *aim, const ChessPosition *start, const ChessTarget *target) {
    memset(aim, 0, sizeof *aim);
    aim->target = target;
    aim->most = SQUARES;
    for (unsigned side = 0; side < 2; side++)
        read_squares(&aim->sides[side], target, side);
    for (uint32_t i = 0; i < target->count_count; i++)
        read_count(aim, start, target->counts[i]);
    for (unsigned side = 0; side < 2; side++)
        reconcile_counts(&aim->sides[side], board_men(start, side, KING) != 0);
    for (uint64_t found = 1; found;) {
        measure(aim, start, WHITE);
        measure(aim, start, BLACK);
        found = more_walls(aim, start, WHITE) | more_walls(aim, start, BLACK);
        aim->walls |= found;
    }
    for (unsigned side = 0; side < 2; side++) {
        aim->sides[side].keeps_step = keeps_step(aim, start, side);
        draw_rings(&aim->sides[side]);
    }
}
