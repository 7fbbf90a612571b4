/* The plain goal test. */
#ifndef LF_MODEL_GOAL_H
#define LF_MODEL_GOAL_H

#include "model/puzzle.h"

/* The most pieces that one `chain` may list. */
enum { MAX_CHAIN = 1024 };

bool condition_holds(const Puzzle *puzzle, const Condition *condition, const Value *position);
bool goal_holds(const Puzzle *puzzle, const Goal *goal, const Value *position);
/* Whether any of the goals holds. `rest` is a matter of the whole game, and is not looked at. */
bool puzzle_is_goal(const Puzzle *puzzle, const Value *position);

/* A copy of the puzzle whose one goal is that position. NULL when memory is out. */
Puzzle *puzzle_with_goal(Arena *arena, const Puzzle *puzzle, const Value *position);

#endif
