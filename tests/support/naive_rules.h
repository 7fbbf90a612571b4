/* A second reading of the language, for checking the grounding of rules and goals. It shares no
 * code with the parser, works on names rather than values, and matches the text of each rule afresh
 * at every move. It reads only the plain texts of random_puzzle.h. */
#ifndef LF_TESTS_NAIVE_RULES_H
#define LF_TESTS_NAIVE_RULES_H

#include <stdbool.h>

enum { NAIVE_CELLS = 16, NAIVE_LINES = 64, NAIVE_WORDS = 32, NAIVE_MOVES = 1024 };

typedef struct NaiveLine {
    int count;
    char words[NAIVE_WORDS][16];
} NaiveLine;

typedef struct NaivePuzzle {
    int line_count;
    NaiveLine lines[NAIVE_LINES]; /* the first gives the board */
    int cell_count;
    int x[NAIVE_CELLS], y[NAIVE_CELLS]; /* y grows downwards; on a triangle x counts half cells */
    char names[NAIVE_CELLS][16];
    char start[NAIVE_CELLS + 1]; /* a position is one character for each cell */
} NaivePuzzle;

/* Which way a move goes. On a graph `line` tells the lines apart; elsewhere it is 0. */
typedef struct NaiveWay {
    int line, x, y;
} NaiveWay;

typedef struct NaiveMove {
    const char *rule;
    int from, to;
    NaiveWay way;
    char after[NAIVE_CELLS + 1];
} NaiveMove;

void naive_read(const char *text, NaivePuzzle *puzzle);
/* Lists the legal moves, perhaps with repeats, and returns how many there are. */
int naive_moves(const NaivePuzzle *puzzle, const char *position, NaiveMove *moves);
bool naive_is_goal(const NaivePuzzle *puzzle, const char *position);

#endif
