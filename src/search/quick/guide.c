#include "search/quick/guide.h"

#include "search/quick/shortfall.h"

#include <string.h>

enum { DEAD = INT32_MAX, FARTHEST = 1000, MISS = 2 * STEP, CAPTURE = 16 * STEP, PULL = STEP / 8 };

struct Guide {
    Aim aim;
    Taste taste;
    uint32_t cells;
    int32_t **tolls; /* for each value, a toll for each cell; NULL if it has none */

    uint32_t ratchet_count;
    Ratchets *ratchets;
    Lanes **slacks, *trial_slack;

    /* Cells whose wants no toll expresses, and the values that any of them would take. */
    uint32_t want_count;
    Cell *wants;
    uint64_t *wanted;
    bool *is_want;
    Cell *spares;
    uint32_t claimed_count; /* of spares, in the last matching */
    Cell *claimed;
    uint64_t *salts; /* a random number for each cell */

    Appraisal visited;
};

static int32_t cost_of_steps(const Guide *guide, uint32_t steps) {
    steps = MIN(steps, (uint32_t)FARTHEST);
    return (int32_t)(steps * STEP + steps * (steps - 1) * guide->taste.curve);
}

/* Whether a `count` of the goal asks for fewer of this value than there are. */
static bool is_in_surplus(const Aim *aim, Value value) {
    for (uint32_t i = 0; i < aim->goal->condition_count; i++) {
        const Condition *condition = &aim->goal->conditions[i];
        if (condition->kind == CONDITION_COUNT && bitset_has(condition->sets[0], value) &&
            condition->most < aim->terrain->puzzle->cell_count)
            return true;
    }
    return false;
}

/* Writes the steps to the cell that is nearest to all the others. */
static void steps_to_middle(const Terrain *terrain, uint16_t *steps) {
    uint32_t cells = terrain->puzzle->cell_count;
    uint64_t least = UINT64_MAX;
    for (Cell middle = 0; middle < cells; middle++) {
        const uint16_t *row = terrain->nearness + (size_t)middle * cells;
        uint64_t sum = 0;
        for (Cell cell = 0; cell < cells; cell++)
            sum += row[cell];
        if (sum < least)
            memcpy(steps, row, cells * sizeof *steps);
        least = MIN(least, sum);
    }
}

/* Pieces that must be taken are drawn together, as one that is left behind never can be. */
static void toll_captives(Guide *guide, Value value, uint16_t *steps) {
    const Aim *aim = &guide->aim;
    bool surplus = is_in_surplus(aim, value);
    aim_steps_home(aim, value, steps);
    bool anywhere = true;
    bool nowhere = true;
    for (Cell cell = 0; cell < guide->cells; cell++) {
        anywhere &= steps[cell] == 0;
        nowhere &= steps[cell] != 0;
    }
    if (nowhere || (anywhere && surplus))
        steps_to_middle(aim->terrain, steps);
    for (Cell cell = 0; cell < guide->cells; cell++) {
        int32_t *toll = &guide->tolls[value][cell];
        *toll = steps[cell] == NO_WAY ? 0 : cost_of_steps(guide, steps[cell]);
        if (aim_needs(aim, cell, value))
            *toll -= MISS;
        if (surplus || (!anywhere && aim->need[value] < aim->supply[value]))
            *toll += CAPTURE;
    }
}

/* Returns whether the tolls say all that there is to say about where this value belongs. */
static bool toll_travellers(Guide *guide, Arena *arena, Value value, uint16_t *steps) {
    const Aim *aim = &guide->aim;
    const Kind *kind = terrain_kind(aim->terrain, value);
    int32_t *tolls = guide->tolls[value];
    bool placed = aim_places_all(aim, value);
    bool alone = placed && aim->supply[value] == 1;
    bool slopes = placed && kind->heights;
    aim_steps_home(aim, value, steps);
    /* A lone hole has to go everywhere, so where it is now says little. */
    for (Cell cell = 0; cell < guide->cells; cell++) {
        if (slopes)
            tolls[cell] = kind->heights[cell] * STEP;
        else if (alone && value != EMPTY)
            tolls[cell] = cost_of_steps(guide, steps[cell]);
    }
    Ratchets ratchets = ratchets_find(arena, aim, value);
    if (ratchets.count > 0) {
        ratchets_add_prices(&ratchets, arena, aim, STEP * guide->taste.thrift / 100.0, tolls);
        guide->slacks[guide->ratchet_count] = ARENA_NEW(arena, Lanes, ratchets.count);
        guide->ratchets[guide->ratchet_count++] = ratchets;
    }
    for (Cell cell = 0; cell < guide->cells; cell++)
        if (steps[cell] == NO_WAY)
            tolls[cell] = DEAD;
    return alone || slopes;
}

