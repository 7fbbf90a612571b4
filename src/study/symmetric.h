/* Counting up to symmetry. */
#ifndef LF_STUDY_SYMMETRIC_H
#define LF_STUDY_SYMMETRIC_H

#include "analysis/symmetry.h"
#include "search/task.h"

/* Every symmetry that keeps the rules and the start. If they cannot all be had it returns NULL,
 * and `failure` is the answer to give. */
const Symmetries *all_symmetries(const Task *task, Arena *arena, Answer *failure);

/* From the number of shortest solutions, the number that differ by more than a symmetry which keeps
 * the rules, the start and the goal. Any other answer comes back as it is. */
Answer reduce_count_by_symmetry(const Task *task, Answer unreduced);

#endif
