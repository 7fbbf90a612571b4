/* A symmetry that keeps the start merely moves a diff's sites about, whatever it does to the
 * values, so the diffs that it leaves alone are a vector space. Usually that is small, and is
 * listed and looked up. Where the layer is the smaller, each of its positions is tried instead. */
#include "search/pegs/orbits.h"

enum { DIFFS_PER_CHECK = 1 << 16, LEAST_SHARED_LAYER = 1 << 14, LISTED_PER_TRIED = 4 };

typedef struct {
    uint8_t map[MAX_SITES];
    uint32_t dimension;
    Diff basis[MAX_SITES]; /* of the diffs that it leaves alone */
    uint64_t fixed;        /* how many of the layer in hand */
} Turn;

struct Orbits {
    Budget *budget;
    const PegRules *rules;
    uint32_t turn_count; /* all but the identity */
    Turn *turns;
    const PegSet *layer;
    uint32_t depth;
};

static void find_fixed_space(Turn *turn, const PegRules *rules) {
    Diff diffs[MAX_SITES];
    Diff changes[MAX_SITES] = {0}; /* what it does to each of those, by lowest site changed */
    for (uint32_t i = 0; i < rules->rank; i++) {
        Diff diff = rules->basis[i];
        Diff change = diff ^ sites_mapped(diff, turn->map);
        while (change && changes[lowest_bit(change)]) {
            diff ^= diffs[lowest_bit(change)];
            change ^= changes[lowest_bit(change)];
        }
        if (change) {
            diffs[lowest_bit(change)] = diff;
            changes[lowest_bit(change)] = change;
        } else {
            turn->basis[turn->dimension++] = diff;
        }
    }
}

Orbits *orbits_new(Arena *arena, const PegRules *rules, const Symmetries *symmetries) {
    Orbits *orbits = ARENA_NEW(arena, Orbits, 1);
    Turn *turns = ARENA_NEW(arena, Turn, symmetries->count - 1);
    uint8_t *site_of = ARENA_NEW(arena, uint8_t, rules->puzzle->cell_count);
    if (arena->failed)
        return NULL;
    *orbits = (Orbits){.budget = arena->budget,
                       .rules = rules,
                       .turn_count = symmetries->count - 1,
                       .turns = turns};
    for (uint32_t site = 0; site < rules->site_count; site++)
        site_of[rules->cell_of[site]] = (uint8_t)site;
    for (uint32_t i = 0; i < orbits->turn_count; i++) {
        for (uint32_t site = 0; site < rules->site_count; site++)
            turns[i].map[site] = site_of[symmetries->cell_maps[i + 1][rules->cell_of[site]]];
        find_fixed_space(&turns[i], rules);
    }
    return orbits;
}

static bool try_position(void *context, Diff diff) {
    Turn *turn = context;
    turn->fixed += sites_mapped(diff, turn->map) == diff;
    return true;
}

/* In Gray code order, so that each diff is one step from the last. */
static void look_up_fixed_space(const Orbits *orbits, Turn *turn) {
    const PegRules *rules = orbits->rules;
    bool graded = rules->grade != 0;
    int gain = graded ? rules->grade * (int)orbits->depth : 0;
    Diff diff = 0;
    uint64_t fixed = 0;
    for (uint64_t listed = 1;; diff ^= turn->basis[lowest_bit(listed++)]) {
        if (!graded || pegs_gained(rules, diff) == gain)
            fixed += peg_set_has(orbits->layer, diff);
        if (listed >> turn->dimension ||
            (listed % DIFFS_PER_CHECK == 0 && budget_spent(orbits->budget)))
            break;
    }
    turn->fixed = fixed;
}

static void count_fixed(void *argument, size_t index, unsigned worker) {
    (void)worker;
    const Orbits *orbits = argument;
    Turn *turn = &orbits->turns[index];
    turn->fixed = 0;
    if (turn->dimension < bit_length(orbits->layer->size * LISTED_PER_TRIED))
        look_up_fixed_space(orbits, turn);
    else
        peg_set_visit(orbits->layer, try_position, turn);
}

bool orbits_count(Orbits *orbits, const PegSet *layer, uint32_t depth, uint64_t *count) {
    orbits->layer = layer;
    orbits->depth = depth;
    if (!budget_for_each(orbits->budget, layer->size >= LEAST_SHARED_LAYER, orbits->turn_count,
                         count_fixed, orbits))
        return false;
    uint64_t fixed = layer->size;
    for (uint32_t i = 0; i < orbits->turn_count; i++)
        fixed += orbits->turns[i].fixed;
    *count = fixed / (orbits->turn_count + 1);
    return true;
}