static void list_wants(Guide *guide, const uint64_t *untolled, const uint64_t *present) {
    const Aim *aim = &guide->aim;
    size_t words = aim->terrain->puzzle->set_words;
    for (Cell cell = 0; cell < guide->cells; cell++) {
        ValueSet allowed = aim_allowed(aim, cell);
        bool choosy = false;
        for (size_t w = 0; w < words; w++)
            choosy |= (present[w] & ~allowed[w]) != 0;
        if (!choosy || !bitsets_meet(allowed, untolled, words))
            continue;
        guide->is_want[cell] = true;
        guide->wants[guide->want_count++] = cell;
        for (size_t w = 0; w < words; w++)
            guide->wanted[w] |= allowed[w] & untolled[w];
    }
}

Guide *guide_new(Arena *arena, const Aim *aim, Taste taste) {
    const Puzzle *puzzle = aim->terrain->puzzle;
    uint32_t cells = puzzle->cell_count;
    Guide *guide = ARENA_NEW(arena, Guide, 1);
    if (!guide)
        return NULL;
    *guide = (Guide){.aim = *aim,
                     .taste = taste,
                     .cells = cells,
                     .tolls = ARENA_NEW(arena, int32_t *, puzzle->value_count),
                     .ratchets = ARENA_NEW(arena, Ratchets, puzzle->value_count),
                     .slacks = ARENA_NEW(arena, Lanes *, puzzle->value_count),
                     .trial_slack = ARENA_NEW(arena, Lanes, 2 * (size_t)cells / LANES + 1),
                     .wants = ARENA_NEW(arena, Cell, cells),
                     .wanted = ARENA_NEW(arena, uint64_t, puzzle->set_words),
                     .is_want = ARENA_NEW(arena, bool, cells),
                     .spares = ARENA_NEW(arena, Cell, cells),
                     .salts = ARENA_NEW(arena, uint64_t, cells),
                     .claimed = ARENA_NEW(arena, Cell, 2 * (size_t)cells)};
    uint16_t *steps = ARENA_NEW(arena, uint16_t, cells);
    uint64_t *untolled = ARENA_NEW(arena, uint64_t, puzzle->set_words);
    uint64_t *present = ARENA_NEW(arena, uint64_t, puzzle->set_words);
    for (Value value = 0; value < puzzle->value_count && !arena->failed; value++) {
        bool conserved = terrain_kind(aim->terrain, value)->conserved;
        if (conserved && aim->supply[value] == 0)
            continue;
        bitset_add(present, value);
        guide->tolls[value] = ARENA_NEW(arena, int32_t, cells);
        if (!guide->tolls[value])
            return NULL;
        if (!conserved && value != EMPTY)
            toll_captives(guide, value, steps);
        else if (conserved && !toll_travellers(guide, arena, value, steps))
            bitset_add(untolled, value);
    }
    if (arena->failed)
        return NULL;
    for (Cell cell = 0; cell < cells; cell++)
        guide->salts[cell] = hash_step(1, cell);
    list_wants(guide, untolled, present);
    return guide;
}

void guide_visit(Guide *guide, const Value *position) {
    Appraisal sum = {0};
    for (Cell cell = 0; cell < guide->cells; cell++) {
        sum.toll += guide->tolls[position[cell]][cell];
        sum.misses += !aim_allows(&guide->aim, cell, position[cell]);
    }
    guide->visited = sum;
    for (uint32_t i = 0; i < guide->ratchet_count; i++)
        ratchets_measure(&guide->ratchets[i], position, guide->cells, guide->slacks[i]);
}

static bool overfills(Guide *guide, uint32_t index, const Change *changes, uint32_t count) {
    const Ratchets *ratchets = &guide->ratchets[index];
    size_t regions = ratchets->count;
    const Lanes *before = guide->slacks[index];
    Lanes *after = guide->trial_slack;
    Lanes signs = {0};
    for (uint32_t c = 0; c < count; c++) {
        bool leaves = changes[c].before == ratchets->value;
        if (!leaves && changes[c].after != ratchets->value)
            continue;
        const Lanes *holds = ratchets->holds + changes[c].cell * regions;
        signs = (Lanes){0};
        for (size_t i = 0; i < regions; i++) {
            after[i] = leaves ? before[i] + holds[i] : before[i] - holds[i];
            signs |= after[i];
        }
        before = after;
    }
    uint64_t halves[2];
    memcpy(halves, &signs, sizeof halves);
    return ((halves[0] | halves[1]) & 0x8080808080808080U) != 0;
}

