/* A search in so many words: for telling the other ranks, and for naming its files. */
#ifndef LF_SEARCH_LAYERED_BRIEF_H
#define LF_SEARCH_LAYERED_BRIEF_H

#include "search/layered/layered.h"

/* Whether the words say all there is to say. They cannot for a pruner that is not known here, or
 * for laws that are more than the puzzle's rules. The functions below need it to be so. */
bool brief_is_possible(const Task *task, const LayeredPlan *plan);

void brief_write(Packet *brief, const Task *task, const LayeredPlan *plan);
/* Completes a follower's task and plan, which then point into the brief and the arena. False when
 * memory is out. */
bool brief_read(Packet *brief, Arena *arena, Task *task, LayeredPlan *plan);

/* A hash of all that decides what the layers hold, and the answer. */
uint64_t brief_key(const Task *task, const LayeredPlan *plan);

#endif
