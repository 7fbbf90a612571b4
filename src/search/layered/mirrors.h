/* Symmetries compiled to look-ups on packed keys. The least of a key's images stands for them all.
 */
#ifndef LF_SEARCH_LAYERED_MIRRORS_H
#define LF_SEARCH_LAYERED_MIRRORS_H

#include "analysis/symmetry.h"
#include "base/keyset.h"
#include "search/layered/codec.h"

/* A few neighbouring fields of one word. Row r of its table is their part of each image but the
 * identity's, when they read r. */
typedef struct Chunk {
    uint32_t word;
    uint16_t shift, mask;
    const uint64_t *table;
} Chunk;

typedef struct Mirrors {
    uint32_t count; /* the identity is left out, so all-zero is no symmetry at all */
    uint32_t chunk_count;
    const Chunk *chunks;
} Mirrors;

/* The largest group that is worth compiling for the puzzle's positions. */
uint32_t mirrors_worth_having(const Puzzle *puzzle);
/* The codec's states are positions and no more. False when memory is out. */
bool mirrors_init(Mirrors *mirrors, Arena *arena, const Codec *codec, const Puzzle *puzzle,
                  const Symmetries *symmetries);

/* The words of room that the functions below need for `images`. */
static inline size_t mirrors_room(const Mirrors *mirrors, size_t words) {
    return mirrors->count * words;
}

/* Writes the key's images, one after another. */
ALWAYS_INLINE void mirrors_reflect(const Mirrors *mirrors, const uint64_t *key,
                                   uint64_t *restrict images, size_t words) {
    size_t row_words = mirrors_room(mirrors, words);
    const Chunk *end = mirrors->chunks + mirrors->chunk_count;
    /* Most groups are small, and sums that stay in registers are worth a pass for each. */
    for (size_t at = 0; at < row_words; at += 2) {
        uint64_t first = 0;
        uint64_t second = 0;
        for (const Chunk *chunk = mirrors->chunks; chunk < end; chunk++) {
            size_t row = (size_t)(key[words == 1 ? 0 : chunk->word] >> chunk->shift & chunk->mask);
            first |= chunk->table[row * row_words + at];
            second |= chunk->table[row * row_words + at + 1];
        }
        images[at] = first;
        if (at + 1 < row_words)
            images[at + 1] = second;
    }
}

/* The key itself, or one of the images. */
ALWAYS_INLINE const uint64_t *mirrors_least(const Mirrors *mirrors, const uint64_t *key,
                                            uint64_t *images, size_t words) {
    if (mirrors->count == 0)
        return key;
    mirrors_reflect(mirrors, key, images, words);
    if (words == 1) {
        uint64_t least = *key;
        for (uint32_t i = 0; i < mirrors->count; i++)
            least = MIN(least, images[i]);
        *images = least;
        return images;
    }
    for (uint32_t i = 0; i < mirrors->count; i++)
        if (key_precedes(images + i * words, key, words))
            key = images + i * words;
    return key;
}

/* How many different keys the images are, the key's own included. Leaves them in `images`. */
uint32_t mirrors_orbit_size(const Mirrors *mirrors, const uint64_t *key, uint64_t *images,
                            size_t words);

#endif
