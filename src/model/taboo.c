#include "model/taboo.h"

#include "model/goal.h"

static bool test_holds(const Puzzle *puzzle, const CaseTest *test, const Value *position) {
    if (test->whole)
        return condition_holds(puzzle, test->whole, position) != test->is_negated;
    int64_t sum = 0;
    for (uint32_t i = 0; i < test->terms.count; i++) {
        const CaseTerm *term = &test->terms.at[i];
        sum += bitset_has(term->set, position[term->cell]) ? term->weight : 0;
    }
    return (test->least <= sum && sum <= test->most) != test->is_negated;
}

const Taboo *taboo_broken(const Puzzle *puzzle, const Value *position) {
    for (uint32_t i = 0; puzzle->taboos && i < puzzle->taboos->count; i++) {
        const Taboo *taboo = &puzzle->taboos->at[i];
        uint32_t held = 0;
        while (held < taboo->test_count && test_holds(puzzle, &taboo->tests[held], position))
            held++;
        if (held == taboo->test_count)
            return taboo;
    }
    return NULL;
}
