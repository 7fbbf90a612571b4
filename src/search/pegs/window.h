/* As much of a layer as one rank needs to make a range of chunks, brought into its memory. */
#ifndef LF_SEARCH_PEGS_WINDOW_H
#define LF_SEARCH_PEGS_WINDOW_H

#include "search/pegs/layer.h"

/* Fills the chunks that are listed in `window`, all of which the layer has. Those that are here
 * are borrowed; of the rest, only the blocks that are needed are copied. A call of the crew if the
 * layer is held. False when the budget is out. */
bool peg_window_fill(PegSet *window, const PegLayer *layer, const PegNeed *need);

/* Crew. As peg_set_visit, where only the leader visits. */
bool peg_layer_visit(const PegLayer *layer, PegVisitor *visit, void *context);

#endif
