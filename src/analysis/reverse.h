/* The rules run backwards. */
#ifndef LF_ANALYSIS_REVERSE_H
#define LF_ANALYSIS_REVERSE_H

#include "model/puzzle.h"

/* A copy of the puzzle in which action i undoes the original's action i. NULL if some rule takes a
 * member of a group without showing which, or when memory is out. */
const Puzzle *reverse_rules(Arena *arena, const Puzzle *puzzle);

/* Whether each move can be undone by one move, such that a play backwards is a play too. False
 * where that cannot be seen rule by rule, and when memory is out. */
bool rules_are_reversible(Budget *budget, const Puzzle *puzzle, const Puzzle *reversed);

#endif
