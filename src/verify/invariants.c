/* The kind "invariants": every reachable position keeps them all, and every goal position breaks
 * one of them. */
#include "verify/checker.h"

#include "verify/logic/invariant.h"

#include <string.h>

typedef struct {
    Checker *checker;
    const uint64_t *domains;
    Invariant *invariants;
    size_t invariant_count;
    size_t case_count;
    uint64_t *values; /* scratch for one set */

    /* For the goal in hand. */
    size_t goal_number;
    Arena arena;
    GoalRegion regions[MAX_CASE_DEPTH + 1]; /* by depth, each made when it is first needed */
} Proof;

/* A cell that is not mentioned may hold anything. */
static bool read_domains(Proof *proof, const json_t *table) {
    Checker *checker = proof->checker;
    const Puzzle *puzzle = checker->puzzle;
    uint32_t words = puzzle->set_words;
    uint64_t *domains = open_domains(checker->arena, puzzle);
    if (!domains)
        return REJECT_FOR_MEMORY(checker);
    const char *name = NULL;
    json_t *list = NULL;
    json_object_foreach((json_t *)table, name, list) {
        Cell cell = 0;
        if (!find_cell(checker, name, &cell) ||
            !read_value_set(checker, list, domains + (size_t)cell * words))
            return false;
    }
    proof->domains = domains;
    const char *fault = domains_fault(checker->arena, puzzle, domains);
    return is_table(checker, table, "\"domains\"") &&
           (!fault || REJECT(checker, "the domains do not hold: %s", fault));
}

static bool read_piece_weights(Checker *checker, const json_t *table, int64_t *weights) {
    const char *name = NULL;
    json_t *weight = NULL;
    json_object_foreach((json_t *)table, name, weight) {
        Cell cell = 0;
        if (!find_cell(checker, name, &cell) ||
            !read_number(checker, weight, "a weight", 1 - WEIGHT_LIMIT, WEIGHT_LIMIT - 1,
                         &weights[(size_t)cell * checker->puzzle->value_count]))
            return false;
    }
    return is_table(checker, table, "the weights of a piece");
}

static bool read_weights(Checker *checker, const json_t *table, Invariant *invariant) {
    const Puzzle *puzzle = checker->puzzle;
    int64_t *weights =
        ARENA_NEW(checker->arena, int64_t, (size_t)puzzle->cell_count * puzzle->value_count);
    if (!weights)
        return REJECT_FOR_MEMORY(checker);
    const char *name = NULL;
    json_t *row = NULL;
    json_object_foreach((json_t *)table, name, row) {
        Value value = EMPTY;
        if (!find_value(checker, name, &value) ||
            !read_piece_weights(checker, row, weights + value))
            return false;
    }
    invariant->weights = weights;
    return is_table(checker, table, "\"weights\"");
}

static bool read_colours(Checker *checker, const json_t *list, Invariant *invariant) {
    bool *colours = ARENA_NEW(checker->arena, bool, invariant->cell_count);
    if (!colours)
        return REJECT_FOR_MEMORY(checker);
    if (!json_is_array(list) || json_array_size(list) != invariant->cell_count)
        return REJECT(checker, "\"colours\" should have one entry for each cell");
    for (uint32_t i = 0; i < invariant->cell_count; i++) {
        int64_t colour = 0;
        if (!read_number(checker, json_array_get(list, i), "a colour", 0, 1, &colour))
            return false;
        colours[i] = colour == 1;
    }
    invariant->colours = colours;
    return true;
}

