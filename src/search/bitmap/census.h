/* A census with one bit for each position, for puzzles in which any piece may take any step. */
#ifndef LF_SEARCH_BITMAP_CENSUS_H
#define LF_SEARCH_BITMAP_CENSUS_H

#include "analysis/symmetry.h"
#include "scale/crew.h"
#include "search/task.h"

typedef struct BitmapSize {
    double positions;      /* at most */
    double bitmap, tables; /* bytes; the first can be shared out or put on disk */
} BitmapSize;

/* All zero if it cannot be done this way. `slides` may be NULL. */
BitmapSize bitmap_census_size(const Puzzle *puzzle, const Slides *slides);
/* Whether the pieces have orders enough to fill whole words. Few, or nearly all alike, do not. */
bool bitmap_census_pays(const Puzzle *puzzle, const Slides *slides);
/* Every rank of the crew calls it. Counts images under `up_to` as one, unless that is NULL. */
Answer bitmap_census(const Task *task, const Slides *slides, const Symmetries *up_to, Crew *crew);

#endif
