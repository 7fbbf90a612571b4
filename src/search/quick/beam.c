#include "search/quick/beam.h"

#include "model/goal.h"
#include "search/layered/expander.h"

#include <string.h>

enum {
    SEEN_PER_WIDTH = 32,
    LEAST_SEEN = 1 << 12,
    PARENTS_PER_CHECK = 256,
    TIE_BITS = 16,
    LEAST_PATIENCE = 40
};

/* A position is end number `ordinal` of position number `parent` in the layer before. */
typedef struct {
    uint32_t parent, ordinal;
} Link;

/* Words of a candidate. */
enum { RANK, LINK, KEY };

typedef struct {
    Leg *leg;
    Arena arena;
    Aim aim;
    Guide *guide;
    Facts *facts;
    Expander expander;
    size_t words;
    Value *state;
    Change *changes;

    /* Marks of positions met lately. To lose one, or to mistake one, only costs a little luck. */
    uint32_t *seen;
    size_t seen_mask;

    uint64_t *layer; /* keys */
    uint32_t layer_size;
    uint64_t *candidates; /* room for twice the width */
    uint32_t candidate_count;
    int64_t cutoff; /* no worse rank can be among the best */
    Link **links;   /* for each layer after the first */
    size_t link_capacity;
    uint32_t depth;
    bool arrived;
    Link arrival;
} Beam;

const Heading *heading_new(Arena *arena, const Terrain *terrain) {
    Heading *heading = terrain ? ARENA_NEW(arena, Heading, 1) : NULL;
    if (!heading)
        return NULL;
    heading->terrain = terrain;
    heading->space = space_of_rules(arena, terrain->puzzle, 0);
    if (!heading->space || !codec_init(&heading->codec, arena, heading->space))
        return NULL;
    heading->rules = pack_rules(arena, terrain->puzzle, &heading->codec);
    Cell *cell_at = ARENA_NEW(arena, Cell, (size_t)heading->codec.words * 64);
    if (arena->failed)
        return NULL;
    for (Cell cell = 0; cell < heading->codec.width; cell++) {
        Field field = heading->codec.fields[cell];
        for (unsigned bit = 0; bit < bit_length(field.mask); bit++)
            cell_at[field.word * 64 + field.shift + bit] = cell;
    }
    heading->cell_at = cell_at;
    return heading;
}

size_t beam_bytes(const Heading *heading, uint32_t depth) {
    return (3 * (size_t)heading->codec.words + 2 * (size_t)KEY) * sizeof(uint64_t) +
           2 * sizeof(uint32_t) * SEEN_PER_WIDTH + depth * sizeof(Link);
}

static uint64_t *candidate_at(const Beam *beam, size_t index) {
    return beam->candidates + index * (KEY + beam->words);
}

static int64_t rank_at(const Beam *beam, size_t index) {
    return (int64_t)candidate_at(beam, index)[RANK];
}

static void swap_candidates(const Beam *beam, size_t a, size_t b) {
    uint64_t *first = candidate_at(beam, a);
    uint64_t *second = candidate_at(beam, b);
    for (size_t i = 0, count = KEY + beam->words; i < count; i++) {
        uint64_t word = first[i];
        first[i] = second[i];
        second[i] = word;
    }
}

/* Quickselect. */
static void keep_best(Beam *beam) {
    ptrdiff_t last = (ptrdiff_t)beam->leg->style.width - 1;
    if (beam->candidate_count <= beam->leg->style.width)
        return;
    for (ptrdiff_t low = 0, high = (ptrdiff_t)beam->candidate_count - 1; low < high;) {
        int64_t pivot = rank_at(beam, (size_t)last);
        ptrdiff_t left = low;
        ptrdiff_t right = high;
        while (left <= right) {
            while (rank_at(beam, (size_t)left) < pivot)
                left++;
            while (rank_at(beam, (size_t)right) > pivot)
                right--;
            if (left <= right)
                swap_candidates(beam, (size_t)left++, (size_t)right--);
        }
        low = right < last ? left : low;
        high = last < left ? right : high;
    }
    beam->candidate_count = beam->leg->style.width;
    beam->cutoff = rank_at(beam, (size_t)last);
}

static bool is_new(Beam *beam, uint64_t hash) {
    uint32_t *slot = &beam->seen[(size_t)hash & beam->seen_mask];
    uint32_t mark = (uint32_t)(hash >> 32) | 1;
    bool fresh = *slot != mark;
    *slot = mark;
    return fresh;
}

