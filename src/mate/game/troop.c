#include "mate/game/troop.h"

#include <stdlib.h>

/* A key has a word for each bit of a piece's kind. */
enum { PLANES = 3 };
typedef struct TroopKey {
    uint64_t planes[PLANES];
} TroopKey;

typedef struct Listing {
    Troop *troop;
    Budget *budget;
    const Aim *aim;
    const ChessPosition *start;
    unsigned side;
    bool failed;
} Listing;

static TroopKey key_in(const Troop *troop, const ChessPosition *board, unsigned side) {
    TroopKey key = {{0}};
    for (unsigned kind = KNIGHT; kind <= KING; kind++)
        for (unsigned plane = 0; plane < PLANES; plane++)
            if (kind >> plane & 1)
                key.planes[plane] |= board_men(board, side, kind) & troop->zones[kind];
    return key;
}

static TroopKey key_numbered(const Troop *troop, uint32_t number) {
    TroopKey key;
    key_copy(key.planes, keyset_key(&troop->keys, number), PLANES);
    return key;
}

static uint64_t occupied_in(TroopKey key) {
    return key.planes[0] | key.planes[1] | key.planes[2];
}

static unsigned kind_in(TroopKey key, uint64_t square) {
    unsigned kind = 0;
    for (unsigned plane = 0; plane < PLANES; plane++)
        kind |= (unsigned)(key.planes[plane] >> square & 1) << plane;
    return kind;
}

static TroopKey toggled(TroopKey key, unsigned kind, uint64_t squares) {
    for (unsigned plane = 0; plane < PLANES; plane++)
        key.planes[plane] ^= kind >> plane & 1 ? squares : 0;
    return key;
}

static void add_arrival(Listing *listing, TroopKey after, Arrival arrival) {
    Troop *troop = listing->troop;
    arrival.after = keyset_add(&troop->keys, after.planes);
    if (arrival.after != NO_KEY &&
        budget_reserve(listing->budget, &troop->arrivals, &troop->arrival_capacity,
                       troop->arrival_count + 1, sizeof arrival))
        troop->arrivals[troop->arrival_count++] = arrival;
    else
        listing->failed = true;
}

/* Rights are not followed: any that the start has are taken to last. */
static void add_castling(Listing *listing, uint32_t number, unsigned right) {
    TroopKey key = key_numbered(listing->troop, number);
    unsigned king = listing->side == WHITE ? 4 : 60;
    unsigned rook = right == CASTLES_SHORT ? king + 3 : king - 4;
    unsigned to = right == CASTLES_SHORT ? king + 2 : king - 2;
    uint64_t between = squares_between(king, rook);
    if (!(listing->start->castling >> 2 * listing->side & right) || kind_in(key, king) != KING ||
        kind_in(key, rook) != ROOK || between & (occupied_in(key) | listing->aim->walls))
        return;
    key = toggled(key, KING, bit_at(king) | bit_at(to));
    key = toggled(key, ROOK, bit_at(rook) | bit_at((king + to) / 2));
    add_arrival(listing, key,
                (Arrival){.clear = between | bit_at(king) | bit_at(rook),
                          .before = number,
                          .kind = ARRIVAL_CASTLING});
}

static void add_departures(Listing *listing, uint32_t number) {
    TroopKey key = key_numbered(listing->troop, number);
    uint64_t occupied = occupied_in(key);
    FOR_SQUARES (from, occupied) {
        unsigned kind = kind_in(key, from);
        uint64_t left = bit_at((unsigned)from);
        TroopKey without = toggled(key, kind, left);
        if (kind != KING)
            add_arrival(listing, without,
                        (Arrival){.before = number, .square = (Square)from, .kind = ARRIVAL_LOSS});
        FOR_SQUARES (to, aim_steps(listing->aim, listing->start, listing->side, kind, from) &
                             piece_attacks(kind, from, occupied) & ~occupied)
            add_arrival(listing, toggled(without, kind, bit_at((unsigned)to)),
                        (Arrival){.clear = left | squares_between(from, to),
                                  .before = number,
                                  .square = (Square)to,
                                  .kind = ARRIVAL_MOVE});
    }
    add_castling(listing, number, CASTLES_SHORT);
    add_castling(listing, number, CASTLES_LONG);
}

static int compare_arrivals(const void *first, const void *second) {
    const Arrival *a = first;
    const Arrival *b = second;
    uint64_t x = (uint64_t)a->after << 16 | (uint64_t)a->kind << 8 | a->square;
    uint64_t y = (uint64_t)b->after << 16 | (uint64_t)b->kind << 8 | b->square;
    return (x > y) - (x < y);
}

static bool suits(const SideAim *own, TroopKey key, uint64_t duty) {
    int counts[CHESS_KINDS] = {0};
    FOR_SQUARES (at, occupied_in(key)) {
        unsigned kind = kind_in(key, at);
        if (!(own->allowed[kind] >> at & 1) || ++counts[kind] > own->most_of[kind])
            return false;
    }
    return !(duty & ~occupied_in(key));
}

static void index_arrivals(Troop *troop, const SideAim *own, uint64_t duty) {
    if (troop->arrival_count > 0)
        qsort(troop->arrivals, troop->arrival_count, sizeof(Arrival), compare_arrivals);
    const Arrival *arrivals = troop->arrivals;
    uint32_t next = 0;
    for (uint32_t number = 0; number < troop->keys.count; number++) {
        TroopKey key = key_numbered(troop, number);
        Arrangement *arrangement = &troop->arrangements[number];
        *arrangement = (Arrangement){occupied_in(key), 0, next, next, suits(own, key, duty)};
        for (; next < troop->arrival_count && arrivals[next].after == number; next++)
            if (arrivals[next].kind == ARRIVAL_LOSS)
                arrangement->lost_at |= bit_at(arrivals[next].square);
            else
                arrangement->first_loss++;
    }
    troop->arrangements[troop->keys.count].first_move = next;
}

bool troop_list(Troop *troop, Budget *budget, const Aim *aim, const ChessPosition *start,
                unsigned side, uint64_t duty, uint32_t most) {
    Listing listing = {troop, budget, aim, start, side, false};
    troop->keys = (KeySet){.budget = budget, .words = PLANES};
    TroopKey first = key_in(troop, start, side);
    if (keyset_add(&troop->keys, first.planes) == NO_KEY)
        return false;
    for (uint32_t number = 0; number < troop->keys.count; number++) {
        add_departures(&listing, number);
        if (listing.failed || troop->keys.count > most)
            return false;
    }
    troop->arrangements = budget_alloc(budget, (size_t)troop->keys.count + 1, sizeof(Arrangement));
    if (!troop->arrangements)
        return false;
    index_arrivals(troop, &aim->sides[side], duty);
    return true;
}

uint32_t troop_find(const Troop *troop, const ChessPosition *board, unsigned side) {
    TroopKey key = key_in(troop, board, side);
    return keyset_find(&troop->keys, key.planes);
}

void troop_free(Troop *troop, Budget *budget) {
    if (troop->keys.budget)
        keyset_free(&troop->keys);
    budget_free(budget, troop->arrangements);
    budget_free(budget, troop->arrivals);
}
