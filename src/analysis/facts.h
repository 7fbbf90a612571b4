/* What each cell could ever come to hold, if moves only added and never took away.
 *
 * This overestimates real play, so a position whose facts miss every goal is dead. */
#ifndef LF_ANALYSIS_FACTS_H
#define LF_ANALYSIS_FACTS_H

#include "model/puzzle.h"

typedef struct Facts Facts;

/* Working space for one thread. NULL when memory is out. */
Facts *facts_new(Arena *arena, const Puzzle *puzzle);
/* Works out the facts that follow from `position`, replacing the last ones. */
void facts_derive(Facts *facts, const Value *position);

ValueSet facts_of_cell(const Facts *facts, Cell cell);
bool facts_allow_action(const Facts *facts, const Action *action);
/* Whether no action that the facts allow disturbs the cell. */
bool facts_cell_is_still(const Facts *facts, Cell cell);
bool facts_allow_goal(const Facts *facts);
bool facts_allow_position(const Facts *facts, const Value *position);

/* Whether each cell can come to hold at most two values. */
bool board_is_two_valued(const Puzzle *puzzle, const Facts *facts);

#endif