static uint32_t list_changes(Beam *beam, const uint64_t *parent, const uint64_t *child) {
    const Heading *heading = beam->leg->heading;
    uint32_t count = 0;
    for (size_t word = 0; word < beam->words; word++) {
        for (uint64_t differ = parent[word] ^ child[word]; differ;) {
            Cell cell = heading->cell_at[word * 64 + lowest_bit(differ)];
            Field field = heading->codec.fields[cell];
            beam->changes[count++] = (Change){cell, beam->state[cell], field_read(field, child)};
            differ &= ~((uint64_t)field.mask << field.shift);
        }
    }
    return count;
}

static bool facts_forbid(Beam *beam) {
    if (!beam->facts)
        return false;
    facts_derive(beam->facts, beam->state);
    return !facts_allow_goal(beam->facts);
}

/* The beam's state is that of `child` for now. */
static void judge(Beam *beam, const uint64_t *child, Link link, Appraisal appraisal) {
    const Leg *leg = beam->leg;
    if (appraisal.misses == 0 &&
        goal_holds(leg->heading->terrain->puzzle, leg->goal, beam->state)) {
        beam->arrived = true;
        beam->arrival = link;
        return;
    }
    uint64_t hash = hash_step(hash_words(child, beam->words), leg->style.seed);
    int64_t rank = appraisal.toll * (1 << TIE_BITS) + (int64_t)(hash >> (64 - TIE_BITS));
    if (rank >= beam->cutoff || !is_new(beam, hash))
        return;
    rank += guide_remainder(beam->guide, beam->state) * (1 << TIE_BITS);
    if (leg->style.focus != FOCUS_NONE && rank < beam->cutoff) {
        rank += guide_focus(beam->guide, beam->state, leg->style.focus, &hash) * (1 << TIE_BITS);
        if (rank < beam->cutoff && !is_new(beam, hash_step(hash, leg->style.seed)))
            return;
    }
    if (rank >= beam->cutoff || facts_forbid(beam))
        return;
    uint64_t *candidate = candidate_at(beam, beam->candidate_count++);
    candidate[RANK] = (uint64_t)rank;
    memcpy(&candidate[LINK], &link, sizeof link);
    key_copy(&candidate[KEY], child, beam->words);
    if (beam->candidate_count == 2 * leg->style.width)
        keep_best(beam);
}

static bool expand(Beam *beam, const uint64_t *key) {
    codec_unpack(&beam->leg->heading->codec, key, beam->state);
    return expander_expand(&beam->expander, key);
}

static bool offer_children(Beam *beam, uint32_t parent) {
    const uint64_t *key = beam->layer + parent * beam->words;
    const KeySet *ends = &beam->expander.ends;
    Pupil *pupil = beam->leg->pupil;
    if (!expand(beam, key))
        return false;
    guide_visit(beam->guide, beam->state);
    if (pupil)
        pupil_visit(pupil, beam->state);
    beam->leg->positions += ends->count;
    for (uint32_t end = 0; end < ends->count && !beam->arrived; end++) {
        uint32_t count = list_changes(beam, key, keyset_key(ends, end));
        Appraisal appraisal = guide_appraise(beam->guide, beam->changes, count);
        if (appraisal.dead)
            continue;
        if (pupil)
            appraisal.toll += pupil_toll(pupil, beam->changes, count);
        for (uint32_t i = 0; i < count; i++)
            beam->state[beam->changes[i].cell] = beam->changes[i].after;
        judge(beam, keyset_key(ends, end), (Link){parent, end}, appraisal);
        for (uint32_t i = 0; i < count; i++)
            beam->state[beam->changes[i].cell] = beam->changes[i].before;
    }
    return true;
}

/* Makes the next layer, and gives its best rank. False at the goal, or when the budget is out. */
static bool advance(Beam *beam, int64_t *best) {
    Budget *budget = beam->arena.budget;
    beam->candidate_count = 0;
    beam->cutoff = *best = INT64_MAX;
    for (uint32_t parent = 0; parent < beam->layer_size; parent++)
        if ((parent % PARENTS_PER_CHECK == 0 && budget_spent(budget)) ||
            !offer_children(beam, parent) || beam->arrived)
            return false;
    keep_best(beam);
    Link *links = ARENA_NEW(&beam->arena, Link, beam->candidate_count);
    if (!links || !arena_reserve(&beam->arena, &beam->links, &beam->link_capacity,
                                 (size_t)beam->depth + 1, sizeof links))
        return false;
    beam->links[beam->depth++] = links;
    beam->layer_size = beam->candidate_count;
    for (uint32_t i = 0; i < beam->layer_size; i++) {
        const uint64_t *candidate = candidate_at(beam, i);
        memcpy(&links[i], &candidate[LINK], sizeof *links);
        key_copy(beam->layer + i * beam->words, &candidate[KEY], beam->words);
        *best = MIN(*best, rank_at(beam, i));
    }
    if (beam->leg->worker == 0)
        budget_report(budget, "looking for a good solution", beam->depth, beam->leg->positions);
    return true;
}

