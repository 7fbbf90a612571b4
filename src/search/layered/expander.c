#include "search/layered/expander.h"

enum { STOPS_PER_CHECK = 4096 };

bool expander_init(Expander *expander, Arena *arena) {
    size_t words = expander->codec->words;
    expander->ends = (KeySet){.budget = arena->budget, .words = words};
    expander->stops = (KeySet){.budget = arena->budget, .words = words + 1};
    /* A whole cache line each, as threads write them all the time. */
    expander->key = ARENA_NEW(arena, uint64_t, words + 8);
    expander->next = ARENA_NEW(arena, uint64_t, words + 8);
    expander->state = ARENA_NEW(arena, Value, expander->space->width + 32);
    return (expander->rules || units_init(&expander->units, arena, expander->space)) &&
           !arena->failed;
}

static bool admits_key(const Expander *expander, const uint64_t *key) {
    const Pruner *pruner = expander->pruner;
    return !pruner->admits_key || pruner->admits_key(pruner->context, key);
}

static bool expand_any_space(Expander *expander, const Value *state) {
    if (!units_expand(&expander->units, state))
        return false;
    for (uint32_t i = 0; i < expander->units.ends.count; i++) {
        key_to_state(expander->space, keyset_key(&expander->units.ends, i), expander->state);
        codec_pack(expander->codec, expander->state, expander->next);
        if (admits_key(expander, expander->next) &&
            keyset_add(&expander->ends, expander->next) == NO_KEY)
            return false;
    }
    return true;
}

ALWAYS_INLINE bool make_move(Expander *expander, const PackedAction *packed, const uint64_t *key) {
    size_t words = expander->ends.words;
    lf_metric metric = expander->space->puzzle->metric;
    packed_apply(packed, key, expander->next, words);
    if (!admits_key(expander, expander->next))
        return true;
    if (metric != LF_METRIC_MOVES) {
        expander->next[words] = (uint64_t)packed->action->to << 32 |
                                (metric == LF_METRIC_RUNS ? packed->action->direction : 0);
        if (keyset_add(&expander->stops, expander->next) == NO_KEY)
            return false;
    }
    return keyset_add(&expander->ends, expander->next) != NO_KEY;
}

ALWAYS_INLINE bool make_first_moves(Expander *expander, const uint64_t *key, size_t list) {
    const ActionLists *lists = &expander->rules->by_trigger;
    const Pruner *pruner = expander->pruner;
    for (uint32_t i = lists->first[list]; i < lists->first[list + 1]; i++) {
        const PackedAction *packed = lists->members[i];
        if (packed_applies(packed, key) &&
            (!pruner->admits_move ||
             pruner->admits_move(pruner->context, expander->worker, packed->action)) &&
            !make_move(expander, packed, key))
            return false;
    }
    return true;
}

static bool continue_units(Expander *expander) {
    const ActionLists *lists = &expander->rules->by_origin;
    size_t words = expander->ends.words;
    bool any_direction = expander->space->puzzle->metric == LF_METRIC_PLAYS;
    for (uint32_t stop = 0; stop < expander->stops.count; stop++) {
        if ((stop + 1) % STOPS_PER_CHECK == 0 && budget_spent(expander->ends.budget))
            return false;
        key_copy(expander->key, keyset_key(&expander->stops, stop), words + 1);
        Cell from = (Cell)(expander->key[words] >> 32);
        uint32_t direction = (uint32_t)expander->key[words];
        for (uint32_t i = lists->first[from]; i < lists->first[from + 1]; i++) {
            const PackedAction *packed = lists->members[i];
            if ((any_direction || packed->action->direction == direction) &&
                packed_applies(packed, expander->key) &&
                !make_move(expander, packed, expander->key))
                return false;
        }
    }
    return true;
}

bool expander_expand(Expander *expander, const uint64_t *key, const Value *state) {
    const PackedRules *rules = expander->rules;
    keyset_clear(&expander->ends);
    if (!rules)
        return expand_any_space(expander, state);
    keyset_clear(&expander->stops);
    if (!make_first_moves(expander, key, 0))
        return false;
    /* Gathering the triggered cells first spares a mispredicted branch for each of them. */
    for (uint32_t first = 0; first < expander->codec->width; first += 64) {
        uint64_t triggered = 0;
        for (uint32_t i = MIN(64, expander->codec->width - first); i-- > 0;)
            triggered = triggered * 2 + (rules->trigger_of[state[first + i]] != 0);
        for (; triggered; triggered &= triggered - 1) {
            size_t cell = first + lowest_bit(triggered);
            if (!make_first_moves(expander, key,
                                  cell * rules->trigger_count + rules->trigger_of[state[cell]]))
                return false;
        }
    }
    return continue_units(expander);
}

void expander_free(Expander *expander) {
    keyset_free(&expander->ends);
    keyset_free(&expander->stops);
    units_free(&expander->units);
}
