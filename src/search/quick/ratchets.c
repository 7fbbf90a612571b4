#include "search/quick/ratchets.h"

#include "base/keyset.h"

enum { MOST_CELLS = 512 };

/* How many pieces the region may end with, or -1 if it could never hold more than that. */
static int32_t room_in(const Aim *aim, Value value, const uint64_t *region) {
    int32_t supply = (int32_t)aim->supply[value];
    int32_t size = 0;
    int32_t allowed = 0;
    int32_t spare = supply;
    for (Cell cell = 0; cell < aim->terrain->puzzle->cell_count; cell++) {
        bool inside = bitset_has(region, cell);
        size += inside;
        allowed += inside && aim_allows(aim, cell, value);
        spare -= !inside && aim_needs(aim, cell, value);
    }
    int32_t room = MIN(allowed, spare);
    return room < MIN(size, supply) ? room : -1;
}

/* For each cell: all that can be reached from it, and all from which it cannot be reached. */
static bool collect_regions(KeySet *regions, const Aim *aim, Value value) {
    uint32_t cells = aim->terrain->puzzle->cell_count;
    for (Cell pivot = 0; pivot < cells; pivot++) {
        uint64_t below[MOST_CELLS / 64] = {0};
        uint64_t aside[MOST_CELLS / 64] = {0};
        for (Cell cell = 0; cell < cells; cell++) {
            if (steps_to(aim->terrain, value, cell)[pivot] != NO_WAY)
                bitset_add(below, cell);
            if (steps_to(aim->terrain, value, pivot)[cell] == NO_WAY)
                bitset_add(aside, cell);
        }
        if ((room_in(aim, value, below) >= 0 && keyset_add(regions, below) == NO_KEY) ||
            (room_in(aim, value, aside) >= 0 && keyset_add(regions, aside) == NO_KEY))
            return false;
    }
    return true;
}

static bool has_one_way_step(const Terrain *terrain, Value value) {
    uint32_t cells = terrain->puzzle->cell_count;
    for (Cell to = 0; to < cells; to++)
        for (Cell from = 0; from < cells; from++)
            if (steps_to(terrain, value, to)[from] == 1 &&
                steps_to(terrain, value, from)[to] == NO_WAY)
                return true;
    return false;
}

Ratchets ratchets_find(Arena *arena, const Aim *aim, Value value) {
    uint32_t cells = aim->terrain->puzzle->cell_count;
    Ratchets ratchets = {.value = value};
    if (cells > MOST_CELLS || aim->supply[value] < 2 || aim->supply[value] > INT8_MAX ||
        !terrain_kind(aim->terrain, value)->conserved || !has_one_way_step(aim->terrain, value))
        return ratchets;
    KeySet regions = {.budget = arena->budget, .words = bitset_words(cells)};
    uint32_t count =
        collect_regions(&regions, aim, value) ? (regions.count + LANES - 1) / LANES : 0;
    Lanes *room = ARENA_NEW(arena, Lanes, count);
    Lanes *holds = ARENA_NEW(arena, Lanes, (size_t)count * cells);
    if (count > 0 && !arena->failed) {
        for (uint32_t i = 0; i < regions.count; i++) {
            room[i / LANES][i % LANES] = (int8_t)room_in(aim, value, keyset_key(&regions, i));
            for (Cell cell = 0; cell < cells; cell++)
                holds[cell * count + i / LANES][i % LANES] =
                    (int8_t)bitset_has(keyset_key(&regions, i), cell);
        }
        ratchets = (Ratchets){value, count, room, holds};
    }
    keyset_free(&regions);
    return ratchets;
}

void ratchets_measure(const Ratchets *ratchets, const Value *position, uint32_t cells,
                      Lanes *slack) {
    const Lanes *rows[INT8_MAX + 1];
    size_t count = ratchets->count;
    size_t pieces = 0;
    for (Cell cell = 0; cell < cells; cell++) {
        rows[pieces] = ratchets->holds + cell * count;
        pieces += position[cell] == ratchets->value;
    }
    for (size_t i = 0; i < count; i++) {
        Lanes left = ratchets->room[i];
        for (size_t piece = 0; piece < pieces; piece++)
            left -= rows[piece][i];
        slack[i] = left;
    }
}

static bool region_holds(const Ratchets *ratchets, uint32_t region, Cell cell) {
    return ratchets->holds[cell * ratchets->count + region / LANES][region % LANES];
}

/* Counts the steps into each region, and returns how many steps there are in all. A leap down a
 * slope is left out, as it goes the way that several short steps do. */
static uint32_t count_ways_in(const Ratchets *ratchets, const Terrain *terrain, uint32_t *ways) {
    uint32_t cells = terrain->puzzle->cell_count;
    uint32_t count = ratchets->count * LANES;
    const uint16_t *heights = terrain_kind(terrain, ratchets->value)->heights;
    uint32_t steps = 0;
    for (Cell to = 0; to < cells; to++) {
        for (Cell from = 0; from < cells; from++) {
            if (steps_to(terrain, ratchets->value, to)[from] != 1 ||
                (heights && heights[from] > heights[to] + 1))
                continue;
            steps++;
            for (uint32_t i = 0; i < count; i++)
                ways[i] += region_holds(ratchets, i, to) && !region_holds(ratchets, i, from);
        }
    }
    return steps;
}

void ratchets_add_prices(const Ratchets *ratchets, Arena *arena, const Aim *aim, double mean,
                         int32_t *tolls) {
    uint32_t cells = aim->terrain->puzzle->cell_count;
    uint32_t count = ratchets->count * LANES;
    uint32_t *ways = ARENA_NEW(arena, uint32_t, count);
    Lanes *slack = ARENA_NEW(arena, Lanes, ratchets->count);
    double *prices = ARENA_NEW(arena, double, count);
    if (arena->failed)
        return;
    uint32_t steps = count_ways_in(ratchets, aim->terrain, ways);
    ratchets_measure(ratchets, aim->start, cells, slack);
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        int8_t room = slack[i / LANES][i % LANES];
        double crowding = room > 0 ? (double)ways[i] / room : 0;
        prices[i] = crowding * crowding;
        total += prices[i] * ways[i];
    }
    for (Cell cell = 0; cell < cells && total > 0; cell++) {
        double price = 0;
        for (uint32_t i = 0; i < count; i++)
            price += prices[i] * region_holds(ratchets, i, cell);
        tolls[cell] += (int32_t)(price / total * steps * mean);
    }
}
