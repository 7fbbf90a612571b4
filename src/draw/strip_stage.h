/* A board of any genre that has moves, with the pieces as a reel now has them. */
#ifndef LF_DRAW_STRIP_STAGE_H
#define LF_DRAW_STRIP_STAGE_H

#include "draw/strip_reel.h"
#include "draw/track.h"

typedef struct Stage {
    Scene scene;
    Reel reel;
    TrackPlan plan; /* only for trains */
} Stage;

/* At the start. False when memory is out. */
bool stage_begin(Stage *stage, Arena *arena, const Report *report);
void stage_draw_ground(Text *svg, const Stage *stage);
/* As scene_draw_piece and scene_draw_pieces. */
void stage_draw_piece(Text *svg, const Stage *stage, Cell cell);
void stage_draw_pieces(Text *svg, const Stage *stage);

/* How far to one side the middle of the last step must swing to clear other pieces. */
Xy stage_swing(const Stage *stage, Cell from, Cell to);

/* The play that begins with that move, as in "3. a1-a3-c3" or "2... Kxh7". `number` is its own.
 * A play that would be wider than `ems` is cut down to its ends. */
const char *stage_play_caption(const Stage *stage, uint32_t first, uint32_t number, double ems);
/* What the moves come to, as in "Solved in 15 moves, proved shortest." */
void stage_add_outcome(Text *caption, const Report *report);

#endif
