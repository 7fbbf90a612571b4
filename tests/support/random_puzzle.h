/* Seeded random puzzles, as .leap text. */
#ifndef LF_TESTS_RANDOM_PUZZLE_H
#define LF_TESTS_RANDOM_PUZZLE_H

#include <stddef.h>
#include <stdint.h>

/* Enough room for any of them. */
enum { RANDOM_PUZZLE_BYTES = 2048 };

/* Writes a puzzle of at most 30,000 positions that parses. Between them the seeds cover every
 * board, shape of rule, goal condition and metric, with blocks, `fix` and `rest`. The goal is
 * mostly taken from the end of a random walk, so most can be solved, and take several moves.
 *
 * The text is plain enough for a simple reader: one space between words, word lists but no
 * pictures, no repeats, ranges or formulas, and a single character for each piece and group. */
void random_puzzle_text(uint64_t seed, char *text, size_t size);

#endif
