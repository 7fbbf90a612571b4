/* How each kind of piece looks. */
#ifndef LF_DRAW_WARDROBE_H
#define LF_DRAW_WARDROBE_H

#include "model/puzzle.h"

typedef struct Costume {
    const char *fill, *ink; /* the second is for its name */
    bool is_tile;           /* square, and not round */
    bool is_fixed;          /* no move ever shifts or takes it */
    bool is_plain;          /* a peg, with no name on it */
} Costume;

typedef struct Wardrobe Wardrobe;

/* NULL when memory is out. */
const Wardrobe *wardrobe_new(Arena *arena, const Puzzle *puzzle);
/* For any name, even one that the puzzle does not have. */
Costume wardrobe_costume(const Wardrobe *wardrobe, const char *name);

/* Whether the cells that have one name make one piece. */
bool pieces_are_shapes(const Puzzle *puzzle);

/* Whether there is one kind of piece, whose name is only a sign for it. */
bool pieces_are_pegs(const Puzzle *puzzle);

/* The cells of one such piece differ by less than this in number. */
uint32_t wardrobe_reach(const Wardrobe *wardrobe);

#endif
