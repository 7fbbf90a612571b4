/* The solution of a direct problem, written out. */
#ifndef LF_MATE_VARIATIONS_H
#define LF_MATE_VARIATIONS_H

#include "mate/force.h"

/* Fills in the children of the keys of a problem in `moves`, to `tree_plies` from the start. False
 * at a limit. */
bool variations_grow(Forcer *forcer, Arena *results, const ChessPosition *start, uint32_t moves,
                     uint32_t tree_plies, Variation *keys, uint32_t key_count);

/* Best play after a key: the first of the longest defences, and the first of the quickest attacks.
 */
bool variations_best_line(Forcer *forcer, Arena *results, const ChessPosition *start,
                          const Variation *key, ChessLine *line);

#endif