/* A beam that has long stopped getting nearer is going round in circles. */
static void run(Beam *beam) {
    const Leg *leg = beam->leg;
    uint32_t patience =
        LEAST_PATIENCE + (leg->style.focus == FOCUS_NONE ? leg->heading->codec.width : 0);
    int64_t record = INT64_MAX;
    int64_t best = 0;
    for (uint32_t idle = 0; idle < patience && beam->layer_size > 0 &&
                            beam->depth < leg->max_length && advance(beam, &best);) {
        best /= 1 << TIE_BITS;
        idle = best < record ? 0 : idle + 1;
        record = MIN(record, best);
    }
}

static bool append_unit(Beam *beam, Units *units, uint32_t ordinal, Trail *trail, Arena *arena) {
    const Heading *heading = beam->leg->heading;
    if (!expand(beam, beam->layer) || !units_expand(units, beam->state))
        return false;
    key_copy(beam->layer, keyset_key(&beam->expander.ends, ordinal), beam->words);
    codec_unpack(&heading->codec, beam->layer, beam->state);
    state_to_key(heading->space, beam->state, units->key);
    return units_append_moves(units, keyset_find(&units->ends, units->key), arena, &trail->moves,
                              &trail->count, &trail->capacity);
}

static Trail trace(Beam *beam, Arena *arena) {
    const Heading *heading = beam->leg->heading;
    Units units;
    uint32_t *ordinals = ARENA_NEW(&beam->arena, uint32_t, beam->depth + 1);
    Trail trail = {.found = units_init(&units, &beam->arena, heading->space)};
    Link link = beam->arrival;
    for (uint32_t depth = beam->depth; trail.found; link = beam->links[--depth][link.parent]) {
        ordinals[depth] = link.ordinal;
        if (depth == 0)
            break;
    }
    codec_pack(&heading->codec, beam->leg->start, beam->layer);
    for (uint32_t depth = 0; depth <= beam->depth && trail.found; depth++)
        trail.found = append_unit(beam, &units, ordinals[depth], &trail, arena);
    units_free(&units);
    return trail;
}

static Facts *facts_for_goal(Beam *beam) {
    const Puzzle *rules = beam->leg->heading->terrain->puzzle;
    Puzzle *puzzle = arena_copy(&beam->arena, rules, 1, sizeof *rules);
    if (!puzzle)
        return NULL;
    puzzle->goal_count = 1;
    puzzle->goals = beam->leg->goal;
    return facts_new(&beam->arena, puzzle);
}

static bool begin(Beam *beam) {
    static const Pruner NO_PRUNER = {0};
    const Leg *leg = beam->leg;
    const Heading *heading = leg->heading;
    Arena *arena = &beam->arena;
    size_t width = leg->style.width;
    beam->words = heading->codec.words;
    beam->expander = (Expander){.space = heading->space,
                                .codec = &heading->codec,
                                .rules = heading->rules,
                                .pruner = &NO_PRUNER};
    if (!expander_init(&beam->expander, arena) ||
        !aim_take(&beam->aim, arena, heading->terrain, leg->start, leg->goal))
        return false;
    beam->guide = guide_new(arena, &beam->aim, leg->style.taste);
    beam->facts = leg->style.asks_facts ? facts_for_goal(beam) : NULL;
    beam->state = ARENA_NEW(arena, Value, heading->codec.width);
    beam->changes = ARENA_NEW(arena, Change, heading->codec.width);
    beam->seen_mask = (size_t)bits_below(bit_length(MAX(width * SEEN_PER_WIDTH, LEAST_SEEN) - 1));
    beam->seen = ARENA_NEW(arena, uint32_t, beam->seen_mask + 1);
    beam->layer = ARENA_NEW(arena, uint64_t, width * beam->words);
    beam->candidates = ARENA_NEW(arena, uint64_t, 2 * width * (KEY + beam->words));
    if (arena->failed)
        return false;
    codec_pack(&heading->codec, leg->start, beam->layer);
    beam->layer_size = 1;
    return true;
}

Trail beam_search(Leg *leg, Arena *arena) {
    if (goal_holds(leg->heading->terrain->puzzle, leg->goal, leg->start))
        return (Trail){.found = true};
    Beam beam = {.leg = leg, .arena = {.budget = arena->budget}};
    if (begin(&beam))
        run(&beam);
    Trail trail = beam.arrived ? trace(&beam, arena) : (Trail){0};
    expander_free(&beam.expander);
    arena_free(&beam.arena);
    return trail;
}
