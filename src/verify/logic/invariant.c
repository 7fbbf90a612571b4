/* Checking domains and invariants against every ground rule. */
#include "verify/logic/invariant.h"

#include "lang/limits.h"

_Static_assert(MAX_CELLS <= 1 << 18, "totals of weights must stay well within 64 bits");

static const char NO_MEMORY[] = "there is not enough memory to check it";

/* One ground rule, as it can be used within the domains. */
typedef struct {
    const Puzzle *puzzle;
    const uint64_t *domains;
    const Action *action;
    uint32_t length;
    uint64_t *sets;   /* what each slot may hold beforehand */
    uint32_t *target; /* the slot to which each one's content is known to go, or NO_SOURCE */
    int64_t *images;
} Use;

static bool use_begin(Use *use, Arena *arena, const Puzzle *puzzle, const uint64_t *domains) {
    uint32_t longest = 0;
    for (uint32_t id = 0; id < puzzle->action_count; id++)
        longest = MAX(longest, puzzle->actions[id].rewrite->length);
    *use = (Use){.puzzle = puzzle,
                 .domains = domains,
                 .sets = ARENA_NEW(arena, uint64_t, (size_t)longest * puzzle->set_words),
                 .target = ARENA_NEW(arena, uint32_t, longest),
                 .images = ARENA_NEW(arena, int64_t, longest)};
    return use->sets && use->target && use->images;
}

static uint64_t *slot_set(const Use *use, uint32_t slot) {
    return use->sets + (size_t)slot * use->puzzle->set_words;
}

static ValueSet slot_domain(const Use *use, uint32_t slot) {
    return use->domains + (size_t)use->action->cells[slot] * use->puzzle->set_words;
}

static bool slot_holds_only(const Use *use, uint32_t slot, Value value) {
    Value only = EMPTY;
    return set_is_single(use->puzzle, slot_set(use, slot), &only) && only == value;
}

/* False if the rule can never be used. */
static bool use_action(Use *use, uint32_t id) {
    uint32_t words = use->puzzle->set_words;
    use->action = &use->puzzle->actions[id];
    use->length = use->action->rewrite->length;
    const Slot *slots = use->action->rewrite->slots;
    for (uint32_t i = 0; i < use->length; i++) {
        use->target[i] = NO_SOURCE;
        for (uint32_t word = 0; word < words; word++)
            slot_set(use, i)[word] = slots[i].accepts[word] & slot_domain(use, i)[word];
        if (bitset_count(slot_set(use, i), words) == 0)
            return false;
    }
    for (uint32_t i = 0; i < use->length; i++)
        if (slots[i].source != NO_SOURCE)
            use->target[slots[i].source] = i;
    return true;
}

static const char *blame(Arena *arena, const Use *use, const char *deed) {
    const Action *action = use->action;
    const CellInfo *cells = use->puzzle->cells;
    const char *fault = arena_format(arena, "the move %s-%s (%s) %s", cells[action->from].name,
                                     cells[action->to].name, action->rewrite->name, deed);
    return fault ? fault : NO_MEMORY;
}

static bool stays_within_domains(const Use *use) {
    for (uint32_t i = 0; i < use->length; i++) {
        const Slot *slot = &use->action->rewrite->slots[i];
        if (slot->source == NO_SOURCE && !bitset_has(slot_domain(use, i), slot->result))
            return false;
        for (uint32_t word = 0; slot->source != NO_SOURCE && word < use->puzzle->set_words; word++)
            if (slot_set(use, slot->source)[word] & ~slot_domain(use, i)[word])
                return false;
    }
    return true;
}

const char *domains_fault(Arena *arena, const Puzzle *puzzle, const uint64_t *domains) {
    Use use;
    if (!use_begin(&use, arena, puzzle, domains))
        return NO_MEMORY;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        if (!bitset_has(domains + (size_t)cell * puzzle->set_words, puzzle->start[cell]))
            return "the start lies outside them";
    for (uint32_t id = 0; id < puzzle->action_count; id++)
        if (use_action(&use, id) && !stays_within_domains(&use))
            return blame(arena, &use, "can leave them");
    return NULL;
}

