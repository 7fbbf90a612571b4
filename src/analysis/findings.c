#include "analysis/findings.h"

#include "analysis/colouring.h"
#include "analysis/order.h"
#include "analysis/pagoda.h"
#include "analysis/parity.h"
#include "analysis/supply.h"

enum { FEW_GOALS = 64, MANY_GOALS = 50000, MOST_GOAL_CELLS = 1 << 22 };
enum { MOST_OBJECTIONS = 256, MOST_COUNT_WEIGHTS = 1 << 22 };
/* After one failure there will be no refutation, and only a shorter list is to be gained. */
enum { MOST_FAILED_PROGRAMS = 2 };

bool argument_excludes(const Puzzle *puzzle, const Argument *argument, const Outline *outline,
                       int64_t *spare) {
    if (argument->kind == ARGUMENT_ORDER)
        return order_excludes(puzzle, argument, outline, spare);
    int64_t start = weights_total(puzzle, argument->weights, puzzle->start);
    if (argument->modulus != 0)
        return !(outline_remainders(puzzle, outline, argument->weights, argument->modulus) &
                 bit_at(remainder_of(start, argument->modulus)));
    return outline_least(puzzle, outline, argument->weights, 1, spare) > start ||
           (argument->kind == ARGUMENT_SUM &&
            outline_least(puzzle, outline, argument->weights, -1, spare) > -start);
}

Outline findings_case(const Findings *findings, uint32_t index) {
    if (findings->lists_cases)
        return (Outline){.position = goal_position(findings->goals, findings->puzzle, index)};
    return findings->outlines.items[index];
}

static void swap_cases(Findings *findings, uint32_t a, uint32_t b) {
    if (!findings->lists_cases) {
        Outline outline = findings->outlines.items[a];
        findings->outlines.items[a] = findings->outlines.items[b];
        findings->outlines.items[b] = outline;
        return;
    }
    Value *first = goal_position(findings->goals, findings->puzzle, a);
    Value *second = goal_position(findings->goals, findings->puzzle, b);
    for (Cell cell = 0; a != b && cell < findings->puzzle->cell_count; cell++) {
        Value value = first[cell];
        first[cell] = second[cell];
        second[cell] = value;
    }
}

static bool objects_to(const Findings *findings, const Objection *objection, Parity *parity,
                       const Outline *outline) {
    if (parity)
        return !parity_allows(parity, outline->position);
    for (uint32_t i = 0; i < objection_size(objection); i++)
        if (argument_excludes(findings->puzzle, &objection->arguments[i], outline, findings->spare))
            return true;
    return false;
}

static bool is_open(const Findings *findings) {
    return findings->cases_left > 0 && findings->objection_count < MOST_OBJECTIONS &&
           !findings->arena->failed && budget_limit(findings->arena->budget) == LF_LIMIT_NONE;
}

/* Strikes out the cases that the objection excludes, keeping the order of the others. Returns
 * whether there were any. `parity` is for an objection of that kind. */
static bool strike(Findings *findings, Objection objection, Parity *parity) {
    Arena *arena = findings->arena;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < findings->cases_left; i++) {
        Outline outline = findings_case(findings, i);
        if (!objects_to(findings, &objection, parity, &outline)) {
            swap_cases(findings, kept++, i);
        } else if (kept == i) {
            objection.example = outline;
            if (outline.position)
                objection.example.position = arena_copy(
                    arena, outline.position, findings->puzzle->cell_count, sizeof(Value));
        }
    }
    if (kept == findings->cases_left)
        return false;
    findings->cases_left = kept;
    if (findings->lists_cases)
        findings->goals->count = kept;
    if (arena_reserve(arena, &findings->objections, &findings->objection_capacity,
                      findings->objection_count + 1, sizeof objection))
        findings->objections[findings->objection_count++] = objection;
    return true;
}

/* The same for an objection with weights that the caller will write over. */
static bool strike_by_weights(Findings *findings, Objection objection) {
    if (!strike(findings, objection, NULL))
        return false;
    for (uint32_t i = 0; !findings->arena->failed && i < objection_size(&objection); i++)
        findings->objections[findings->objection_count - 1].arguments[i].weights =
            arena_copy(findings->arena, objection.arguments[i].weights,
                       weight_count(findings->puzzle), sizeof(int64_t));
    return true;
}

