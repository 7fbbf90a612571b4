/* Clauses, and a SAT solver to satisfy them. */
#ifndef LF_TOUR_FIND_FORMULA_H
#define LF_TOUR_FIND_FORMULA_H

#include "base/bits.h"
#include "base/budget.h"

/* A variable, counting from 1, or its negation. */
typedef int Literal;
enum { ALWAYS = 1, NEVER = -1 };

typedef struct SatSolver {
    void *(*open)(Budget *budget); /* it stops solving once the budget is spent */
    void (*close)(void *solver);
    void (*add)(void *solver, Literal literal); /* 0 ends a clause */
    /* LF_SOLVED, LF_IMPOSSIBLE, or LF_UNKNOWN. `conflicts` is negative for no limit. */
    lf_status (*solve)(void *solver, int conflicts);
    bool (*holds)(void *solver, Literal literal);
} SatSolver;

extern const SatSolver CADICAL;
/* NULL if this build has none. */
const SatSolver *sat_solver(void);

/* The solver takes its memory outside the budget, and cannot survive a shortage. So its needs are
 * estimated, and once they pass what the budget has left, nothing more is added or solved. */
typedef struct Formula {
    Budget *budget;
    const SatSolver *methods;
    void *solver;
    Literal last_variable;
    uint64_t room, literal_count;
    bool stopped;
} Formula;

Formula formula_open(Budget *budget);
void formula_close(Formula *formula);
Literal formula_variable(Formula *formula);
/* Adds to the clause being written; 0 ends it. */
void formula_add(Formula *formula, Literal literal);
void formula_clause(Formula *formula, const Literal *literals, size_t count);
#define CLAUSE(formula, ...) \
    formula_clause((formula), (Literal[]){__VA_ARGS__}, LENGTH_OF(((Literal[]){__VA_ARGS__})))
/* Between `least` and `most` of the literals hold. */
void formula_count(Formula *formula, const Literal *literals, size_t count, uint32_t least,
                   uint32_t most);
lf_status formula_solve(Formula *formula, int conflicts);
/* In the solution just found; it lasts until the next clause is begun. */
bool formula_holds(const Formula *formula, Literal literal);

#endif
