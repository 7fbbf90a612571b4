/* Tours made from tours of smaller graphs. Each function makes one try, and writes all the cells
 * to `order`. `ends` is as for weave_path, or NULL for a closed tour. */
#ifndef LF_TOUR_FIND_PARTS_H
#define LF_TOUR_FIND_PARTS_H

#include "tour/find/weave.h"

/* An order for the compartments, and then a path through each. Fails if they overlap. */
bool weave_compartments(Loom *loom, Arena *arena, const Tour *tour, const uint8_t *ends,
                        Cell *order);
/* A tour of the classes of cells that the motions carry onto each other, and its images. What
 * comes out is some order of the cells, which has still to be judged. */
bool weave_images(Loom *loom, Arena *arena, const Tour *tour, const uint8_t *ends, Cell *order);
/* Reshapes a tour until the visits fall on their numbers. A closed one begins at its first visit,
 * before and after; an open one has the right first and last cells already. */
bool keep_visits(Loom *loom, Arena *arena, const Tour *tour, Cell *order);

#endif
