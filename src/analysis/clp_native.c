/* All that Leapfrog asks of Clp. Loading it takes longer than solving a small puzzle, so it is not
 * linked, but opened on first use and left to the loader to keep. */
#include "analysis/linear_program.h"

#ifdef LEAPFROG_CLP_LIBRARY
#include <Clp_C_Interface.h>
#include <dlfcn.h>
#include <string.h>

/* Clp allocates behind the budget's back, so there must be room for a generous estimate. A pivot
 * costs about as much as there are entries. */
enum { BYTES_PER_ENTRY = 512, MOST_WORK = 1 << 27 };

#define CLP_FUNCTIONS(X)        \
    X(Clp_newModel)             \
    X(Clp_deleteModel)          \
    X(Clp_setLogLevel)          \
    X(Clp_setMaximumIterations) \
    X(Clp_setMaximumSeconds)    \
    X(Clp_resize)               \
    X(Clp_chgObjCoefficients)   \
    X(Clp_addRows)              \
    X(Clp_dual)                 \
    X(Clp_isProvenOptimal)      \
    X(Clp_getColSolution)

typedef struct {
#define DECLARE(name) __typeof__(name) *(name);
    CLP_FUNCTIONS(DECLARE)
} Clp;

static bool look_up(void *library, const char *name, void *function_address) {
    void *symbol = dlsym(library, name);
    memcpy(function_address, (const void *)&symbol, sizeof symbol);
    return symbol != NULL;
}

static bool bind_functions(Clp *clp, void *library) {
    bool found = true;
#define BIND(name) found &= look_up(library, #name, (void *)&clp->name);
    CLP_FUNCTIONS(BIND)
    return found;
}

static bool run_clp(const Clp *clp, const LinearProgram *program, const Budget *budget,
                    double *solution) {
    Clp_Simplex *model = clp->Clp_newModel();
    clp->Clp_setLogLevel(model, 0);
    clp->Clp_setMaximumIterations(model, MOST_WORK / (program->first[program->row_count] + 1));
    if (budget->options.seconds > 0) {
        double left = budget->options.seconds - budget_elapsed(budget);
        clp->Clp_setMaximumSeconds(model, left > 0 ? left : 0);
    }
    clp->Clp_resize(model, 0, program->column_count);
    clp->Clp_chgObjCoefficients(model, program->costs);
    clp->Clp_addRows(model, program->row_count, NULL, program->bounds, program->first,
                     program->columns, program->entries);
    /* Unlike Clp's general driver, the plain dual simplex leaves signal handlers alone. */
    clp->Clp_dual(model, 0);
    bool solved = clp->Clp_isProvenOptimal(model);
    if (solved)
        memcpy(solution, clp->Clp_getColSolution(model),
               (size_t)program->column_count * sizeof *solution);
    clp->Clp_deleteModel(model);
    return solved;
}

bool can_solve_linear_programs(void) {
    return true;
}

bool linear_program_solve(const LinearProgram *program, Budget *budget, double *solution) {
    if (budget_spent(budget) ||
        (size_t)program->first[program->row_count] > budget_room(budget) / BYTES_PER_ENTRY)
        return false;
    void *library = dlopen(LEAPFROG_CLP_LIBRARY, RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
    if (!library)
        return false;
    Clp clp;
    bool solved = bind_functions(&clp, library) && run_clp(&clp, program, budget, solution);
    dlclose(library);
    return solved;
}
#endif
