/* Checking what a file asserts: its `expect`, `claim` and `solution` lines. */
#ifndef LF_STUDY_CHECK_H
#define LF_STUDY_CHECK_H

#include "lang/parse.h"
#include "study/study.h"

typedef struct Checked {
    /* LF_FAILED if an `expect` or `solution` line is wrong; else LF_UNKNOWN if an `expect` line is
     * undecided, or on an interrupt; LF_ERROR if a line cannot be checked at all. */
    lf_status status;
    lf_limit limit;
    Diagnostic error; /* with LF_ERROR; it has a place and no line_text */
    uint32_t count;
    const lf_check *checks; /* in the file's order */
} Checked;

/* Puts each question that is needed once, restarting the clock of the study's budget for each.
 * What is returned lives in the arena, and means nothing if that has failed. */
Checked check_puzzle(Study *study, Budget *budget, const Puzzle *puzzle, Arena *arena);

#endif
