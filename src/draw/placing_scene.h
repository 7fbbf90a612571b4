/* A laid out graph in the units of a picture. */
#ifndef LF_DRAW_PLACING_SCENE_H
#define LF_DRAW_PLACING_SCENE_H

#include "draw/scene.h"
#include "draw/untangle.h"

/* Fills in the centres and labels of a `board graph`. */
void placing_set_scene(Scene *scene);

/* The length to give a unit of the spots: `least`, or somewhat more where a tie would otherwise
 * pass under a disc of this radius. */
double placing_spacing(const Tangle *graph, const Spot *spots, double radius, double least);
/* Puts each cell's name beside its disc, in the widest gap between the lines that leave it. */
void placing_set_labels(Scene *scene, const Tangle *graph);
/* The data of a path along the lines. A loop is a circle where its cells lie evenly round one. */
void placing_add_lines(Text *svg, const Scene *scene, const GraphLine *lines, uint32_t count);
/* Makes a box take in the loops that are circles. */
void placing_widen(const Scene *scene, const GraphLine *lines, uint32_t count, Xy *least, Xy *most);
/* Whether lines[index] is drawn as a circle, and which. */
bool placing_is_round(const Scene *scene, const GraphLine *lines, uint32_t count, uint32_t index,
                      Xy *centre, double *radius);

#endif