static int64_t weight_in_slot(const Invariant *invariant, const Use *use, uint32_t slot,
                              size_t value) {
    return invariant->weights[(size_t)use->action->cells[slot] * use->puzzle->value_count + value];
}

static bool is_multiple(int64_t number, int64_t modulus) {
    return modulus == 0 ? number == 0 : number % modulus == 0;
}

/* The change of the total is a sum with one term for each slot, which depends on nothing but what
 * that slot held. So each term can be made greatest, or shown to be constant, by itself. */
static bool keeps_total(const Invariant *invariant, const Use *use) {
    bool exact = invariant->kind == INVARIANT_SUM;
    int64_t change = 0;
    for (uint32_t i = 0; i < use->length; i++) {
        const Slot *slot = &use->action->rewrite->slots[i];
        if (slot->source == NO_SOURCE)
            change += weight_in_slot(invariant, use, i, slot->result);
        int64_t greatest = INT64_MIN;
        EACH_VALUE(value, slot_set(use, i), use->puzzle->set_words) {
            int64_t term = -weight_in_slot(invariant, use, i, value);
            if (use->target[i] != NO_SOURCE)
                term += weight_in_slot(invariant, use, use->target[i], value);
            if (exact && greatest != INT64_MIN && !is_multiple(term - greatest, invariant->modulus))
                return false;
            greatest = MAX(greatest, term);
        }
        change += greatest;
    }
    return exact ? is_multiple(change, invariant->modulus) : change <= 0;
}

static uint32_t listed_at(const Invariant *invariant, const Use *use, uint32_t slot) {
    return invariant->index_of_cell[use->action->cells[slot]];
}

/* Finds a listed slot that is sure to hold what the rule writes into `slot`, and whose content has
 * not been accounted for. The slot itself is tried first. */
static bool trace_result(const Invariant *invariant, Use *use, uint32_t slot) {
    for (uint32_t i = 0; i < use->length; i++) {
        uint32_t origin = (slot + i) % use->length;
        if (listed_at(invariant, use, origin) != NOT_LISTED && use->target[origin] == NO_SOURCE &&
            slot_holds_only(use, origin, use->action->rewrite->slots[slot].result)) {
            use->target[origin] = slot;
            return true;
        }
    }
    return false;
}

/* Whether the rule only shuffles the listed cells among themselves. If so, `target` says how, and
 * leaves all other slots in place. */
static bool permutes_listed_cells(const Invariant *invariant, Use *use) {
    for (uint32_t i = 0; i < use->length; i++) {
        uint32_t source = use->action->rewrite->slots[i].source;
        if (listed_at(invariant, use, i) == NOT_LISTED)
            continue;
        if (source == NO_SOURCE ? !trace_result(invariant, use, i)
                                : listed_at(invariant, use, source) == NOT_LISTED)
            return false;
    }
    for (uint32_t i = 0; i < use->length; i++)
        if (listed_at(invariant, use, i) == NOT_LISTED)
            use->target[i] = i;
    return true;
}

bool permutation_is_odd(int64_t *images, uint32_t count) {
    bool odd = false;
    for (uint32_t i = 0; i < count; i++) {
        while (images[i] != i) {
            int64_t image = images[i];
            images[i] = images[image];
            images[image] = image;
            odd = !odd;
        }
    }
    return odd;
}

static bool keeps_parity(const Invariant *invariant, Use *use) {
    uint32_t holes = 0;
    for (uint32_t i = 0; i < use->length; i++)
        holes += listed_at(invariant, use, i) != NOT_LISTED && slot_holds_only(use, i, EMPTY);
    bool has_hole = invariant->home_of_value[EMPTY] != NOT_LISTED;
    if (holes > (has_hole ? 1 : 0))
        return true; /* it is never used */
    if (!permutes_listed_cells(invariant, use))
        return false;
    for (uint32_t i = 0; i < use->length; i++)
        use->images[i] = use->target[i];
    bool odd = permutation_is_odd(use->images, use->length);
    if (holes == 0 && odd)
        return false;
    for (uint32_t i = 0; has_hole && i < use->length; i++) {
        uint32_t index = listed_at(invariant, use, i);
        bool may_be_hole =
            holes > 0 ? slot_holds_only(use, i, EMPTY) : bitset_has(slot_set(use, i), EMPTY);
        if (index == NOT_LISTED || !may_be_hole)
            continue;
        uint32_t next = listed_at(invariant, use, use->target[i]);
        if ((invariant->colours[index] != invariant->colours[next]) != odd)
            return false;
    }
    return true;
}

