/* Cutting a move list into its entries. It knows the notation, and nothing of any puzzle.
 *
 *     list  = entry*                      commas, semicolons and brackets count as spaces
 *     entry = [number "."] [piece ": "] [rule ["/" number] ":"] word (dash word)*
 *     dash  = "-" | "--" | "->" | an en or em dash | an arrow | " to "
 *
 * Round brackets with a count after them, as in (1 2)x4, are read so many times; they do not nest.
 * One word is a piece. Several are cells: a chain of moves or, after a rule, from-via-to. */
#ifndef LF_LANG_MOVELIST_SCAN_H
#define LF_LANG_MOVELIST_SCAN_H

#include "model/plane.h"

/* Part of the list's text. `start` is NULL where there is none. */
typedef struct MoveWord {
    const char *start;
    size_t length;
} MoveWord;

typedef struct MoveEntry {
    MoveWord whole; /* from the rule or the first word to the last word */
    MoveWord piece, rule;
    uint32_t variant; /* 0 if not given */
    bool has_plus;    /* in place of a dash, as in A+4 */
    MoveWord *words;
    size_t word_count, word_capacity;
} MoveEntry;

/* Begin with `MoveScanner scanner = {.arena = arena, .at = text}`. */
typedef struct MoveScanner {
    Arena *arena;
    const char *at;
    bool has_points; /* cells are written (x,y), and those brackets are no spaces */
    MoveEntry entry;
    const char *bracket; /* just after the last one to open, until it closes */
    uint32_t rounds;     /* how often what it holds has been read */
    const char *fault;   /* what is wrong at `at` */
} MoveScanner;

/* Reads the next entry. False at the end, at a fault, or when memory is out. */
bool scan_move(MoveScanner *scanner);

/* Reads "(x,y)" from the front of `text`, and returns its length; 0 if it is not there. */
size_t scan_point(const char *text, Point *point);

bool move_word_is(MoveWord word, const char *name);

#endif
