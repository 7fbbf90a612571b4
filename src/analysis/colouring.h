/* Totals that no move changes, exactly or modulo a small prime. The position class of peg solitaire
 * is the case of two values to a cell and the modulus 2. */
#ifndef LF_ANALYSIS_COLOURING_H
#define LF_ANALYSIS_COLOURING_H

#include "analysis/outline.h"
#include "analysis/sums.h"

typedef struct Colourings Colourings;

/* `modulus` is 2, 3, or 0 for exact totals. NULL if that would take too long or too much memory. */
Colourings *colourings_find(Arena *arena, const Changes *changes, uint32_t modulus);
/* How many of them are independent. */
uint32_t colourings_rank(const Colourings *colourings);

/* Writes the weights of a simple one whose total at the start no position of the outline has.
 * False if none was found, which is always so once a fixed amount of work has been used up. */
bool colouring_against(Colourings *colourings, const Outline *outline, int64_t *weights);

/* The same for two colourings modulo 2 that part all the changing cells into three colours: those
 * of the first alone, of the second alone, and of both. Only where all pieces are alike. */
bool three_colours_against(Colourings *colourings, const Outline *outline, int64_t *first,
                           int64_t *second);

#endif
