#include "search/deepening/automaton.h"

#include "base/keyset.h"

#include <string.h>

#define BANNED UINT32_MAX

/* A sequence that is not banned. The first few are the empty ones, one for each site. */
typedef struct {
    uint32_t parent, suffix; /* without its last move, and without its first */
    uint32_t effect;         /* a key of Trie.effects */
    uint32_t first_child;    /* in Trie.children, one for each move; set once it is extended */
    uint32_t first_arc;
    uint8_t hole, arc_count;
    bool extended;
    bool is_state; /* it begins a banned sequence, so the automaton must remember it */
} Sequence;

typedef struct {
    Budget *budget;
    SiteGraph entrances;
    bool keep_ties;
    Sequence *sequences;
    uint32_t *children;
    size_t count, capacity, child_count, child_capacity;
    /* The site that each site's contents came from, and then the hole's first site. */
    KeySet effects;
} Trie;

static bool add_sequence(Trie *trie, Sequence sequence) {
    if (!budget_reserve(trie->budget, &trie->sequences, &trie->capacity, trie->count + 1,
                        sizeof sequence))
        return false;
    trie->sequences[trie->count++] = sequence;
    return true;
}

static bool add_empty_sequences(Trie *trie) {
    uint32_t sites = trie->entrances.site_count;
    uint64_t key[MAX_SITES / 8 + 1] = {0};
    uint8_t *origins = (uint8_t *)key;
    for (uint32_t site = 0; site < sites; site++)
        origins[site] = (uint8_t)site;
    for (uint32_t site = 0; site < sites; site++) {
        origins[sites] = (uint8_t)site;
        if (keyset_add(&trie->effects, key) == NO_KEY ||
            !add_sequence(trie,
                          (Sequence){.effect = site, .hole = (uint8_t)site, .is_state = true}))
            return false;
    }
    return true;
}

/* `shorter_effects` is how many effects were known before this length was begun. */
static bool extend(Trie *trie, uint32_t number, uint32_t shorter_effects) {
    Sequence sequence = trie->sequences[number];
    uint64_t moves = trie->entrances.exits[sequence.hole];
    if (!budget_reserve(trie->budget, &trie->children, &trie->child_capacity,
                        trie->child_count + count_bits(moves), sizeof *trie->children))
        return false;
    trie->sequences[number].first_child = (uint32_t)trie->child_count;
    trie->sequences[number].extended = true;
    for (uint32_t i = 0; moves; moves &= moves - 1, i++) {
        uint32_t *child = &trie->children[trie->child_count++];
        uint8_t from = (uint8_t)lowest_bit(moves);
        uint32_t suffix = number < trie->entrances.site_count
                              ? from
                              : trie->children[trie->sequences[sequence.suffix].first_child + i];
        *child = BANNED;
        if (suffix == BANNED)
            continue;
        uint64_t key[MAX_SITES / 8 + 1];
        uint8_t *origins = (uint8_t *)key;
        key_copy(key, keyset_key(&trie->effects, sequence.effect), trie->effects.words);
        uint8_t moved = origins[from];
        origins[from] = origins[sequence.hole];
        origins[sequence.hole] = moved;
        uint32_t known = trie->keep_ties ? shorter_effects : trie->effects.count;
        uint32_t effect = keyset_add(&trie->effects, key);
        if (effect < known) {
            for (uint32_t at = number; !trie->sequences[at].is_state;
                 at = trie->sequences[at].parent)
                trie->sequences[at].is_state = true;
            continue;
        }
        *child = (uint32_t)trie->count;
        if (effect == NO_KEY ||
            !add_sequence(
                trie,
                (Sequence){.parent = number, .suffix = suffix, .effect = effect, .hole = from}))
            return false;
    }
    return true;
}

static bool grow_trie(Trie *trie, uint32_t effort) {
    enum { LONGEST = 40 };
    size_t first = 0;
    for (uint32_t length = 0; length < LONGEST && effort > 0; length++) {
        size_t end = trie->count;
        uint32_t shorter_effects = trie->effects.count;
        /* Undoing the last move is always worth banning. */
        if (length >= 2 && end > effort / 2)
            break;
        for (; first < end; first++)
            if (!extend(trie, (uint32_t)first, shorter_effects))
                return false;
    }
    return true;
}

/* Writes the arcs of a state, or with NULL only counts them. */
static uint8_t list_arcs(const Trie *trie, const Sequence *state, Arc *arcs) {
    uint8_t count = 0;
    uint32_t i = 0;
    for (uint64_t moves = trie->entrances.exits[state->hole]; moves; moves &= moves - 1, i++) {
        uint32_t next =
            state->extended ? trie->children[state->first_child + i] : lowest_bit(moves);
        if (next == BANNED)
            continue;
        while (!trie->sequences[next].is_state)
            next = trie->sequences[next].suffix;
        const Sequence *target = &trie->sequences[next];
        if (arcs)
            arcs[count] = (Arc){target->first_arc, target->arc_count, target->hole, state->hole};
        count++;
    }
    return count;
}

static const Automaton *compile(Trie *trie, Arena *arena) {
    Automaton automaton = {0};
    uint32_t total = 0;
    for (size_t i = 0; i < trie->count; i++) {
        Sequence *state = &trie->sequences[i];
        state->first_arc = total;
        state->arc_count = state->is_state ? list_arcs(trie, state, NULL) : 0;
        total += state->arc_count;
        automaton.most_next = MAX(automaton.most_next, state->arc_count);
    }
    automaton.arcs = ARENA_NEW(arena, Arc, total);
    if (!automaton.arcs)
        return NULL;
    for (size_t i = 0; i < trie->count; i++) {
        const Sequence *state = &trie->sequences[i];
        if (state->is_state)
            list_arcs(trie, state, automaton.arcs + state->first_arc);
        if (i < trie->entrances.site_count)
            automaton.starts[i] = (Arc){state->first_arc, state->arc_count, state->hole, 0};
    }
    return arena_copy(arena, &automaton, 1, sizeof automaton);
}

const Automaton *automaton_build(Arena *arena, const SiteGraph *graph, uint32_t effort,
                                 bool keep_ties) {
    Trie trie = {.budget = arena->budget,
                 .entrances = graph_reverse(graph),
                 .keep_ties = keep_ties,
                 .effects = {.budget = arena->budget, .words = graph->site_count / 8 + 1}};
    const Automaton *automaton =
        add_empty_sequences(&trie) && grow_trie(&trie, effort) ? compile(&trie, arena) : NULL;
    keyset_free(&trie.effects);
    budget_free(trie.budget, trie.sequences);
    budget_free(trie.budget, trie.children);
    return automaton;
}
