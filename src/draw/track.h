/* Railways and their vehicles. */
#ifndef LF_DRAW_TRACK_H
#define LF_DRAW_TRACK_H

#include "draw/scene.h"
#include "draw/track_plan.h"

/* How far above its cells a loop's rails run back. */
#define TRACK_LOOP_RISE 58.0

/* In place of scene_begin, with room for all of the report's runs. False when memory is out. */
bool track_begin(Scene *scene, TrackPlan *plan, Arena *arena, const Report *report);
void track_draw_ground(Text *svg, const Scene *scene, const TrackPlan *plan);
/* Path data for the rails from one cell's middle to the next's, with an arrowhead at the last. */
void track_add_way(Text *svg, const Scene *scene, Cell from, Cell to, bool west, bool is_last);
/* Whatever stands on the cell in that state, about (0, 0). */
void track_draw_vehicle(Text *svg, const Scene *scene, const Value *state, Cell cell);

#endif
