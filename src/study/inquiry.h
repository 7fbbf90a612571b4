/* The search for one puzzle's shortest solutions, by whichever engines suit it.
 *
 * Which engine will finish first cannot always be told from the rules, so they take turns, in
 * rounds of growing effort. Effort is counted in positions and never in time, which keeps the
 * answer the same from run to run. */
#ifndef LF_STUDY_INQUIRY_H
#define LF_STUDY_INQUIRY_H

#include "search/deepening/deepening.h"
#include "search/deepening/guided.h"
#include "study/survey.h"

typedef struct Inquiry {
    Arena arena;
    Shelf *shelf;
    Task task;
    Survey survey;
    Course course;
    Deepening *deepening;
    Guided *guided;
    bool layers_overflowed, guided_overflowed; /* it ran out of memory, and would again */
    bool shares_effort;   /* other inquiries are waiting, so no round may go on without end */
    bool layers_had_all;  /* they have run with no limit on their effort */
    double length_effort; /* of the round in which a count found its length, or 0 */
    double effort;        /* of the last round, in the time that IDA* takes over one position */
    Answer answer;
} Inquiry;

/* Analyses the task's puzzle, which may already settle the answer. Close the inquiry in any case.
 */
void inquiry_open(Inquiry *inquiry, Shelf *shelf, const Task *task);
/* Whether another round could add anything. */
bool inquiry_is_open(const Inquiry *inquiry);
void inquiry_run_round(Inquiry *inquiry);
void inquiry_close(Inquiry *inquiry);

/* All of the above, from start to finish. */
Answer inquire(Shelf *shelf, const Task *task);

/* The answer to a task whose options name an engine that cannot do it. */
Answer answer_unsuited(const char *needs, Arena *results);

#endif
