#include "mate/game/siege.h"

#include "mate/game/effort.h"

#include <string.h>

enum { MOST_ARRANGEMENTS = 1 << 16, MOST_PAIRS = 1 << 25, CONFINED_SQUARES = 24 };

/* One table, while it is filled backwards from the target. */
typedef struct Flood {
    const Troop *raiders, *garrison;
    size_t width;
    uint8_t *plies;
    bool last_may_vanish;
} Flood;

/* The recursion is as deep as there are raiders. */
static void mark(const Flood *flood, uint32_t raid, uint32_t guard, uint8_t plies) {
    uint8_t *entry = &flood->plies[raid * flood->width + guard];
    if (*entry <= plies)
        return;
    *entry = plies;
    const Arrangement *raiders = &flood->raiders->arrangements[raid];
    if (!raiders->occupied && !flood->last_may_vanish)
        return;
    for (uint32_t i = raiders->first_loss; i < raiders[1].first_move; i++) {
        const Arrival *loss = &flood->raiders->arrivals[i];
        if (!(flood->garrison->arrangements[guard].occupied >> loss->square & 1))
            mark(flood, loss->before, guard, plies);
    }
}

/* Takes back each move of one troop, with and without a capture from the other. */
ALWAYS_INLINE void take_back(const Flood *flood, bool by_raiders, uint32_t own, uint32_t other,
                             uint8_t plies) {
    const Troop *movers = by_raiders ? flood->raiders : flood->garrison;
    const Troop *victims = by_raiders ? flood->garrison : flood->raiders;
    const Arrangement *now = &movers->arrangements[own];
    const Arrangement *enemy = &victims->arrangements[other];
    size_t stride = by_raiders ? flood->width : 1;
    const uint8_t *line = flood->plies + other * (by_raiders ? 1 : flood->width);
    for (uint32_t i = now->first_move; i < now->first_loss; i++) {
        const Arrival *move = &movers->arrivals[i];
        if (move->clear & enemy->occupied)
            continue;
        if (line[move->before * stride] > plies)
            mark(flood, by_raiders ? move->before : other, by_raiders ? other : move->before,
                 plies);
        if (move->kind != ARRIVAL_MOVE || !(enemy->lost_at >> move->square & 1))
            continue;
        for (uint32_t j = enemy->first_loss; j < enemy[1].first_move; j++) {
            const Arrival *loss = &victims->arrivals[j];
            if (loss->square == move->square)
                mark(flood, by_raiders ? move->before : loss->before,
                     by_raiders ? loss->before : move->before, plies);
        }
    }
}

static bool fill(const Flood *flood, Budget *budget) {
    uint32_t height = flood->raiders->keys.count;
    const Arrangement *raiders = flood->raiders->arrangements;
    const Arrangement *garrison = flood->garrison->arrangements;
    memset(flood->plies, NO_ROUTE, height * flood->width);
    for (uint32_t raid = 0; raid < height; raid++)
        for (uint32_t guard = 0; guard < flood->width && raiders[raid].final; guard++)
            if (garrison[guard].final && !(raiders[raid].occupied & garrison[guard].occupied))
                mark(flood, raid, guard, 0);
    for (int plies = 0; plies < NO_ROUTE - 1; plies++) {
        bool any = false;
        for (uint32_t raid = 0; raid < height; raid++) {
            if (raid % 16 == 0 && budget_spent(budget))
                return false;
            const uint8_t *row = flood->plies + raid * flood->width;
            const uint8_t *end = row + flood->width;
            for (const uint8_t *at = row; (at = memchr(at, plies, (size_t)(end - at))); at++) {
                take_back(flood, true, raid, (uint32_t)(at - row), (uint8_t)(plies + 1));
                take_back(flood, false, (uint32_t)(at - row), raid, (uint8_t)(plies + 1));
                any = true;
            }
        }
        if (!any)
            return true;
    }
    return false;
}

static bool tabulate(Siege *siege, Budget *budget, unsigned side) {
    Flood flood = {&siege->raiders[side], &siege->garrisons[side ^ 1],
                   siege->garrisons[side ^ 1].keys.count, NULL, false};
    size_t pairs = flood.width * flood.raiders->keys.count;
    siege->plies[side] = budget_alloc(budget, pairs, sizeof *siege->plies[side]);
    flood.plies = budget_alloc(budget, pairs, 1);
    bool filled = siege->plies[side] && flood.plies;
    for (unsigned strict = 0; strict < 2 && filled; strict++) {
        flood.last_may_vanish = !strict;
        filled = fill(&flood, budget);
        for (size_t i = 0; i < pairs; i++)
            siege->plies[side][i][strict] = flood.plies[i];
    }
    budget_free(budget, flood.plies);
    return filled;
}