static bool read_invariant(Checker *checker, const json_t *object, Invariant *invariant) {
    static const char *const keys[] = {[INVARIANT_SUM] = "type modulus weights",
                                       [INVARIANT_WEIGHT] = "type weights",
                                       [INVARIANT_PARITY] = "type cells colours",
                                       [INVARIANT_ORDER] = "type cells cyclic"};
    const char *type = read_text(checker, json_object_get(object, "type"), "an invariant's type");
    if (!type)
        return false;
    InvariantKind kind = INVARIANT_SUM;
    while (strcmp(type, invariant_kind_name(kind)) != 0)
        if (kind++ == INVARIANT_ORDER)
            return REJECT(checker, "an invariant has the unknown type \"%.60s\"", type);
    invariant->kind = kind;
    if (!has_keys(checker, object, "an invariant", keys[kind]))
        return false;
    if (kind == INVARIANT_SUM &&
        !read_number(checker, json_object_get(object, "modulus"), "a modulus", 0, WEIGHT_LIMIT - 1,
                     &invariant->modulus))
        return false;
    if (kind == INVARIANT_SUM || kind == INVARIANT_WEIGHT)
        return read_weights(checker, json_object_get(object, "weights"), invariant);
    invariant->cells =
        read_cells(checker, json_object_get(object, "cells"), &invariant->cell_count);
    if (!invariant->cells)
        return false;
    if (kind == INVARIANT_PARITY)
        return read_colours(checker, json_object_get(object, "colours"), invariant);
    const json_t *cyclic = json_object_get(object, "cyclic");
    invariant->cyclic = json_is_true(cyclic);
    return json_is_boolean(cyclic) || REJECT(checker, "\"cyclic\" should be true or false");
}

static bool read_invariants(Proof *proof, const json_t *list) {
    Checker *checker = proof->checker;
    proof->invariant_count = json_array_size(list);
    proof->invariants = ARENA_NEW(checker->arena, Invariant, proof->invariant_count);
    if (!proof->invariants)
        return REJECT_FOR_MEMORY(checker);
    for (size_t i = 0; i < proof->invariant_count; i++) {
        Invariant *invariant = &proof->invariants[i];
        if (!read_invariant(checker, json_array_get(list, i), invariant))
            return false;
        const char *fault =
            invariant_fault(checker->arena, checker->puzzle, proof->domains, invariant);
        if (fault)
            return REJECT(checker, "invariant %zu does not hold: %s", i + 1, fault);
    }
    return is_list(checker, list, "\"invariants\"");
}

static bool check_case(Proof *proof, const json_t *node, uint32_t depth);

/* A copy of the region at `depth`, one deeper. */
static GoalRegion *open_case(Proof *proof, uint32_t depth) {
    if (depth == MAX_CASE_DEPTH) {
        record_fault(proof->checker, "its cases lie more than %d deep", MAX_CASE_DEPTH);
        return NULL;
    }
    GoalRegion *part = &proof->regions[depth + 1];
    if (!part->sets && !region_make_room(part, &proof->arena, part - 1)) {
        (void)REJECT_FOR_MEMORY(proof->checker);
        return NULL;
    }
    region_reset(part, part - 1);
    return part;
}

static bool check_leaf(Proof *proof, const json_t *fails, const GoalRegion *region) {
    Checker *checker = proof->checker;
    proof->case_count++;
    if (json_is_string(fails) && strcmp(json_string_value(fails), "goal") == 0)
        return region_is_void(region) ||
               REJECT(checker, "case %zu is said to contradict goal %zu, but does not",
                      proof->case_count, proof->goal_number);
    int64_t number = 0;
    return read_number(checker, fails, "the number of an invariant", 1,
                       (int64_t)proof->invariant_count, &number) &&
           (region_is_void(region) || invariant_excludes(&proof->invariants[number - 1], region) ||
            REJECT(checker, "invariant %u does not rule out case %zu of goal %zu", (unsigned)number,
                   proof->case_count, proof->goal_number));
}

/* Each supposition is refuted in turn, and from then on is known to be false. */
static bool check_suppositions(Proof *proof, const json_t *node, uint32_t depth) {
    Checker *checker = proof->checker;
    const json_t *list = json_object_get(node, "suppose");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        Cell cell = 0;
        GoalRegion *part = open_case(proof, depth);
        if (!part || !has_keys(checker, item, "a supposition", "cell holds then") ||
            !find_cell(checker, json_string_value(json_object_get(item, "cell")), &cell) ||
            !read_value_set(checker, json_object_get(item, "holds"), proof->values))
            return false;
        region_suppose(part, cell, proof->values, true);
        region_suppose(&proof->regions[depth], cell, proof->values, false);
        if (!check_case(proof, json_object_get(item, "then"), depth + 1))
            return false;
    }
    return is_list(checker, list, "\"suppose\"") && open_case(proof, depth) &&
           check_case(proof, json_object_get(node, "otherwise"), depth + 1);
}

