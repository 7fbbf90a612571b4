#include "proof/cases.h"

#include "proof/certificate.h"

/* Past either of these, a list of positions is the better certificate if there is any. */
enum { MAX_CASES = 1 << 20 };
static const uint64_t MAX_EFFORT = (uint64_t)1 << 33; /* cells looked at */

typedef struct {
    Cases *cases;
    Text *text;
    uint32_t case_count;
    uint64_t effort;
    uint64_t *values; /* scratch for one set */
    Arena arena;
    GoalRegion regions[MAX_CASE_DEPTH + 1]; /* by depth, each made when it is first needed */
} Splitter;

typedef enum { CASE_OPEN, CASE_CLOSED, CASE_ABANDONED } Outcome;

/* The number that the certificate gives to an invariant that the region breaks, or 0. Those in use
 * come first, which keeps the certificate short. */
static uint32_t find_broken(Splitter *splitter, const GoalRegion *region) {
    Cases *cases = splitter->cases;
    for (uint32_t i = 0; i < cases->used_count; i++)
        if (invariant_excludes(&cases->invariants[cases->used[i]], region))
            return i + 1;
    splitter->effort += (uint64_t)cases->invariant_count * cases->puzzle->cell_count;
    for (uint32_t i = 0; i < cases->invariant_count; i++) {
        if (invariant_excludes(&cases->invariants[i], region)) {
            cases->used[cases->used_count] = i;
            return ++cases->used_count;
        }
    }
    return 0;
}

/* Sets `fails` to the number of an invariant, or to 0 where the goal itself cannot be met. */
static Outcome try_to_close(Splitter *splitter, const GoalRegion *region, uint32_t *fails) {
    if (++splitter->case_count > MAX_CASES || splitter->effort > MAX_EFFORT ||
        budget_spent(splitter->arena.budget))
        return CASE_ABANDONED;
    *fails = 0;
    if (region_is_void(region))
        return CASE_CLOSED;
    *fails = find_broken(splitter, region);
    return *fails > 0 ? CASE_CLOSED : CASE_OPEN;
}

static void write_leaf(Text *text, const char *key, uint32_t fails) {
    json_open(text, key, '{');
    if (fails == 0)
        json_string(text, "fails", "goal");
    else
        json_number(text, "fails", fails);
    text_add(text, "}");
}

static GoalRegion *open_case(Splitter *splitter, uint32_t depth) {
    if (depth == MAX_CASE_DEPTH)
        return NULL;
    GoalRegion *part = &splitter->regions[depth + 1];
    if (!part->sets && !region_make_room(part, &splitter->arena, part - 1))
        return NULL;
    region_reset(part, part - 1);
    return part;
}

static bool write_case(Splitter *splitter, const char *key, uint32_t depth);

static bool write_places(Splitter *splitter, uint32_t depth, uint32_t condition) {
    const Puzzle *puzzle = splitter->cases->puzzle;
    json_number(splitter->text, "condition", (uint64_t)condition + 1);
    json_open(splitter->text, "at", '{');
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        if (!region_may_place_at(&splitter->regions[depth], condition, cell))
            continue;
        GoalRegion *part = open_case(splitter, depth);
        if (!part)
            return false;
        region_place(part, condition, cell);
        if (!write_case(splitter, puzzle->cells[cell].name, depth + 1))
            return false;
    }
    text_add(splitter->text, "}");
    return true;
}

/* Whether what the cell holds makes any difference to the invariant. */
static bool bears_on(const Invariant *invariant, const GoalRegion *region, Cell cell) {
    if (invariant->kind == INVARIANT_PARITY || invariant->kind == INVARIANT_ORDER)
        return invariant->index_of_cell[cell] != NOT_LISTED;
    uint32_t words = region->puzzle->set_words;
    const int64_t *weights = invariant->weights + (size_t)cell * region->puzzle->value_count;
    int64_t first = weights[bitset_next(region_set(region, cell), words, 0)];
    EACH_VALUE(value, region_set(region, cell), words) {
        if (weights[value] != first)
            return true;
    }
    return false;
}

/* The unsettled cell with the fewest values, among those that matter to an invariant if any does.
 */
