/* A board laid out for drawing, and the layers that are drawn on it. Each layer lies between (0, 0)
 * and the scene's (width, height). */
#ifndef LF_DRAW_SCENE_H
#define LF_DRAW_SCENE_H

#include "draw/svg.h"
#include "view/report.h"

/* The side of a square cell, and the width of a round one. */
#define SCENE_PITCH 48.0
#define SCENE_LABEL_SIZE 12.0
#define SCENE_KEY_ROOM 22.0

typedef struct Scene {
    Arena *arena;
    const Puzzle *puzzle;
    uint32_t cell_count; /* without any hidden one */
    Xy *centres;
    double width, height;
    bool labelled;  /* with coordinates, or the cells' names */
    bool is_square; /* the cells are squares that touch; otherwise they are discs joined by lines */

    Xy *labels;      /* where each cell's name goes; NULL where coordinates serve instead */
    const Cell *map; /* for squares: the cell or NO_CELL at each column and row */
    uint32_t columns, rows;
    uint32_t line_count; /* for a triangle: two cells for each line */
    const Cell *lines;
    double key_top; /* of the room below the board, for whose turn it is and the floor's marks */
    const struct Wardrobe *wardrobe;
} Scene;

/* False when memory is out. */
bool scene_begin(Scene *scene, Arena *arena, const Puzzle *puzzle, bool labelled);

/* The square cell that lies so many columns and rows away, or NO_CELL. */
Cell scene_neighbour(const Scene *scene, Cell cell, int across, int down);

/* Where a cell's name goes if it lies beside its disc in that direction. */
Xy scene_label_towards(const Scene *scene, Cell cell, double angle);
/* Makes a box take in another. */
void scene_widen(Xy *least, Xy *most, Xy centre, double half_width, double half_height);

/* The cells, lines, labels, floor marks and walls. */
void scene_draw_ground(Text *svg, const Scene *scene);
/* Opens a cell's group of class lf-cell, for the caller to fill and close. */
void scene_open_cell(Text *svg, const Scene *scene, Cell cell);

/* Every piece, each in a group of class lf-piece, and whose turn it is. "." is an empty cell, and
 * "?" one that may hold anything. */
void scene_draw_pieces(Text *svg, const Scene *scene, Names names);
/* Whether a piece stands here; a block stands on its first cell. */
bool scene_has_piece(const Scene *scene, Names names, Cell cell);
/* The shapes of that one piece, about (0, 0), which stands for the cell's centre. */
void scene_draw_piece(Text *svg, const Scene *scene, Names names, Cell cell);
/* Under `turns`, says whose it is. */
void scene_draw_turn(Text *svg, const Scene *scene, Names names);

#endif
