/* Direction words, and the steps that they stand for. */
#ifndef LF_LANG_DIRECTION_H
#define LF_LANG_DIRECTION_H

#include "lang/board.h"

typedef struct Directions {
    LIST_OF(Step) steps;         /* without repeats */
    LIST_OF(const char *) words; /* as typed, or the board's defaults */
} Directions;

/* No words at all mean the board's default. */
bool directions_read(Reader *reader, Board *board, Words words, Directions *directions);
/* Whether the opposite of each step is there too. */
bool directions_are_two_way(const Directions *directions);
bool directions_are_equal(const Directions *first, const Directions *second);
/* Whether the word is a direction on any kind of board. */
bool is_direction_word(const Word *word);
/* Gives a step its direction. Steps that point the same way share one, however long they are. */
bool direction_number_step(Reader *reader, Board *board, Step *step);
/* A direction that no step has, for a move that stays on its cell. */
uint32_t direction_in_place(const Board *board);

#endif