static void try_count(Findings *findings, ValueSet counted, int64_t *weights) {
    Objection objection = {.kind = OBJECTION_COUNT};
    if (count_as_argument(findings->puzzle, findings->facts, counted, weights, objection.arguments))
        strike_by_weights(findings, objection);
}

static bool is_beyond_supply(const Puzzle *puzzle, const Outline *outline, Value value,
                             Supply supply) {
    uint32_t may = 0;
    uint32_t must = 0;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        bool allowed = outline_allows(puzzle, outline, cell, value);
        may += allowed;
        must += allowed && outline_settles(puzzle, outline, cell);
    }
    return must > supply.most || may < supply.least;
}

/* For outlines alone, as a listed position is within the supply already. */
static void try_counts(Findings *findings, Arena *scratch) {
    const Puzzle *puzzle = findings->puzzle;
    if (weight_count(puzzle) > MIN((size_t)MOST_COUNT_WEIGHTS, budget_room(scratch->budget) / 64))
        return;
    const Supply *supply = supply_of_values(scratch, puzzle, findings->facts);
    int64_t *weights = ARENA_NEW(scratch, int64_t, weight_count(puzzle));
    uint64_t *single = ARENA_NEW(scratch, uint64_t, puzzle->set_words);
    for (uint32_t left = UINT32_MAX;
         !scratch->failed && is_open(findings) && findings->cases_left < left;) {
        left = findings->cases_left;
        Outline outline = findings_case(findings, 0);
        if (outline.count)
            try_count(findings, outline.count->sets[0], weights);
        for (uint32_t i = 1; i <= puzzle->value_count && findings->cases_left == left; i++) {
            Value value = (Value)(i % puzzle->value_count); /* holes last */
            bitset_add(single, value);
            if (is_beyond_supply(puzzle, &outline, value, supply[value]))
                try_count(findings, single, weights);
            bitset_remove(single, value);
        }
    }
}

static void try_order_and_parity(Findings *findings) {
    const Puzzle *puzzle = findings->puzzle;
    Tracks tracks = tracks_find(findings->arena, puzzle, findings->facts);
    for (uint32_t i = 0; i < tracks.count && is_open(findings); i++)
        strike(findings, (Objection){OBJECTION_ORDER, .arguments = {tracks.orders[i]}}, NULL);
    Parity *parity = findings->lists_cases && is_open(findings)
                         ? parity_find(findings->arena, puzzle, findings->facts)
                         : NULL;
    if (parity)
        strike(
            findings,
            (Objection){OBJECTION_PARITY, .arguments = {parity_argument(parity, findings->arena)}},
            parity);
}

static void begin_cases(Findings *findings, bool listed) {
    if (!listed)
        findings->outlines = outline_goals(findings->arena, findings->puzzle, findings->facts);
    findings->lists_cases = listed;
    findings->case_count = listed ? findings->goals->count : findings->outlines.count;
    findings->cases_left = findings->case_count;
    findings->objection_count = 0;
}

static void list_cases(Findings *findings, Arena *scratch, uint32_t most) {
    GoalList *goals = findings->goals;
    *goals = list_goals(findings->arena, findings->puzzle, findings->facts, most);
    if (!goals->complete && findings->done != SCRUTINY_NONE)
        return;
    /* Outlines may tell why the list is empty. */
    bool none = goals->complete && goals->count == 0;
    begin_cases(findings, goals->complete && !none);
    if (!findings->lists_cases && findings->by_supply)
        try_counts(findings, scratch);
    if (none && (findings->cases_left > 0 || !findings->outlines.complete))
        begin_cases(findings, true);
    if (findings->by_parity && is_open(findings))
        try_order_and_parity(findings);
}