Appraisal guide_appraise(Guide *guide, const Change *changes, uint32_t count) {
    Appraisal appraisal = guide->visited;
    for (uint32_t i = 0; i < count; i++) {
        Change change = changes[i];
        int32_t toll = guide->tolls[change.after][change.cell];
        appraisal.dead |= toll == DEAD;
        appraisal.toll += (int64_t)toll - guide->tolls[change.before][change.cell];
        appraisal.misses += aim_allows(&guide->aim, change.cell, change.before);
        appraisal.misses -= aim_allows(&guide->aim, change.cell, change.after);
    }
    for (uint32_t i = 0; i < guide->ratchet_count && !appraisal.dead; i++)
        appraisal.dead = overfills(guide, i, changes, count);
    return appraisal;
}

/* Each cell that lacks what it wants claims the nearest piece that no other has a use for. */
static int64_t match_spares(Guide *guide, const Value *position) {
    const Aim *aim = &guide->aim;
    uint32_t spare_count = 0;
    for (Cell cell = 0; cell < guide->cells; cell++) {
        guide->spares[spare_count] = cell;
        spare_count += bitset_has(guide->wanted, position[cell]) &&
                       !(guide->is_want[cell] && aim_allows(aim, cell, position[cell]));
    }
    int64_t cost = 0;
    for (uint32_t w = 0; w < guide->want_count; w++) {
        Cell want = guide->wants[w];
        if (aim_allows(aim, want, position[want]))
            continue;
        uint32_t nearest = 0;
        uint16_t least = NO_WAY;
        for (uint32_t i = 0; i < spare_count && least > 1; i++) {
            Value value = position[guide->spares[i]];
            uint16_t steps = aim_allows(aim, want, value)
                                 ? steps_to(aim->terrain, value, want)[guide->spares[i]]
                                 : NO_WAY;
            nearest = steps < least ? i : nearest;
            least = MIN(least, steps);
        }
        cost += least == NO_WAY ? CAPTURE : cost_of_steps(guide, least);
        if (least == NO_WAY)
            continue;
        guide->claimed[guide->claimed_count++] = guide->spares[nearest];
        guide->spares[nearest] = guide->spares[--spare_count];
    }
    return cost;
}

int64_t guide_remainder(Guide *guide, const Value *position) {
    const Goal *goal = guide->aim.goal;
    guide->claimed_count = 0;
    int64_t cost = guide->want_count > 0 ? match_spares(guide, position) : 0;
    for (uint32_t i = 0; i < goal->condition_count; i++)
        if (goal->conditions[i].kind != CONDITION_ALL)
            cost += (int64_t)MISS * shortfall(guide->aim.terrain, &goal->conditions[i], position);
    return cost;
}

int64_t guide_focus(Guide *guide, const Value *position, Focus focus, uint64_t *gist) {
    const Aim *aim = &guide->aim;
    const Terrain *terrain = aim->terrain;
    Cell *holes = guide->spares;
    Cell *work = guide->claimed;
    uint32_t hole_count = 0;
    uint32_t work_count = guide->claimed_count;
    *gist = hash_bytes(work, work_count * sizeof *work);
    for (Cell cell = 0; cell < guide->cells; cell++) {
        Value value = position[cell];
        bool alone = aim->supply[value] == 1 && aim->need[value] == 1;
        bool told = alone || (guide->is_want[cell] && aim_allows(aim, cell, value));
        uint64_t kind = focus == FOCUS_ON_KINDS ? terrain->kind_of[value] : 0;
        *gist += (told ? value : UINT16_MAX + 1 + kind) * guide->salts[cell];
        if (value == EMPTY)
            holes[hole_count++] = cell;
        else if (alone && guide->tolls[value][cell] != 0)
            work[work_count++] = cell;
    }
    uint32_t least = NO_WAY;
    Cell nearest = 0;
    for (uint32_t i = 0; i < work_count; i++) {
        for (uint32_t j = 0; j < hole_count; j++) {
            uint32_t steps = terrain->nearness[(size_t)work[i] * guide->cells + holes[j]];
            nearest = steps < least ? holes[j] : nearest;
            least = MIN(least, steps);
        }
    }
    *gist = hash_step(*gist, nearest);
    return least == NO_WAY ? 0 : (int64_t)least * PULL;
}
