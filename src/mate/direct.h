/* Mate or stalemate against any defence: PLAY_DIRECT. */
#ifndef LF_MATE_DIRECT_H
#define LF_MATE_DIRECT_H

#include "mate/task.h"

/* `length` is the fewest half-moves that will do, and `line` is best play by both sides. `keys` are
 * all the first moves that meet the stipulation, each with its own `plies`, and `solutions` counts
 * them. Their children are filled in to `tree_plies` half-moves from the start. */
Answer direct_solve(const ChessTask *task, uint32_t tree_plies);

/* Whether the side to move can force mate in at most `moves`: LF_SOLVED, LF_IMPOSSIBLE or
 * LF_UNKNOWN. It is cheap to call for small numbers. */
lf_status can_force_mate(Budget *budget, const ChessPosition *position, uint32_t moves);

#endif
