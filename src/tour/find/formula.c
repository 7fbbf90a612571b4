#include "tour/find/formula.h"

#include <limits.h>

/* The sizes leave room for the clauses that the solver learns. */
enum {
    FEW_LITERALS = 10,
    BYTES_TO_BEGIN = 4 << 20,
    BYTES_PER_VARIABLE = 400,
    BYTES_PER_LITERAL = 48,
    LITERALS_BETWEEN_POLLS = 1 << 14
};

const SatSolver *sat_solver(void) {
#ifdef LEAPFROG_HAS_CADICAL
    return &CADICAL;
#else
    return NULL;
#endif
}

static bool afford(Formula *formula, uint64_t bytes) {
    if (formula->room < bytes || formula->last_variable == INT_MAX) {
        budget_stop(formula->budget, LF_LIMIT_MEMORY);
        formula->stopped = true;
    }
    formula->room -= MIN(bytes, formula->room);
    return !formula->stopped;
}

Formula formula_open(Budget *budget) {
    Formula formula = {.budget = budget,
                       .methods = sat_solver(),
                       .last_variable = ALWAYS,
                       .room = budget_room(budget),
                       .stopped = !sat_solver()};
    if (afford(&formula, BYTES_TO_BEGIN) && formula.methods)
        formula.solver = formula.methods->open(budget);
    formula_add(&formula, ALWAYS);
    formula_add(&formula, 0);
    return formula;
}

void formula_close(Formula *formula) {
    if (formula->solver)
        formula->methods->close(formula->solver);
}

Literal formula_variable(Formula *formula) {
    return afford(formula, BYTES_PER_VARIABLE) ? ++formula->last_variable : ALWAYS;
}

void formula_add(Formula *formula, Literal literal) {
    if (++formula->literal_count % LITERALS_BETWEEN_POLLS == 0 && budget_spent(formula->budget))
        formula->stopped = true;
    if (afford(formula, BYTES_PER_LITERAL))
        formula->methods->add(formula->solver, literal);
}

void formula_clause(Formula *formula, const Literal *literals, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (literals[i] == ALWAYS)
            return;
    for (size_t i = 0; i < count; i++)
        if (literals[i] != NEVER)
            formula_add(formula, literals[i]);
    formula_add(formula, 0);
}

/* Writes a clause for each choice of `size` of the literals, each multiplied by `sign`. */
static void add_choices(Formula *formula, const Literal *literals, unsigned count, unsigned size,
                        int sign) {
    for (unsigned chosen = 0; chosen < 1U << count; chosen++) {
        if (count_bits(chosen) != size)
            continue;
        for (unsigned rest = chosen; rest; rest &= rest - 1)
            formula_add(formula, sign * literals[lowest_bit(rest)]);
        formula_add(formula, 0);
    }
}

/* A few literals need no further variables, and the solver does better without. */
static bool count_directly(Formula *formula, const Literal *literals, size_t count, uint32_t least,
                           uint32_t most) {
    Literal few[FEW_LITERALS];
    unsigned size = 0;
    for (size_t i = 0; i < count; i++) {
        if (literals[i] == NEVER)
            continue;
        if (size == FEW_LITERALS)
            return false;
        few[size++] = literals[i];
    }
    add_choices(formula, few, size, most + 1, -1);
    add_choices(formula, few, size, least > size ? 0 : size - least + 1, 1);
    return true;
}

/* A running total in unary: reached[k] holds just if k of the literals so far do. */
void formula_count(Formula *formula, const Literal *literals, size_t count, uint32_t least,
                   uint32_t most) {
    if (count_directly(formula, literals, count, least, most))
        return;
    Literal *reached = budget_alloc(formula->budget, (size_t)most + 2, sizeof *reached);
    formula->stopped |= !reached;
    if (!reached)
        return;
    for (size_t k = 0; k <= (size_t)most + 1; k++)
        reached[k] = k == 0 ? ALWAYS : NEVER;
    for (size_t i = 0; i < count && !formula->stopped; i++) {
        Literal literal = literals[i];
        if (literal == NEVER)
            continue;
        CLAUSE(formula, -literal, -reached[most]);
        for (uint32_t k = most; k > 0; k--) {
            if (reached[k - 1] == NEVER)
                continue;
            Literal now = formula_variable(formula);
            CLAUSE(formula, -reached[k], now);
            CLAUSE(formula, -reached[k - 1], -literal, now);
            CLAUSE(formula, -now, reached[k], literal);
            CLAUSE(formula, -now, reached[k - 1]);
            reached[k] = now;
        }
    }
    CLAUSE(formula, reached[MIN(least, most + 1)]);
    budget_free(formula->budget, reached);
}

lf_status formula_solve(Formula *formula, int conflicts) {
    if (formula->stopped || budget_spent(formula->budget))
        return LF_UNKNOWN;
    return formula->methods->solve(formula->solver, conflicts);
}

bool formula_holds(const Formula *formula, Literal literal) {
    return formula->methods->holds(formula->solver, literal);
}
