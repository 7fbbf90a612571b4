/* A symmetry that keeps the start merely moves a diff's sites about, whatever it does to the
 * values, so the diffs that it leaves alone are a vector space, and those in one chunk a coset.
 * Usually that is small, and is listed and looked up. Where the chunk has fewer positions, each of
 * those is tried instead. */
#include "search/pegs/orbits.h"

#include <string.h>

enum { CHUNKS_PER_CHECK = 16, LEAST_SHARED_PART = 1 << 14, LISTED_PER_TRIED = 4 };

typedef struct {
    uint8_t map[MAX_SITES];
    /* A basis of the diffs that it leaves alone, whose indexes have rising highest bits. */
    Diff basis[MAX_SITES];
    uint32_t dimension, in_chunk; /* the second counts those that lie in chunk 0 */
    uint64_t fixed;               /* how many of the part in hand */
} Turn;

struct Orbits {
    Budget *budget;
    const PegRules *rules;
    uint32_t turn_count; /* all but the identity */
    Turn *turns;
    const PegSet *part;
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
            turn->in_chunk += i < CHUNK_SHIFT;
        }
    }
}

SiteMaps orbits_site_maps(Arena *arena, const PegRules *rules, const Symmetries *symmetries) {
    typedef uint8_t Map[MAX_SITES];
    Map *maps = ARENA_NEW(arena, Map, symmetries->count);
    uint8_t *site_of = ARENA_NEW(arena, uint8_t, rules->puzzle->cell_count);
    if (!maps || !site_of)
        return (SiteMaps){0};
    for (uint32_t site = 0; site < rules->site_count; site++)
        site_of[rules->cell_of[site]] = (uint8_t)site;
    for (uint32_t g = 0; g < symmetries->count; g++)
        for (uint32_t site = 0; site < rules->site_count; site++)
            maps[g][site] = site_of[symmetries->cell_maps[g][rules->cell_of[site]]];
    return (SiteMaps){symmetries->count, (const Map *)maps};
}

Orbits *orbits_new(Arena *arena, const PegRules *rules, SiteMaps maps) {
    uint32_t turn_count = maps.count > 0 ? maps.count - 1 : 0;
    Orbits *orbits = ARENA_NEW(arena, Orbits, 1);
    Turn *turns = ARENA_NEW(arena, Turn, turn_count);
    if (arena->failed)
        return NULL;
    *orbits =
        (Orbits){.budget = arena->budget, .rules = rules, .turn_count = turn_count, .turns = turns};
    for (uint32_t i = 0; i < turn_count; i++) {
        memcpy(turns[i].map, maps.maps[i + 1], sizeof turns[i].map);
        find_fixed_space(&turns[i], rules);
    }
    return orbits;
}

/* Finds a diff in that chunk which the turn leaves alone, if there is any. */
static bool find_fixed_diff(const PegRules *rules, const Turn *turn, uint64_t number, Diff *diff) {
    *diff = 0;
    for (uint32_t i = turn->dimension; i-- > turn->in_chunk;) {
        uint64_t flip = index_of_diff(rules, turn->basis[i]) >> CHUNK_SHIFT;
        if ((number ^ flip) < number) {
            number ^= flip;
            *diff ^= turn->basis[i];
        }
    }
    return number == 0;
}

static bool try_position(void *context, Diff diff) {
    Turn *turn = context;
    turn->fixed += sites_mapped(diff, turn->map) == diff;
    return true;
}

/* In Gray code order, so that each diff is one step from the last. */
static uint64_t look_up_coset(const Orbits *orbits, const Turn *turn, const Chunk *chunk,
                              Diff diff) {
    const PegRules *rules = orbits->rules;
    bool graded = rules->grade != 0;
    int gain = graded ? rules->grade * (int)orbits->depth : 0;
    uint64_t fixed = 0;
    for (uint64_t listed = 1;; diff ^= turn->basis[lowest_bit(listed++)]) {
        if (!graded || pegs_gained(rules, diff) == gain)
            fixed += chunk_has(chunk, index_of_diff(rules, diff));
        if (listed >> turn->in_chunk)
            return fixed;
    }
}

static void count_fixed(void *argument, size_t index, unsigned worker) {
    (void)worker;
    const Orbits *orbits = argument;
    const PegSet *part = orbits->part;
    Turn *turn = &orbits->turns[index];
    turn->fixed = 0;
    for (uint32_t entry = 0, tried = 0; entry < part->numbers.count; entry++) {
        const Chunk *chunk = part->chunks[entry];
        Diff diff = 0;
        if (!chunk || !find_fixed_diff(orbits->rules, turn, chunk_number(part, entry), &diff))
            continue;
        if (++tried % CHUNKS_PER_CHECK == 0 && budget_spent(orbits->budget))
            return;
        if (turn->in_chunk < bit_length((uint64_t)chunk->size * LISTED_PER_TRIED))
            turn->fixed += look_up_coset(orbits, turn, chunk, diff);
        else
            peg_set_visit_chunk(part, entry, try_position, turn);
    }
}

bool orbits_add_fixed(Orbits *orbits, const PegSet *part, uint32_t depth, uint64_t *fixed) {
    orbits->part = part;
    orbits->depth = depth;
    if (!budget_for_each(orbits->budget, part->size >= LEAST_SHARED_PART, orbits->turn_count,
                         count_fixed, orbits))
        return false;
    *fixed += part->size;
    for (uint32_t i = 0; i < orbits->turn_count; i++)
        *fixed += orbits->turns[i].fixed;
    return true;
}

uint64_t orbits_count(const Orbits *orbits, uint64_t fixed) {
    return fixed / (orbits->turn_count + 1);
}
