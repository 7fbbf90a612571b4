#include "analysis/argument.h"

#include "analysis/reasons.h"
#include "analysis/supply.h"

/* Whether the objections stand without the counts that kept the list of goal positions short. */
static bool needs_no_counts(const Findings *findings, const Argument *arguments, uint32_t count) {
    if (!findings->lists_cases)
        return true;
    for (uint32_t i = 0; i < count; i++)
        if (arguments[i].kind == ARGUMENT_PARITY) /* which keeps every piece as well */
            return true;
    Arena scratch = {.budget = findings->arena->budget};
    Outlines outlines = outline_goals(&scratch, findings->puzzle, findings->facts);
    bool excluded = outlines.complete;
    for (uint32_t o = 0; o < outlines.count && excluded; o++) {
        excluded = false;
        for (uint32_t i = 0; i < count && !excluded; i++)
            excluded = argument_excludes(findings->puzzle, &arguments[i], &outlines.items[o],
                                         findings->spare);
    }
    arena_free(&scratch);
    return excluded;
}

/* False if they do not fit in memory. */
static bool add_counts(const Findings *findings, Argument *arguments, uint32_t *count) {
    Arena *arena = findings->arena;
    const Puzzle *puzzle = findings->puzzle;
    if ((uint64_t)puzzle->cell_count * puzzle->value_count * puzzle->value_count >
        budget_room(arena->budget) / 2 / sizeof(int64_t))
        return false;
    uint64_t *single = ARENA_NEW(arena, uint64_t, puzzle->set_words);
    for (uint32_t value = 0; value < puzzle->value_count; value++) {
        int64_t *weights = ARENA_NEW(arena, int64_t, weight_count(puzzle));
        if (arena->failed || budget_spent(arena->budget))
            return false;
        bitset_add(single, value);
        *count += count_as_argument(puzzle, findings->facts, single, weights, &arguments[*count]);
        bitset_remove(single, value);
    }
    return true;
}

const Refutation *refute_by_rules(Arena *arena, const Puzzle *puzzle) {
    Facts *facts = puzzle->goal_count > 0 ? facts_new(arena, puzzle) : NULL;
    if (!facts)
        return NULL;
    facts_derive(facts, puzzle->start);
    GoalList goals = {0};
    Findings findings = {arena, puzzle, facts, &goals, .by_parity = true, .by_supply = true};
    if (!findings_extend(&findings, SCRUTINY_WEIGHTS))
        return NULL;
    Argument *arguments =
        ARENA_NEW(arena, Argument, (size_t)findings.objection_count * 2 + puzzle->value_count);
    if (!arguments)
        return NULL;
    uint32_t count = 0;
    for (uint32_t o = 0; o < findings.objection_count; o++)
        for (uint32_t i = 0; i < objection_size(&findings.objections[o]); i++)
            arguments[count++] = findings.objections[o].arguments[i];
    if (!needs_no_counts(&findings, arguments, count) && !add_counts(&findings, arguments, &count))
        return NULL;
    Explanation words = explain_findings(&findings, arena);
    Refutation refutation = {facts_of_cell(facts, 0), count, arguments, words.reason, words.marks};
    return words.reason ? arena_copy(arena, &refutation, 1, sizeof refutation) : NULL;
}
