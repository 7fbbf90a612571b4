#include "base/spelling.h"

#include "base/bits.h"

#include <string.h>

enum { LONGEST_WORD = 63, SHORTEST_PREFIX = 4 };

static int folded(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

/* Insertions, deletions, replacements and exchanges of neighbours, ignoring letter case. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t rows[3][LONGEST_WORD + 1] = {{0}};
    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            size_t replace = above[j - 1] + (folded(a[i - 1]) != folded(b[j - 1]));
            row[j] = MIN(replace, MIN(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && folded(a[i - 1]) == folded(b[j - 2]) &&
                folded(a[i - 2]) == folded(b[j - 1]))
                row[j] = MIN(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

void guess_offer(Guess *guess, const char *candidate) {
    size_t length = strlen(guess->word);
    size_t other = strlen(candidate);
    if (length > LONGEST_WORD || other > LONGEST_WORD)
        return;
    size_t distance = edit_distance(guess->word, length, candidate, other);
    size_t shorter = MIN(length, other);
    size_t longer = MAX(length, other);
    /* Something of the word must survive, or every short name would be near every other. */
    bool near = distance < longer && distance <= (longer + 2) / 4 + (longer == 5);
    /* One word may also begin the other, as "diag" does "diagonal". */
    if (!near && shorter >= SHORTEST_PREFIX)
        near = edit_distance(guess->word, shorter, candidate, shorter) == 0;
    if (near && (!guess->nearest || distance < guess->distance)) {
        guess->nearest = candidate;
        guess->distance = distance;
    }
}

const char *nearest_word(const char *word, const char *const *candidates, size_t count) {
    Guess guess = {.word = word};
    for (size_t i = 0; i < count; i++)
        if (candidates[i])
            guess_offer(&guess, candidates[i]);
    return guess.nearest;
}
