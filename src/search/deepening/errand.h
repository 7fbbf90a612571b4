/* The parts of IDA* that the leader shares with other ranks: building tables, and iterations.
 *
 * A brief has all that a follower needs but the goals, so a variant of the puzzle with another
 * start or fewer moves is shared too. If a follower runs out of memory, the leader goes on alone.
 */
#ifndef LF_SEARCH_DEEPENING_ERRAND_H
#define LF_SEARCH_DEEPENING_ERRAND_H

#include "search/deepening/atlas.h"
#include "search/deepening/descent.h"

/* How many ranks would work on this course. */
unsigned errand_ranks(const Budget *budget, const Course *course);
/* As atlas_raise. */
bool errand_raise_atlas(Budget *budget, const Course *course, Atlas *atlas, uint32_t level);
/* As descent_run, but it finds the automaton and the crew, which may be of one. */
void errand_descend(Descent *descent, Atlas *atlas);

/* A follower's side of both. `puzzle` is the one that was asked about. */
void errand_follow(Crew *crew, Packet *brief, Shelf *shelf, const Puzzle *puzzle);

#endif
