#include "search/layered/expander.h"

enum { STOPS_PER_CHECK = 4096, FEW_KEYS = 24 };

bool expander_init(Expander *expander, Arena *arena) {
    size_t words = expander->codec->words;
    expander->ends = (KeySet){.budget = arena->budget, .words = words};
    expander->stops = (KeySet){.budget = arena->budget, .words = words + 1};
    /* A whole cache line each, as threads write them all the time. */
    expander->key = ARENA_NEW(arena, uint64_t, words + 8);
    expander->next = ARENA_NEW(arena, uint64_t, words + 8);
    expander->state = ARENA_NEW(arena, Value, expander->space->width + 32);
    expander->likely =
        ARENA_NEW(arena, const PackedAction *, (size_t)expander->space->max_moves + 16);
    return (expander->rules || units_init(&expander->units, arena, expander->space)) &&
           !arena->failed;
}

static bool admits_key(const Expander *expander, const uint64_t *key) {
    const Pruner *pruner = expander->pruner;
    return !pruner->admits_key || pruner->admits_key(pruner->context, key);
}

static bool expand_any_space(Expander *expander, const uint64_t *key) {
    codec_unpack(expander->codec, key, expander->state);
    if (!units_expand(&expander->units, expander->state))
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

/* keyset_add, without the call or the hash while the set is small. */
ALWAYS_INLINE bool add_key(KeySet *set, const uint64_t *key, size_t words) {
    if (set->count >= FEW_KEYS || set->count == set->capacity || set->slot_count > 0)
        return keyset_add(set, key) != NO_KEY;
    bool known = false;
    for (const uint64_t *at = set->keys, *end = at + set->count * words; at < end; at += words) {
        uint64_t differs = 0;
        for (size_t w = 0; w < words; w++)
            differs |= at[w] ^ key[w];
        known |= differs == 0;
    }
    key_copy(set->keys + set->count * words, key, words);
    set->count += !known;
    return true;
}

ALWAYS_INLINE bool make_move(Expander *expander, const PackedAction *packed, const uint64_t *key,
                             size_t words, lf_metric metric) {
    packed_apply(packed, key, expander->next, words);
    if (!admits_key(expander, expander->next))
        return true;
    if (metric != LF_METRIC_MOVES) {
        uint32_t known = expander->stops.count;
        expander->next[words] = (uint64_t)packed->action->to << 32 |
                                (metric == LF_METRIC_RUNS ? packed->action->direction : 0);
        if (!add_key(&expander->stops, expander->next, words + 1))
            return false;
        if (expander->stops.count == known)
            return true;
    }
    return add_key(&expander->ends, expander->next, words);
}

/* Writes those of a list's actions that may apply, and returns the end of what it wrote. */
ALWAYS_INLINE const PackedAction **sift(const ActionLists *lists, size_t list, const uint64_t *key,
                                        size_t words, const PackedAction **likely) {
    const ListedAction *end = lists->members + lists->first[list + 1];
    for (const ListedAction *at = lists->members + lists->first[list]; at < end; at++) {
        *likely = at->packed;
        likely += (key[words == 1 ? 0 : at->word] & at->tested) == at->expected;
    }
    return likely;
}

ALWAYS_INLINE bool make_first_moves(Expander *expander, const uint64_t *key, size_t words,
                                    lf_metric metric) {
    const PackedRules *rules = expander->rules;
    const Pruner *pruner = expander->pruner;
    const PackedAction **end = sift(&rules->by_trigger, 0, key, words, expander->likely);
    for (uint32_t trigger = 1; trigger < rules->trigger_count; trigger++) {
        for (size_t w = 0; w < words; w++) {
            for (uint64_t fields = packed_triggered(rules, trigger, key[w], w + 1 == words); fields;
                 fields &= fields - 1) {
                size_t cell = w * rules->fields_per_word + rules->field_at[lowest_bit(fields)];
                end = sift(&rules->by_trigger, cell * rules->trigger_count + trigger, key, words,
                           end);
            }
        }
    }
    for (const PackedAction **at = expander->likely; at < end; at++)
        if (packed_applies(*at, key, words) &&
            (!pruner->admits_move ||
             pruner->admits_move(pruner->context, expander->worker, (*at)->action)) &&
            !make_move(expander, *at, key, words, metric))
            return false;
    return true;
}

ALWAYS_INLINE bool continue_units(Expander *expander, size_t words, lf_metric metric) {
    uint64_t *key = expander->key;
    for (uint32_t stop = 0; stop < expander->stops.count; stop++) {
        if ((stop + 1) % STOPS_PER_CHECK == 0 && budget_spent(expander->ends.budget))
            return false;
        key_copy(key, expander->stops.keys + stop * (words + 1), words + 1);
        uint32_t direction = (uint32_t)key[words];
        const PackedAction **end = sift(&expander->rules->by_origin, (size_t)(key[words] >> 32),
                                        key, words, expander->likely);
        for (const PackedAction **at = expander->likely; at < end; at++)
            if ((metric == LF_METRIC_PLAYS || (*at)->action->direction == direction) &&
                packed_applies(*at, key, words) && !make_move(expander, *at, key, words, metric))
                return false;
    }
    return true;
}

ALWAYS_INLINE bool expand_packed(Expander *expander, const uint64_t *key, size_t words) {
    lf_metric metric = expander->space->puzzle->metric;
    if (metric == LF_METRIC_MOVES)
        return make_first_moves(expander, key, words, LF_METRIC_MOVES);
    keyset_clear(&expander->stops);
    return make_first_moves(expander, key, words, metric) &&
           continue_units(expander, words, metric);
}

bool expander_expand(Expander *expander, const uint64_t *key) {
    size_t words = expander->ends.words;
    keyset_clear(&expander->ends);
    if (!expander->rules)
        return expand_any_space(expander, key);
    if (words == 1)
        return expand_packed(expander, key, 1);
    return words == 2 ? expand_packed(expander, key, 2) : expand_packed(expander, key, words);
}

void expander_free(Expander *expander) {
    keyset_free(&expander->ends);
    keyset_free(&expander->stops);
    units_free(&expander->units);
}
