/* What every engine is asked. */
#ifndef LF_SEARCH_TASK_H
#define LF_SEARCH_TASK_H

#include "model/answer.h"

#define ANY_LENGTH UINT32_MAX
#define ANY_EFFORT UINT64_MAX

typedef struct Task {
    Budget *budget;
    Arena *results; /* for the answer's arrays */
    const Puzzle *puzzle;
    const Space *space;
    Question question;
    /* An engine that passes either of these stops with LF_UNKNOWN and no limit. */
    uint32_t max_length;
    uint64_t max_positions;
} Task;

/* Sets the status to LF_IMPOSSIBLE, because a search ran out of positions. */
void answer_exhausted(const Task *task, Answer *answer, uint64_t positions);
/* Sets the status to LF_SOLVED, with a length that is proved least. */
void answer_shortest(Answer *answer, uint32_t length);
/* Adds the next depth of a census. `capacity` begins at 0. False when memory is out. */
bool answer_add_depth(const Task *task, Answer *answer, size_t *capacity, uint64_t positions);
/* Offers a position from the last depth of a census. The first MAX_FARTHEST in dictionary order
 * are kept, so the order of offers does not matter. False when memory is out. */
bool answer_offer_farthest(const Task *task, Answer *answer, const Value *position);

#endif
