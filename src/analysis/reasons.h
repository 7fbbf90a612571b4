/* A refutation in words. */
#ifndef LF_ANALYSIS_REASONS_H
#define LF_ANALYSIS_REASONS_H

#include "analysis/findings.h"

typedef struct Explanation {
    const char *reason;       /* one or two sentences; NULL when memory is out */
    const char *const *marks; /* NULL, or a word for each cell */
} Explanation;

/* The findings have refuted the puzzle. The explanation lives in `arena`, and may outlive them. */
Explanation explain_findings(const Findings *findings, Arena *arena);

#endif
