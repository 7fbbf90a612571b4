/* What the calls that put questions share. */
#ifndef LF_API_QUESTIONS_H
#define LF_API_QUESTIONS_H

#include "api/handles.h"
#include "study/study.h"

struct lf_solver {
    Handle handle;
    Study *study;
    Budget budget; /* the caller's limits, which bind the search and not the writing of results */
};

/* The result already holds the error of a puzzle that could not be read. */
lf_result *begin_result(const lf_puzzle *puzzle, ReportKind kind);
void take_answer(lf_result *result, const lf_puzzle *puzzle, const Answer *answer);
/* Frees the result and returns NULL if memory ran out while it was made. */
lf_result *end_result(lf_result *result);

#endif
