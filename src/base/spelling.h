/* Guessing which word was meant. */
#ifndef LF_BASE_SPELLING_H
#define LF_BASE_SPELLING_H

#include <stddef.h>

/* The candidate that `word` is most likely a slip for, or NULL if none is near. One that differs
 * only in letter case is nearest, and the first wins a tie. NULL candidates are passed over. */
const char *nearest_word(const char *word, const char *const *candidates, size_t count);

/* The same search, for candidates that are not in one array: begin with `Guess guess = {.word =
 * word}`, offer each, and read `nearest`. */
typedef struct Guess {
    const char *word;
    const char *nearest;
    size_t distance;
} Guess;

void guess_offer(Guess *guess, const char *candidate);

#endif
