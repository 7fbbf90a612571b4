#include "proof/invariants.h"

#include "proof/cases.h"
#include "proof/certificate.h"
#include "verify/logic/words.h"

#include <inttypes.h>

static const char KIND[] = "invariants";

static Invariant invariant_of(Arena *arena, const Argument *argument) {
    static const InvariantKind kinds[] = {[ARGUMENT_SUM] = INVARIANT_SUM,
                                          [ARGUMENT_WEIGHT] = INVARIANT_WEIGHT,
                                          [ARGUMENT_PARITY] = INVARIANT_PARITY,
                                          [ARGUMENT_ORDER] = INVARIANT_ORDER};
    return (Invariant){.kind = kinds[argument->kind],
                       .weights = argument->weights,
                       .modulus = argument->kind == ARGUMENT_SUM ? argument->modulus : 0,
                       .cell_count = argument->cell_count,
                       .cells = argument->cells,
                       .colours = argument->colours ? argument->colours
                                                    : ARENA_NEW(arena, bool, argument->cell_count),
                       .cyclic = argument->cyclic};
}

/* Takes only what the checker will accept. */
static bool adopt(Cases *cases, Arena *arena, const Refutation *refutation) {
    const Puzzle *puzzle = cases->puzzle;
    const char **words = ARENA_NEW(arena, const char *, puzzle->value_count);
    Invariant *invariants = ARENA_NEW(arena, Invariant, refutation->argument_count);
    cases->used = ARENA_NEW(arena, uint32_t, refutation->argument_count);
    cases->words = words;
    cases->invariants = invariants;
    cases->domains = refutation->domains;
    if (arena->failed || domains_fault(arena, puzzle, cases->domains))
        return false;
    for (uint32_t value = 0; value < puzzle->value_count; value++)
        words[value] = value_word(arena, puzzle, (Value)value);
    for (uint32_t i = 0; i < refutation->argument_count && !budget_spent(arena->budget); i++) {
        Invariant *invariant = &invariants[cases->invariant_count];
        *invariant = invariant_of(arena, &refutation->arguments[i]);
        if (arena->failed)
            return false;
        const char *fault = invariant_fault(arena, puzzle, cases->domains, invariant);
        if (fault)
            budget_explain(arena->budget, "An invariant cannot be certified: %s.", fault);
        else
            cases->invariant_count++;
    }
    return !arena->failed;
}

static void write_domains(Text *text, const Cases *cases) {
    const Puzzle *puzzle = cases->puzzle;
    json_open(text, "domains", '{');
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        ValueSet domain = cases->domains + (size_t)cell * puzzle->set_words;
        if (bitset_count(domain, puzzle->set_words) == puzzle->value_count)
            continue;
        json_open(text, puzzle->cells[cell].name, '[');
        EACH_VALUE(value, domain, puzzle->set_words) {
            json_string(text, NULL, cases->words[value]);
        }
        text_add(text, "]");
    }
    text_add(text, "}");
}

static void write_weights(Text *text, const Cases *cases, const int64_t *weights) {
    const Puzzle *puzzle = cases->puzzle;
    json_open(text, "weights", '{');
    for (uint32_t value = 0; value < puzzle->value_count; value++) {
        bool any = false;
        for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
            int64_t weight = weights[(size_t)cell * puzzle->value_count + value];
            if (weight == 0 ||
                !bitset_has(cases->domains + (size_t)cell * puzzle->set_words, value))
                continue;
            if (!any)
                json_open(text, cases->words[value], '{');
            text_format(text, "%s\"%s\": %" PRId64, any ? ", " : "", puzzle->cells[cell].name,
                        weight);
            any = true;
        }
        text_add(text, any ? "}" : "");
    }
    text_add(text, "}");
}

static void write_invariant(Text *text, const Cases *cases, const Invariant *invariant) {
    certificate_break(text);
    json_open(text, NULL, '{');
    json_string(text, "type", invariant_kind_name(invariant->kind));
    if (invariant->kind == INVARIANT_SUM)
        json_number(text, "modulus", (uint64_t)invariant->modulus);
    if (invariant->kind == INVARIANT_SUM || invariant->kind == INVARIANT_WEIGHT) {
        write_weights(text, cases, invariant->weights);
    } else {
        json_open(text, "cells", '[');
        for (uint32_t i = 0; i < invariant->cell_count; i++)
            json_string(text, NULL, cases->puzzle->cells[invariant->cells[i]].name);
        text_add(text, "]");
    }
    if (invariant->kind == INVARIANT_ORDER)
        json_bool(text, "cyclic", invariant->cyclic);
    if (invariant->kind == INVARIANT_PARITY) {
        json_open(text, "colours", '[');
        for (uint32_t i = 0; i < invariant->cell_count; i++)
            json_number(text, NULL, invariant->colours[i]);
        text_add(text, "]");
    }
    text_add(text, "}");
}

/* Such as "2 colourings and a conserved count". */
static const char *describe(Arena *arena, const Cases *cases) {
    enum { COLOURING = INVARIANT_ORDER + 1, SORTS };
    static const char *const names[SORTS][2] = {
        [INVARIANT_SUM] = {"a conserved count", "conserved counts"},
        [INVARIANT_WEIGHT] = {"a weight function", "weight functions"},
        [INVARIANT_PARITY] = {"the parity of a permutation", "parities of permutations"},
        [INVARIANT_ORDER] = {"the order of the pieces", "orders of pieces"},
        [COLOURING] = {"a colouring", "colourings"}};
    uint32_t counts[SORTS] = {0};
    for (uint32_t i = 0; i < cases->used_count; i++) {
        const Invariant *invariant = &cases->invariants[cases->used[i]];
        counts[invariant->modulus > 0 ? COLOURING : (int)invariant->kind]++;
    }
    Text text = {.arena = arena};
    uint32_t left = cases->used_count;
    for (unsigned sort = 0; sort < SORTS; sort++) {
        if (counts[sort] == 0)
            continue;
        left -= counts[sort];
        if (text.length > 0)
            text_add(&text, left == 0 ? " and " : ", ");
        if (counts[sort] > 1)
            text_format(&text, "%u ", (unsigned)counts[sort]);
        text_add(&text, names[sort][counts[sort] > 1]);
    }
    return cases->used_count == 0 ? "what each cell can come to hold" : text_string(&text);
}

lf_certificate certify_refutation(Budget *budget, Arena *results, const Puzzle *puzzle,
                                  const char *puzzle_text, const Refutation *refutation) {
    Arena scratch = {.budget = budget};
    Cases cases = {.puzzle = puzzle};
    Text goals = {.arena = &scratch};
    lf_certificate certificate = {0};
    json_open(&goals, "goals", '[');
    if (adopt(&cases, &scratch, refutation) && write_cases(&goals, &cases)) {
        Text text = {.arena = results};
        certificate_begin(&text, KIND, puzzle_text);
        certificate_break(&text);
        write_domains(&text, &cases);
        certificate_break(&text);
        json_open(&text, "invariants", '[');
        for (uint32_t i = 0; i < cases.used_count; i++)
            write_invariant(&text, &cases, &cases.invariants[cases.used[i]]);
        text_add(&text, "]");
        certificate_break(&text);
        text_add_bytes(&text, goals.bytes, goals.length);
        text_add(&text, "]");
        certificate = certificate_end(&text, KIND, describe(results, &cases));
    }
    arena_free(&scratch);
    return certificate;
}
