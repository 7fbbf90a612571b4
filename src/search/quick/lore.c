#include "search/quick/lore.h"

#include "base/keyset.h"

enum {
    LONGEST = 4, /* cells in a spot */
    MOST_PER_SPOT = 1 << 10,
    MOST_PATTERNS = 1 << 18,
    DOUBT = 10, /* added to every count, so that a few sightings prove little */
    LOG_UNIT = 256
};

/* A spot is a set of cells. Its patterns are numbered from its base, with a digit for each cell. */
typedef struct {
    uint32_t base;
    Cell cells[LONGEST];
    uint32_t weights[LONGEST]; /* 0 beyond its length */
} Spot;

typedef struct {
    uint32_t spot, weight;
} Digit;

struct Lore {
    uint32_t spot_count, pattern_count;
    Spot *spots;
    /* Cell c is digits[first_digit[c] .. first_digit[c + 1]). */
    uint32_t *first_digit;
    Digit *digits;
    uint64_t *met[2];   /* forwards and backwards */
    int32_t *suspicion; /* the logarithm of their ratio */
};

/* The action's cells in rising order, each plus one. */
static void write_key(const Action *action, uint64_t *key) {
    for (uint32_t i = 0; i < action->rewrite->length; i++) {
        uint32_t smaller = 0;
        for (uint32_t j = 0; j < action->rewrite->length; j++)
            smaller += action->cells[j] < action->cells[i];
        key[smaller] = (uint64_t)action->cells[i] + 1;
    }
}

/* Only the longest rules are looked at, as the shorter ones mostly lie within them. */
static uint32_t choose_length(const Puzzle *puzzle, uint32_t *patterns) {
    uint32_t length = 0;
    for (uint32_t id = 0; id < puzzle->action_count; id++) {
        uint32_t own = puzzle->actions[id].rewrite->length;
        uint64_t count = 1;
        for (uint32_t i = 0; i < MIN(own, (uint32_t)LONGEST); i++)
            count *= puzzle->value_count;
        if (own > length && own <= LONGEST && count <= MOST_PER_SPOT) {
            length = own;
            *patterns = (uint32_t)count;
        }
    }
    return length;
}

static Lore *lay_out(Arena *arena, const Puzzle *puzzle, const KeySet *keys, uint32_t length,
                     uint32_t per_spot) {
    Lore *lore = ARENA_NEW(arena, Lore, 1);
    if (!lore)
        return NULL;
    uint32_t patterns = keys->count * per_spot;
    *lore =
        (Lore){.spot_count = keys->count,
               .pattern_count = patterns,
               .spots = ARENA_NEW(arena, Spot, keys->count),
               .first_digit = ARENA_NEW(arena, uint32_t, puzzle->cell_count + 1),
               .digits = ARENA_NEW(arena, Digit, (size_t)keys->count * length),
               .met = {ARENA_NEW(arena, uint64_t, patterns), ARENA_NEW(arena, uint64_t, patterns)},
               .suspicion = ARENA_NEW(arena, int32_t, patterns)};
    if (arena->failed)
        return NULL;
    for (uint32_t s = 0; s < keys->count; s++) {
        Spot *spot = &lore->spots[s];
        spot->base = s * per_spot;
        for (uint32_t i = 0, weight = 1; i < length; i++, weight *= puzzle->value_count) {
            spot->cells[i] = (Cell)(keyset_key(keys, s)[i] - 1);
            spot->weights[i] = weight;
            lore->first_digit[spot->cells[i]]++;
        }
    }
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        lore->first_digit[cell + 1] += lore->first_digit[cell];
    for (uint32_t s = 0; s < keys->count; s++)
        for (uint32_t i = 0; i < length; i++)
            lore->digits[--lore->first_digit[lore->spots[s].cells[i]]] =
                (Digit){s, lore->spots[s].weights[i]};
    return lore;
}

Lore *lore_new(Arena *arena, const Puzzle *puzzle) {
    uint32_t per_spot = 1;
    uint32_t length = choose_length(puzzle, &per_spot);
    KeySet keys = {.budget = arena->budget, .words = LONGEST};
    bool fits = length > 0;
    for (uint32_t id = 0; id < puzzle->action_count && fits; id++) {
        uint64_t key[LONGEST] = {0};
        if (puzzle->actions[id].rewrite->length != length)
            continue;
        write_key(&puzzle->actions[id], key);
        fits = keyset_add(&keys, key) != NO_KEY && keys.count * per_spot <= MOST_PATTERNS;
    }
    Lore *lore = fits ? lay_out(arena, puzzle, &keys, length, per_spot) : NULL;
    keyset_free(&keys);
    return lore;
}

bool pupil_begin(Pupil *pupil, Arena *arena, const Lore *lore, int32_t trust) {
    *pupil = (Pupil){.lore = lore,
                     .trust = trust,
                     .tally = ARENA_NEW(arena, uint32_t, lore->pattern_count),
                     .patterns = ARENA_NEW(arena, uint32_t, lore->spot_count)};
    return !arena->failed;
}

void pupil_visit(Pupil *pupil, const Value *position) {
    const Lore *lore = pupil->lore;
    int64_t suspicion = 0;
    for (uint32_t s = 0, count = lore->spot_count; s < count; s++) {
        const Spot *spot = &lore->spots[s];
        uint32_t pattern = spot->base;
        for (uint32_t i = 0; i < LONGEST; i++)
            pattern += position[spot->cells[i]] * spot->weights[i];
        pupil->patterns[s] = pattern;
        pupil->tally[pattern]++;
        suspicion += lore->suspicion[pattern];
    }
    pupil->suspicion = suspicion;
}

/* Returns how much the suspicion has grown. */
ALWAYS_INLINE int64_t rewrite_cell(Pupil *pupil, Cell cell, uint32_t before, uint32_t after) {
    const Lore *lore = pupil->lore;
    int64_t growth = 0;
    for (uint32_t i = lore->first_digit[cell], end = lore->first_digit[cell + 1]; i < end; i++) {
        uint32_t *pattern = &pupil->patterns[lore->digits[i].spot];
        growth -= lore->suspicion[*pattern];
        *pattern += (after - before) * lore->digits[i].weight;
        growth += lore->suspicion[*pattern];
    }
    return growth;
}

int64_t pupil_toll(Pupil *pupil, const Change *changes, uint32_t count) {
    int64_t suspicion = pupil->suspicion;
    for (uint32_t i = 0; i < count; i++)
        suspicion += rewrite_cell(pupil, changes[i].cell, changes[i].before, changes[i].after);
    for (uint32_t i = 0; i < count; i++)
        rewrite_cell(pupil, changes[i].cell, changes[i].after, changes[i].before);
    return suspicion * pupil->trust / LOG_UNIT;
}

/* To base two, with straight lines between the powers. Whole numbers come out alike everywhere. */
static int32_t rough_log(uint64_t count) {
    unsigned power = bit_length(count / 2);
    return (int32_t)((uint64_t)power * LOG_UNIT + (count * LOG_UNIT >> power));
}

void lore_learn(Lore *lore, const Pupil *pupil, bool backwards) {
    for (uint32_t i = 0; i < lore->pattern_count; i++) {
        lore->met[backwards][i] += pupil->tally[i];
        lore->suspicion[i] =
            rough_log(lore->met[0][i] + DOUBT) - rough_log(lore->met[1][i] + DOUBT);
    }
}