/* The checker lists the places itself, so that none can be left out. */
static bool check_places(Proof *proof, const json_t *node, uint32_t depth) {
    Checker *checker = proof->checker;
    const GoalRegion *whole = &proof->regions[depth];
    const json_t *places = json_object_get(node, "at");
    int64_t number = 0;
    if (!is_table(checker, places, "\"at\"") ||
        !read_number(checker, json_object_get(node, "condition"), "the number of a condition", 1,
                     whole->goal->condition_count, &number))
        return false;
    uint32_t condition = (uint32_t)number - 1;
    if (!region_can_place(whole, condition))
        return REJECT(checker, "condition %u of goal %zu has nothing left to place",
                      (unsigned)number, proof->goal_number);
    size_t checked = 0;
    for (Cell cell = 0; cell < checker->puzzle->cell_count; cell++) {
        if (!region_may_place_at(whole, condition, cell))
            continue;
        const char *name = checker->puzzle->cells[cell].name;
        const json_t *then = json_object_get(places, name);
        if (!then)
            return REJECT(checker, "goal %zu lacks the case that its condition %u is met at %s",
                          proof->goal_number, (unsigned)number, name);
        GoalRegion *part = open_case(proof, depth);
        if (!part)
            return false;
        region_place(part, condition, cell);
        if (!check_case(proof, then, depth + 1))
            return false;
        checked++;
    }
    return checked == json_object_size(places) ||
           REJECT(checker, "goal %zu has a case for a cell at which its condition %u cannot be met",
                  proof->goal_number, (unsigned)number);
}

static bool check_case(Proof *proof, const json_t *node, uint32_t depth) {
    Checker *checker = proof->checker;
    if (json_object_get(node, "suppose"))
        return has_keys(checker, node, "a case", "suppose otherwise") &&
               check_suppositions(proof, node, depth);
    if (json_object_get(node, "condition"))
        return has_keys(checker, node, "a case", "condition at") &&
               check_places(proof, node, depth);
    return has_keys(checker, node, "a case", "fails") &&
           check_leaf(proof, json_object_get(node, "fails"), &proof->regions[depth]);
}

static bool check_goals(Proof *proof, const json_t *list) {
    Checker *checker = proof->checker;
    const Puzzle *puzzle = checker->puzzle;
    if (!json_is_array(list) || json_array_size(list) != puzzle->goal_count)
        return REJECT(checker, "\"goals\" should have one entry for each of the puzzle's goals");
    bool refuted = true;
    for (uint32_t i = 0; refuted && i < puzzle->goal_count; i++) {
        proof->goal_number = (size_t)i + 1;
        memset(proof->regions, 0, sizeof proof->regions);
        refuted =
            region_begin(proof->regions, &proof->arena, puzzle, &puzzle->goals[i], proof->domains)
                ? check_case(proof, json_array_get(list, i), 0)
                : REJECT_FOR_MEMORY(checker);
        arena_free(&proof->arena);
    }
    return refuted;
}

bool check_invariants(Checker *checker, const json_t *object) {
    Arena *arena = checker->arena;
    Proof *proof = ARENA_NEW(arena, Proof, 1);
    uint64_t *values = ARENA_NEW(arena, uint64_t, checker->puzzle->set_words);
    if (!proof || !values)
        return REJECT_FOR_MEMORY(checker);
    proof->checker = checker;
    proof->values = values;
    proof->arena.budget = arena->budget;
    if (!has_keys(checker, object, "the proof", "domains invariants goals") ||
        !read_domains(proof, json_object_get(object, "domains")) ||
        !read_invariants(proof, json_object_get(object, "invariants")) ||
        !check_goals(proof, json_object_get(object, "goals")))
        return false;
    size_t count = proof->invariant_count;
    checker->verdict.proved = PROVED_IMPOSSIBLE;
    checker->verdict.text =
        count == 0 ? "The puzzle has no solution: no goal can be met with what each cell can come "
                     "to hold."
                   : arena_format(arena,
                                  "The puzzle has no solution: every move keeps %zu invariant%s of "
                                  "the start, and every goal position breaks %s (%zu case%s).",
                                  count, plural(count), count == 1 ? "it" : "one",
                                  proof->case_count, plural(proof->case_count));
    return true;
}
