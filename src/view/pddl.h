/* A puzzle of moving pieces as a planning task: STRIPS with typing, and action costs if needed. */
#ifndef LF_VIEW_PDDL_H
#define LF_VIEW_PDDL_H

#include "base/text.h"
#include "model/puzzle.h"

/* Returns NULL, or else why the puzzle cannot be written. If memory ran out, the texts' arena says
 * so. */
const char *pddl_write(Text *domain, Text *problem, const Puzzle *puzzle);

#endif
