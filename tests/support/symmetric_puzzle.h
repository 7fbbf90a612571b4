/* Seeded random puzzles whose starts and goals are often their own mirror images. */
#ifndef LF_TESTS_SYMMETRIC_PUZZLE_H
#define LF_TESTS_SYMMETRIC_PUZZLE_H

#include <stddef.h>
#include <stdint.h>

/* At most seven cells, with several shapes of rule, every metric and goal condition, and `rest`.
 * The text may not parse, as when its goal names a piece that the start lacks. */
void symmetric_puzzle_text(uint64_t seed, char *text, size_t size);

#endif
