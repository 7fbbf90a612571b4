/* Counting solutions as sequences of positions, where a state is more than its position.
 *
 * Under `rest`, two plays may leave the same position having disturbed different pieces. They are
 * one solution, so the search follows bundles: all the states that one sequence of positions can
 * lead to. */
#ifndef LF_SEARCH_SEQUENCES_H
#define LF_SEARCH_SEQUENCES_H

#include "search/layered/pruner.h"
#include "search/task.h"

/* Counts the solutions of the task's max_length, below which there are none, among the states that
 * the pruner admits. The status is LF_SOLVED, even for none, unless the budget ran out. */
Answer count_sequences(const Task *task, const Pruner *pruner);

#endif