/* At most one listed slot that may hold a piece moves, to an empty neighbour in the list. */
static bool keeps_order(const Invariant *invariant, Use *use) {
    if (!permutes_listed_cells(invariant, use))
        return false;
    uint32_t movers = 0;
    for (uint32_t i = 0; i < use->length; i++) {
        if (use->target[i] == i || slot_holds_only(use, i, EMPTY))
            continue;
        uint32_t from = listed_at(invariant, use, i);
        uint32_t to = listed_at(invariant, use, use->target[i]);
        uint32_t distance = MAX(from, to) - MIN(from, to);
        if (++movers > 1 ||
            (distance != 1 && !(invariant->cyclic && distance == invariant->cell_count - 1)))
            return false;
    }
    return true;
}

static const char *weigh_start(const Puzzle *puzzle, Invariant *invariant) {
    for (size_t i = 0; i < (size_t)puzzle->cell_count * puzzle->value_count; i++)
        if (invariant->weights[i] <= -WEIGHT_LIMIT || invariant->weights[i] >= WEIGHT_LIMIT)
            return "a weight is too large";
    if (invariant->modulus < 0 || invariant->modulus >= WEIGHT_LIMIT)
        return "its modulus is out of range";
    invariant->start_total = 0;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        invariant->start_total +=
            invariant->weights[(size_t)cell * puzzle->value_count + puzzle->start[cell]];
    return NULL;
}

static uint32_t *new_index(Arena *arena, uint32_t count) {
    uint32_t *index = ARENA_NEW(arena, uint32_t, count);
    for (uint32_t i = 0; index && i < count; i++)
        index[i] = NOT_LISTED;
    return index;
}

static const char *read_start_along_cells(Arena *arena, const Puzzle *puzzle,
                                          Invariant *invariant) {
    invariant->index_of_cell = new_index(arena, puzzle->cell_count);
    invariant->home_of_value = new_index(arena, puzzle->value_count);
    invariant->pieces = ARENA_NEW(arena, Value, invariant->cell_count);
    invariant->piece_count = 0;
    if (!invariant->index_of_cell || !invariant->home_of_value || !invariant->pieces)
        return NO_MEMORY;
    for (uint32_t i = 0; i < invariant->cell_count; i++) {
        Cell cell = invariant->cells[i];
        Value value = puzzle->start[cell];
        if (invariant->index_of_cell[cell] != NOT_LISTED)
            return "it lists a cell twice";
        if (invariant->kind == INVARIANT_PARITY && invariant->home_of_value[value] != NOT_LISTED)
            return "two of its cells start alike";
        invariant->index_of_cell[cell] = invariant->home_of_value[value] = i;
        if (value != EMPTY)
            invariant->pieces[invariant->piece_count++] = value;
    }
    return NULL;
}

const char *invariant_fault(Arena *arena, const Puzzle *puzzle, const uint64_t *domains,
                            Invariant *invariant) {
    static const char *const deeds[] = {[INVARIANT_SUM] = "can change the total",
                                        [INVARIANT_WEIGHT] = "can raise the total",
                                        [INVARIANT_PARITY] = "does not keep the parity",
                                        [INVARIANT_ORDER] = "does not keep the order"};
    InvariantKind kind = invariant->kind;
    bool weighs = kind == INVARIANT_SUM || kind == INVARIANT_WEIGHT;
    const char *fault =
        weighs ? weigh_start(puzzle, invariant) : read_start_along_cells(arena, puzzle, invariant);
    Use use;
    if (fault || !use_begin(&use, arena, puzzle, domains))
        return fault ? fault : NO_MEMORY;
    for (uint32_t id = 0; id < puzzle->action_count; id++) {
        if (!use_action(&use, id))
            continue;
        bool kept = weighs
                        ? keeps_total(invariant, &use)
                        : (kind == INVARIANT_PARITY ? keeps_parity : keeps_order)(invariant, &use);
        if (!kept)
            return blame(arena, &use, deeds[kind]);
    }
    return NULL;
}