static void try_colourings(Findings *findings, Arena *scratch, uint32_t modulus) {
    Colourings *colourings = colourings_find(scratch, findings->changes, modulus);
    int64_t *first = ARENA_NEW(scratch, int64_t, weight_count(findings->puzzle));
    int64_t *second = ARENA_NEW(scratch, int64_t, weight_count(findings->puzzle));
    if (!colourings || scratch->failed)
        return;
    Objection objection = {.arguments = {{ARGUMENT_SUM, first, .modulus = modulus},
                                         {ARGUMENT_SUM, second, .modulus = modulus}}};
    for (uint32_t i = 0; i < findings->cases_left && is_open(findings);) {
        Outline outline = findings_case(findings, i);
        bool three = three_colours_against(colourings, &outline, first, second);
        objection.kind = three ? OBJECTION_THREE_COLOURS : OBJECTION_COLOURING;
        if (!(three || colouring_against(colourings, &outline, first)) ||
            !strike_by_weights(findings, objection))
            i++;
    }
}

static bool try_pagoda(Findings *findings, const Outline *outline, int64_t *weights) {
    const Puzzle *puzzle = findings->puzzle;
    if (!pagoda_against(findings->arena->budget, findings->changes, puzzle->start, outline,
                        weights))
        return false;
    bool is_kept = weights_never_rise(puzzle, findings->facts, weights, -1);
    Argument argument = {.kind = is_kept ? ARGUMENT_SUM : ARGUMENT_WEIGHT, .weights = weights};
    strike_by_weights(findings, (Objection){OBJECTION_WEIGHTS, .arguments = {argument}});
    return true;
}

static void try_pagodas(Findings *findings, Arena *scratch) {
    int64_t *weights = ARENA_NEW(scratch, int64_t, weight_count(findings->puzzle));
    Outlines outlines = {0};
    if (findings->lists_cases)
        outlines = outline_goals(scratch, findings->puzzle, findings->facts);
    if (scratch->failed)
        return;
    /* One function for a whole outline makes a shorter proof than one for each of its positions. */
    bool by_outlines = outlines.count < findings->cases_left;
    for (uint32_t i = 0; by_outlines && i < outlines.count && is_open(findings); i++)
        by_outlines = try_pagoda(findings, &outlines.items[i], weights);
    for (uint32_t failed = 0;
         failed < MIN(findings->cases_left, (uint32_t)MOST_FAILED_PROGRAMS) && is_open(findings);) {
        Outline outline = findings_case(findings, failed);
        failed += !try_pagoda(findings, &outline, weights);
    }
}

static bool has_changes(Findings *findings) {
    if (!is_open(findings) || findings->only_counts)
        return false;
    if (!findings->knows_changes)
        findings->changes = changes_find(findings->arena, findings->puzzle, findings->facts);
    findings->knows_changes = true;
    return findings->changes != NULL;
}

static void take_next_step(Findings *findings, Arena *scratch) {
    static const uint32_t MODULI[] = {0, 2, 3};
    const Puzzle *puzzle = findings->puzzle;
    if (findings->done == SCRUTINY_NONE) {
        findings->spare = ARENA_NEW(findings->arena, int64_t, puzzle->cell_count);
        list_cases(findings, scratch, FEW_GOALS);
    } else if (findings->done == SCRUTINY_BRIEF) {
        /* The list knows nothing of how a block's cells hang together, so a long one is junk. */
        if (!findings->goals->complete && !puzzle->blocks)
            list_cases(findings, scratch,
                       MIN((uint32_t)MANY_GOALS, MOST_GOAL_CELLS / puzzle->cell_count + 1));
        for (size_t i = 0; i < LENGTH_OF(MODULI) && findings->by_parity && has_changes(findings);
             i++)
            try_colourings(findings, scratch, MODULI[i]);
    } else if (findings->by_supply && has_changes(findings)) {
        try_pagodas(findings, scratch);
    }
}

bool findings_extend(Findings *findings, Scrutiny scrutiny) {
    Budget *budget = findings->arena->budget;
    if (findings->done == SCRUTINY_NONE && findings->by_supply)
        findings->refuted = !facts_allow_goal(findings->facts);
    for (; findings->done < scrutiny && !findings->refuted && !findings->arena->failed;
         findings->done++) {
        Arena scratch = {.budget = budget};
        take_next_step(findings, &scratch);
        arena_free(&scratch);
        findings->refuted = findings->cases_left == 0 &&
                            (findings->lists_cases || findings->outlines.complete) &&
                            (findings->by_supply || findings->objection_count > 0);
    }
    return findings->refuted && !findings->arena->failed && budget_limit(budget) == LF_LIMIT_NONE;
}
