/* Moves as one letter each: the initial of the rule, or the step that the hole takes. */
#ifndef LF_LANG_MOVELIST_LETTERS_H
#define LF_LANG_MOVELIST_LETTERS_H

#include "lang/movelist.h"
#include "lang/movelist_scan.h"

/* Why the puzzle's moves cannot be written so, as an error message; NULL if they can. */
const char *notation_fault(const Puzzle *puzzle, lf_notation notation);
/* In a notation other than cells that has no fault. NULL when memory is out. */
const char *write_in_notation(Arena *arena, const Replay *replay, lf_notation notation);
const char *notation_name(lf_notation notation);

/* Letters that are still to be played. */
typedef struct Letters {
    MoveWord word;
    lf_notation notation;
    bool end_the_list;
} Letters;

/* The one notation of which the word is a string, or else LF_NOTATION_CELLS. */
lf_notation notation_of_word(const Puzzle *puzzle, MoveWord word);
/* Keeps those of the legal moves that the first letter stands for, and returns their number. Among
 * several, it keeps those after which the other letters can be played, if there are any. */
uint32_t letters_choose(Arena *arena, const Game *game, Letters letters, Move *moves,
                        uint32_t count);

#endif