static uint64_t whole_zone(const Troop *troop) {
    uint64_t zone = 0;
    for (unsigned kind = 0; kind < CHESS_KINDS; kind++)
        zone |= troop->zones[kind];
    return zone;
}

/* False unless a man's kind and square tell his troop, castling stays within a troop and its zones,
 * and the garrisons cannot meet. */
static bool divide(Siege *siege, const Aim *aim, const ChessPosition *start) {
    for (unsigned side = 0; side < 2; side++) {
        Troop *raiders = &siege->raiders[side];
        Troop *garrison = &siege->garrisons[side];
        FOR_SQUARES (at, start->sides[side] & ~aim->walls) {
            unsigned kind = board_kind_at(start, at);
            uint64_t region = aim_region(aim, side, kind, at);
            Troop *troop = count_bits(region) <= CONFINED_SQUARES ? garrison : raiders;
            troop->men |= bit_at((unsigned)at);
            troop->zones[kind] |= region;
        }
        for (unsigned kind = 0; kind < CHESS_KINDS; kind++)
            if (raiders->zones[kind] & garrison->zones[kind])
                return false;
        uint64_t castlers = start->kinds[KING] | start->kinds[ROOK];
        if (start->castling >> 2 * side & 3 && raiders->men & castlers && garrison->men & castlers)
            return false;
    }
    return !(whole_zone(&siege->garrisons[WHITE]) & whole_zone(&siege->garrisons[BLACK]));
}

/* The squares that a side must fill and that this troop of it cannot. */
static uint64_t left_by(const Aim *aim, const Troop *troop, unsigned side) {
    uint64_t duty = aim->sides[side].required & ~aim->walls;
    for (unsigned kind = 0; kind < CHESS_KINDS; kind++)
        duty &= ~(troop->zones[kind] & aim->sides[side].allowed[kind]);
    return duty;
}

static bool list_half(Siege *siege, Budget *budget, const Aim *aim, const ChessPosition *start,
                      unsigned side) {
    unsigned enemy = side ^ 1;
    Troop *garrison = &siege->garrisons[enemy];
    return troop_list(garrison, budget, aim, start, enemy,
                      left_by(aim, &siege->raiders[enemy], enemy), MOST_ARRANGEMENTS) &&
           troop_list(&siege->raiders[side], budget, aim, start, side,
                      left_by(aim, &siege->garrisons[side], side),
                      MIN(MOST_ARRANGEMENTS, MOST_PAIRS / garrison->keys.count));
}

Siege *siege_new(Budget *budget, const Aim *aim, const ChessPosition *start) {
    if (start->kinds[PAWN] & ~aim->walls)
        return NULL;
    Siege *siege = budget_alloc(budget, 1, sizeof *siege);
    if (siege && divide(siege, aim, start) && list_half(siege, budget, aim, start, WHITE) &&
        list_half(siege, budget, aim, start, BLACK) && tabulate(siege, budget, WHITE) &&
        tabulate(siege, budget, BLACK))
        return siege;
    siege_free(siege, budget);
    return NULL;
}

void siege_free(Siege *siege, Budget *budget) {
    for (unsigned side = 0; siege && side < 2; side++) {
        troop_free(&siege->raiders[side], budget);
        troop_free(&siege->garrisons[side], budget);
        budget_free(budget, siege->plies[side]);
    }
    budget_free(budget, siege);
}

SiegePlace siege_place(const Siege *siege, const ChessPosition *board, unsigned side) {
    const Troop *raiders = &siege->raiders[side];
    uint32_t raid = troop_find(raiders, board, side);
    return (SiegePlace){raid, troop_find(&siege->garrisons[side], board, side),
                        raid != NO_KEY && raiders->arrangements[raid].occupied};
}

static int sum_of(unsigned first, unsigned second) {
    return first == NO_ROUTE || second == NO_ROUTE ? GAME_NEVER : (int)(first + second);
}

/* Of the two sides' last raiders, the one who lives longer cannot be taken by a raider. */
int siege_plies(const Siege *siege, SiegePlace white, SiegePlace black) {
    if (MAX(white.raiders, white.garrison) == NO_KEY ||
        MAX(black.raiders, black.garrison) == NO_KEY)
        return 0;
    const uint8_t *first =
        siege->plies[WHITE][white.raiders * siege->garrisons[BLACK].keys.count + black.garrison];
    const uint8_t *second =
        siege->plies[BLACK][black.raiders * siege->garrisons[WHITE].keys.count + white.garrison];
    if (!white.raiding || !black.raiding)
        return sum_of(first[1], second[1]);
    return MIN(sum_of(first[0], second[1]), sum_of(first[1], second[0]));
}
