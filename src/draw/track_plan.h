/* Where a railway's cells and rails are drawn. Lengths are in cells, and y grows downwards. */
#ifndef LF_DRAW_TRACK_PLAN_H
#define LF_DRAW_TRACK_PLAN_H

#include "draw/placing.h"
#include "view/report.h"

typedef struct TrackPlan {
    const Spot *spots;
    /* The listed cells, and as much of the endless ends as the report's trains come to. */
    const bool *is_shown;
    /* The cells one step east of c are east[first[c] .. first[c + 1]). */
    const uint32_t *first;
    const Cell *east;
    const bool *has_west;
    double width, height;
} TrackPlan;

/* `report` may be NULL. False when memory is out. */
bool track_plan(TrackPlan *plan, Arena *arena, const Puzzle *puzzle, const Report *report);

/* Whether the rail between two neighbours must leave their rows to get round other cells. */
bool track_goes_round(const Puzzle *puzzle, Cell west, Cell east);

#endif
