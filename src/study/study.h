/* Questions put to the engines. */
#ifndef LF_STUDY_STUDY_H
#define LF_STUDY_STUDY_H

#include "model/answer.h"

/* Keeps tables from one question to the next. */
typedef struct Study Study;

/* The budget outlives the study. NULL when memory is out. */
Study *study_new(Budget *budget);
/* NULL is allowed. */
void study_free(Study *study);

/* Chooses an engine and runs it on the budget's clock, which the caller restarts. The answer's
 * arrays are put in `arena`, which should draw on another budget, so that there is room to say
 * that memory ran out. A solution has been replayed on the plain rules before it is returned. */
Answer study_ask(Study *study, const Puzzle *puzzle, Question question, Arena *arena);
/* As study_ask about a moving puzzle, for a solution that is proved shortest or none at all. */
Answer study_shortest(Study *study, const Puzzle *puzzle, Arena *arena);

Budget *study_budget(const Study *study);
struct Shelf *study_shelf(Study *study);

#endif
