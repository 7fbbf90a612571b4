#include "analysis/sums.h"

enum { MOST_WEIGHTS = 1 << 16, MOST_FEATURES = 4096, MOST_TERMS = 1 << 18 };
/* Growing arrays leave their smaller selves behind, and the search must still have most of the
 * memory. */
enum { ROOM_PER_TERM = 16 * sizeof(Term) };

int64_t weights_total(const Puzzle *puzzle, const int64_t *weights, const Value *position) {
    int64_t total = 0;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++, weights += puzzle->value_count)
        total += weights[position[cell]];
    return total;
}

/* The least value from `from` upwards that the slot may find on its cell, or value_count. */
static uint32_t next_value(const Puzzle *puzzle, const Facts *facts, const Action *action,
                           uint32_t slot, uint32_t from) {
    ValueSet possible = facts_of_cell(facts, action->cells[slot]);
    for (; from < puzzle->value_count; from++)
        if (bitset_has(possible, from) && bitset_has(action->rewrite->slots[slot].accepts, from))
            break;
    return from;
}

/* The slots hold their values independently, so each may be given its worst. */
static int64_t greatest_rise(const Puzzle *puzzle, const Facts *facts, const Action *action,
                             const int64_t *weights, int sign) {
    const Rewrite *rewrite = action->rewrite;
    int64_t rise = 0;
    for (uint32_t slot = 0; slot < rewrite->length; slot++) {
        const int64_t *here = weights + (size_t)action->cells[slot] * puzzle->value_count;
        const int64_t *there = NULL;
        for (uint32_t i = 0; i < rewrite->length; i++)
            if (rewrite->slots[i].source == slot)
                there = weights + (size_t)action->cells[i] * puzzle->value_count;
        int64_t worst = INT64_MIN;
        for (uint32_t value = next_value(puzzle, facts, action, slot, 0);
             value < puzzle->value_count;
             value = next_value(puzzle, facts, action, slot, value + 1))
            worst = MAX(worst, sign * ((there ? there[value] : 0) - here[value]));
        rise += worst;
        if (rewrite->slots[slot].source == NO_SOURCE)
            rise += sign * here[rewrite->slots[slot].result];
    }
    return rise;
}

bool weights_never_rise(const Puzzle *puzzle, const Facts *facts, const int64_t *weights,
                        int sign) {
    for (uint32_t id = 0; id < puzzle->action_count; id++)
        if (facts_allow_action(facts, &puzzle->actions[id]) &&
            greatest_rise(puzzle, facts, &puzzle->actions[id], weights, sign) > 0)
            return false;
    return true;
}

typedef struct {
    Arena *arena;
    Changes changes;
    size_t first_capacity, term_capacity;
    size_t room;           /* for terms */
    Value *before, *after; /* only the cells of the action in hand have meaning */
} Lister;

static bool add_change(Lister *lister, const Action *action) {
    Changes *changes = &lister->changes;
    uint32_t end = changes->first[changes->count];
    size_t most = (size_t)action->rewrite->length * 2;
    if (lister->room < most ||
        !arena_reserve(lister->arena, &changes->terms, &lister->term_capacity, end + most,
                       sizeof(Term)) ||
        !arena_reserve(lister->arena, &changes->first, &lister->first_capacity, changes->count + 2,
                       sizeof end))
        return false;
    lister->room -= most;
    action_apply(action, lister->before, lister->after);
    for (uint32_t i = 0; i < action->rewrite->length; i++) {
        Cell cell = action->cells[i];
        uint32_t lost = feature_of(changes, cell, lister->before[cell]);
        uint32_t gained = feature_of(changes, cell, lister->after[cell]);
        if (lost != gained && lost != NO_FEATURE)
            changes->terms[end++] = (Term){lost, -1};
        if (lost != gained && gained != NO_FEATURE)
            changes->terms[end++] = (Term){gained, 1};
    }
    if (end > changes->first[changes->count])
        changes->first[++changes->count] = end;
    return true;
}

/* Tries every way of filling the slots from `slot` on. */
static bool add_changes(Lister *lister, const Action *action, uint32_t slot) {
    const Puzzle *puzzle = lister->changes.puzzle;
    const Facts *facts = lister->changes.facts;
    if (slot == action->rewrite->length)
        return add_change(lister, action);
    for (uint32_t value = next_value(puzzle, facts, action, slot, 0); value < puzzle->value_count;
         value = next_value(puzzle, facts, action, slot, value + 1)) {
        lister->before[action->cells[slot]] = (Value)value;
        if (!add_changes(lister, action, slot + 1))
            return false;
        if (!action_disturbs(action, slot))
            break;
    }
    return true;
}

static void number_features(Changes *changes) {
    const Puzzle *puzzle = changes->puzzle;
    for (uint32_t cell = 0, place = 0; cell < puzzle->cell_count; cell++) {
        ValueSet possible = facts_of_cell(changes->facts, cell);
        size_t least = bitset_next(possible, puzzle->set_words, 0);
        for (uint32_t value = 0; value < puzzle->value_count; value++, place++) {
            changes->features[place] = NO_FEATURE;
            if (value > least && bitset_has(possible, value)) {
                changes->features[place] = changes->feature_count;
                changes->places[changes->feature_count++] = place;
            }
        }
    }
}

const Changes *changes_find(Arena *arena, const Puzzle *puzzle, const Facts *facts) {
    size_t features =
        bitset_count(facts_of_cell(facts, 0), (size_t)puzzle->cell_count * puzzle->set_words) -
        puzzle->cell_count;
    size_t room = MIN((size_t)MOST_TERMS, budget_room(arena->budget) / ROOM_PER_TERM);
    if (features > MOST_FEATURES || weight_count(puzzle) > MIN((size_t)MOST_WEIGHTS, room))
        return NULL;
    Lister lister = {.arena = arena,
                     .changes = {.puzzle = puzzle,
                                 .facts = facts,
                                 .features = ARENA_NEW(arena, uint32_t, weight_count(puzzle)),
                                 .places = ARENA_NEW(arena, uint32_t, features),
                                 .first = ARENA_NEW(arena, uint32_t, 1)},
                     .first_capacity = 1,
                     .room = room,
                     .before = ARENA_NEW(arena, Value, puzzle->cell_count),
                     .after = ARENA_NEW(arena, Value, puzzle->cell_count)};
    if (arena->failed)
        return NULL;
    number_features(&lister.changes);
    for (uint32_t id = 0; id < puzzle->action_count; id++)
        if (facts_allow_action(facts, &puzzle->actions[id]) &&
            !add_changes(&lister, &puzzle->actions[id], 0))
            return NULL;
    return arena_copy(arena, &lister.changes, 1, sizeof lister.changes);
}
