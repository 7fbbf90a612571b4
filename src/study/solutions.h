/* The solutions of a moving puzzle, one by one; and the count of those of any length. */
#ifndef LF_STUDY_SOLUTIONS_H
#define LF_STUDY_SOLUTIONS_H

#include "study/study.h"

typedef struct SolutionsWanted {
    /* Returns whether to go on. The solution lasts only for the call. NULL asks for a count. */
    bool (*each)(void *context, const Answer *solution);
    void *context;
    bool at_random;
    /* A puzzle with more states than this is not mapped whole, and the engines are asked about each
     * step instead. It changes no result. 0: the default. */
    size_t most_mapped;
} SolutionsWanted;

/* Whether the puzzle or the options call for every solution, and not only the shortest. */
static inline bool wants_any_length(const Budget *budget, const Puzzle *puzzle) {
    return budget->options.any_length || puzzle->all_solutions;
}

/* Why the options cannot call for that here, as an error message; otherwise NULL. */
const char *any_length_fault(const Budget *budget, const Puzzle *puzzle);

/* As study_ask. The answer is LF_ERROR where the solutions are infinitely many. */
Answer study_solutions(Study *study, const Puzzle *puzzle, SolutionsWanted wanted, Arena *results);

#endif
