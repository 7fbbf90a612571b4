/* How large a puzzle's text may be. Each limit is far beyond what can be solved; they are here so
 * that a slip such as `o*1000000000` is refused at once. MAX_CHAIN is in model/goal.h. */
#ifndef LF_LANG_LIMITS_H
#define LF_LANG_LIMITS_H

enum {
    MAX_TEXT_BYTES = 1 << 22,
    MAX_WORDS = 1 << 20, /* in the whole text, once repeats and ranges are written out */
    MAX_NAME_BYTES = 255,
    MAX_NESTING = 64, /* of brackets and signs in a formula */
    MAX_CELLS = 1 << 16,
    MAX_TOUR_CELLS = 1 << 20, /* in place of MAX_CELLS, for a tour or a route */
    MAX_STRANDS = 256,
    MAX_REGIONS = 1024,
    MAX_NAMES = 16000,  /* of pieces and groups together */
    MAX_VALUES = 16383, /* which only the cells of blocks can reach */
    MAX_GROUPS = 1024,
    MAX_STIPULATED_MOVES = 100, /* of each side, in a chess problem */
    MAX_RULES = 4096,
    MAX_RULE_LENGTH = 256,
    MAX_DIRECTION_WORDS = 64, /* in one statement */
    MAX_STARS = 4,            /* columns of one rule that repeat */
    MAX_CASES = 1 << 18,      /* that conditions may add to the actions */
    MAX_QUESTIONS = 512,      /* questions about cells that one case may need */
    MAX_ACTIONS = 1 << 21,
    MAX_GROUNDING = 1 << 25, /* cells looked at while laying rules and chains on the board */
    MAX_WARNINGS = 50        /* any more are dropped */
};

#endif