static Cell choose_cell(const Cases *cases, const GoalRegion *region) {
    const Puzzle *puzzle = cases->puzzle;
    Cell best = NO_CELL;
    size_t best_cost = SIZE_MAX;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        size_t cost = bitset_count(region_set(region, cell), puzzle->set_words);
        if (cost < 2 || cost >= best_cost)
            continue;
        bool matters = false;
        for (uint32_t i = 0; i < cases->invariant_count && !matters; i++)
            matters = bears_on(&cases->invariants[i], region, cell);
        cost += matters ? 0 : puzzle->value_count;
        if (cost < best_cost) {
            best = cell;
            best_cost = cost;
        }
    }
    return best;
}

/* Supposes that the cell holds the first piece that it can, and refutes that. Pieces go before the
 * empty cell, as goals that leave cells open mostly have few of them. */
static bool write_supposition(Splitter *splitter, uint32_t depth, Cell cell) {
    const Cases *cases = splitter->cases;
    GoalRegion *whole = &splitter->regions[depth];
    GoalRegion *part = open_case(splitter, depth);
    if (!part)
        return false;
    size_t value = bitset_next(region_set(whole, cell), cases->puzzle->set_words, EMPTY + 1);
    bitset_add(splitter->values, value);
    region_suppose(part, cell, splitter->values, true);
    region_suppose(whole, cell, splitter->values, false);
    bitset_remove(splitter->values, value);
    Text *text = splitter->text;
    certificate_break(text);
    json_open(text, NULL, '{');
    json_string(text, "cell", cases->puzzle->cells[cell].name);
    json_open(text, "holds", '[');
    json_string(text, NULL, cases->words[value]);
    text_add(text, "]");
    bool refuted = write_case(splitter, "then", depth + 1);
    text_add(text, "}");
    return refuted;
}

static bool write_suppositions(Splitter *splitter, uint32_t depth) {
    const GoalRegion *region = &splitter->regions[depth];
    json_open(splitter->text, "suppose", '[');
    uint32_t fails = 0;
    Outcome outcome = CASE_OPEN;
    while (outcome == CASE_OPEN) {
        Cell cell = choose_cell(splitter->cases, region);
        if (cell == NO_CELL || !write_supposition(splitter, depth, cell))
            return false;
        outcome = try_to_close(splitter, region, &fails);
    }
    text_add(splitter->text, "]");
    write_leaf(splitter->text, "otherwise", fails);
    return outcome == CASE_CLOSED;
}

/* Chains come last, as they split into far more cases than `on any` and `around`. */
static uint32_t choose_condition(const GoalRegion *region) {
    uint32_t chosen = NOT_LISTED;
    for (uint32_t i = region->goal->condition_count; i-- > 0;)
        if (region_can_place(region, i) &&
            (chosen == NOT_LISTED || region->goal->conditions[i].kind != CONDITION_CHAIN))
            chosen = i;
    return chosen;
}

static bool write_case(Splitter *splitter, const char *key, uint32_t depth) {
    uint32_t fails = 0;
    Outcome outcome = try_to_close(splitter, &splitter->regions[depth], &fails);
    if (outcome != CASE_OPEN) {
        write_leaf(splitter->text, key, fails);
        return outcome == CASE_CLOSED;
    }
    uint32_t condition = choose_condition(&splitter->regions[depth]);
    json_open(splitter->text, key, '{');
    bool refuted = condition == NOT_LISTED ? write_suppositions(splitter, depth)
                                           : write_places(splitter, depth, condition);
    text_add(splitter->text, "}");
    return refuted;
}

bool write_cases(Text *text, Cases *cases) {
    const Puzzle *puzzle = cases->puzzle;
    Splitter *splitter = ARENA_NEW(text->arena, Splitter, 1);
    uint64_t *values = ARENA_NEW(text->arena, uint64_t, puzzle->set_words);
    if (!splitter || !values)
        return false;
    splitter->cases = cases;
    splitter->text = text;
    splitter->values = values;
    splitter->arena.budget = text->arena->budget;
    bool refuted = true;
    for (uint32_t i = 0; refuted && i < puzzle->goal_count; i++) {
        certificate_break(text);
        refuted = region_begin(splitter->regions, &splitter->arena, puzzle, &puzzle->goals[i],
                               cases->domains) &&
                  write_case(splitter, NULL, 0);
        arena_free(&splitter->arena);
        for (uint32_t depth = 0; depth <= MAX_CASE_DEPTH; depth++)
            splitter->regions[depth].sets = NULL;
    }
    return refuted && !text->failed;
}
