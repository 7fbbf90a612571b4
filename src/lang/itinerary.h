/* Tours and routes as text. */
#ifndef LF_LANG_ITINERARY_H
#define LF_LANG_ITINERARY_H

#include "lang/parse.h"
#include "model/tour.h"

/* All-zero means that memory ran out. */
typedef struct ItineraryRead {
    bool is_read;
    Diagnostic error; /* otherwise; the place is within the text */
    Itinerary itinerary;
} ItineraryRead;

/* Reads the cells' names in order, apart by spaces, commas or dashes, with `/` between routes. A
 * closed route may name its first cell again at the end. Routes are put in the order of the strands
 * that they fit. On a grid it also takes the board drawn with its cells numbered. Whether the steps
 * are legal is left to judge_itinerary. */
ItineraryRead read_itinerary(Arena *arena, const Puzzle *puzzle, const char *text);

#endif
