/* Seeded random puzzles of the kind that the tuned engines take: any piece may take any step. */
#ifndef LF_TESTS_RANDOM_SLIDES_H
#define LF_TESTS_RANDOM_SLIDES_H

#include <stddef.h>
#include <stdint.h>

/* At most eight cells: grids with holes, knight moves, rings and random graphs, some one-way; one
 * hole or several; pieces distinct or not; one goal, several, or a picture with `?` in it. The goal
 * is a random arrangement, so many cannot be solved. */
void random_slides_text(uint64_t seed, char *text, size_t size);

#endif
